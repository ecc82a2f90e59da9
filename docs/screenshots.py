"""Takes the manual's pictures and the home-screen icons again: `.venv/bin/python -m docs.screenshots`."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.phone import TABLET, Phone, launch
from tests.support.records import random_gaia, random_truckin
from tests.support.server import ROOT, Server

NAMES = ("Ada", "Ben", "Cleo", "Dev")
GAP = 36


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
    phones = [
        Phone(browser, server.port, device_scale_factor=1.5).sit(key, p["name"]) for p in record["setup"]["players"]
    ]
    for other in phones[1:]:
        other.context.close()
    return phones[0]


def main():
    with tempfile.TemporaryDirectory() as data, Server(f"sqlite:///{data}/t.db") as server, sync_playwright() as driver:
        browser = launch(driver)
        record = random_gaia(3, rounds=4, turns=4, names=NAMES, with_map=True, track_resources=True)
        ada = seated(browser, server, record)
        play = picture(ada)
        price = picture(ada.tap(ada.page.locator("#starmap [hx-get$='=6-terra']")))
        trade = picture(ada.tap("Close").tap("Trade", "#dock"))
        table_screen = picture(Phone(browser, server.port, TABLET).open(f"/t/{ada.key}/screen"))
        truckin = picture(seated(browser, server, random_truckin(4, 18, NAMES[:3], cards=True, draws=4, rounds=15)))
        save("phones.webp", [play, price, trade, truckin])
        save("table-screen.webp", [table_screen])
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f"<body style='margin:0;display:grid'>{(ROOT / 'static/icon.svg').read_text()}")
            page.screenshot(path=ROOT / f"static/icon-{size}.png")


if __name__ == "__main__":
    main()
