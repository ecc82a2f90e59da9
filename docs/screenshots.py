"""Takes the manual's pictures and the home-screen icons again: `.venv/bin/python -m docs.screenshots`."""

import io
import tempfile
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.core.entry import entry
from companion.games import GAMES
from tests.support.phone import TABLET, Phone, launch
from tests.support.records import finished, random_gaia, random_truckin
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
    setup, entries = GAMES["gaia"].demo(GAMES["gaia"], Random(6))
    with tempfile.TemporaryDirectory() as data, Server(f"sqlite:///{data}/t.db") as server, sync_playwright() as driver:
        browser = launch(driver)
        entries += [entry("research", 0, track=track) for track in ("trade-bonus", "trade-volume") * 2]
        ada = seated(browser, server, {"format": 1, "game": "gaia", "setup": setup, "entries": entries})
        chart = picture(ada.tap("Deliver", "#dock"))
        if ada.tap(ada.sheet.locator(".disc:enabled").first).sheet.is_visible():
            ada.tap(ada.sheet.locator("[data-tap]").first)
        play = picture(ada)
        record = random_truckin(4, 18, NAMES[:3], cards=True, draws=4, rounds=15)
        trucker = seated(browser, server, record)
        galaxy = picture(trucker)
        result = picture(ada.open(f"/t/{server.create(finished(random_gaia(7, turns=9, names=NAMES)))}"))
        save("phones.webp", [play, chart, galaxy, result])
        save("table-screen.webp", [picture(Phone(browser, server.port, TABLET).open(f"/t/{trucker.key}/screen"))])
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f"<body style='margin:0;display:grid'>{(ROOT / 'static/icon.svg').read_text()}")
            page.screenshot(path=ROOT / f"static/icon-{size}.png")


if __name__ == "__main__":
    main()
