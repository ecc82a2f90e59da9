"""The picture to share, as a browser draws it."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.replays.games import whole_game

TERRA = (0x3F, 0x9B, 0xFF)


def test_the_picture_to_share_has_the_final_map(phone, server):
    game = whole_game("map")
    key = server.create({name: part for name, part in game.items() if name != "figures"})
    expect(phone.open(f"/t/{key}/share").page.locator("#save-picture[href]")).to_be_visible()
    with phone.page.expect_download() as download:
        phone.tap("Save the picture")
    picture = Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGB")
    lower_half = picture.crop((0, picture.height // 2, picture.width, picture.height))
    pixels = {colour: count for count, colour in lower_half.getcolors(1_000_000)}
    assert pixels[TERRA] > 2000, "the plates of the player on terra"
