"""Takes the manual's pictures and the home-screen icons again: `.venv/bin/python -m docs.screenshots`."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.phone import TABLET, Phone, launch
from tests.support.records import random_gaia, random_truckin
from tests.support.server import ROOT, Server

NAMES = ("Ada", "Ben", "Cleo", "Dev")
GAP, SEED = 36, 8
PHONE, SHARP = (390, 740), {"device_scale_factor": 1.5}


def picture(phone):
    return Image.open(io.BytesIO(phone.page.screenshot()))


def save(name, pictures):
    width, height = pictures[0].size
    strip = Image.new("RGBA", ((width + GAP) * len(pictures) - GAP, height))
    for index, each in enumerate(pictures):
        strip.paste(each, ((width + GAP) * index, 0))
    strip.save(ROOT / "docs" / name, quality=88)


def seated(browser, server, record):
    """The first player's phone, with everyone else on phones of their own."""
    key = server.create(record)
    phones = [Phone(browser, server.port, PHONE, **SHARP).sit(key, one["name"]) for one in record["setup"]["players"]]
    for other in phones[1:]:
        other.context.close()
    return phones[0]


def before_a_mine(record):
    """The game up to the first player's last plain mine, and its planet."""
    entries = record["entries"]
    last = max(
        index
        for index, sent in enumerate(entries)
        if sent.keys() == {"kind", "seat", "planet"} and (sent["kind"], sent["seat"]) == ("mine", 0)
        if entries[index - 1].get("seat") != 0
    )
    return record | {"entries": entries[:last]}, entries[last]["planet"]


def main():
    with (
        tempfile.TemporaryDirectory() as data,
        Server(f"sqlite:///{data}/t.db", "--public-url", "http://games.example") as server,
        sync_playwright() as driver,
    ):
        browser = launch(driver)
        record, planet = before_a_mine(random_gaia(SEED, turns=4, names=NAMES, with_map=True, track_resources=True))
        new_table = server.create(record | {"entries": []})
        invitation = picture(Phone(browser, server.port, PHONE, **SHARP).open(f"/t/{new_table}"))
        ada = seated(browser, server, record)
        play = picture(ada)
        trade = picture(ada.tap("Trade", "#dock"))
        research = picture(ada.tap("Close").tap("Research", "#dock"))
        actions = picture(ada.tap("Close").tap("Actions", "#dock"))
        card = picture(ada.tap("Close").tap(ada.page.locator(f"#starmap [hx-get$='={planet}']")))
        table_screen = picture(Phone(browser, server.port, TABLET).open(f"/t/{ada.key}/screen"))
        truckin = picture(seated(browser, server, random_truckin(4, 18, NAMES[:3], cards=True, draws=4, rounds=15)))
        save("phones.webp", [invitation, play, trade, truckin])
        save("gaia.webp", [card, research, actions])
        save("table-screen.webp", [table_screen])
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f"<body style='margin:0;display:grid'>{(ROOT / 'static/icon.svg').read_text()}")
            page.screenshot(path=ROOT / f"static/icon-{size}.png")


if __name__ == "__main__":
    main()
