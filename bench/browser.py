"""What only a browser can tell: the first load, and the time from a touch to what it paints."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import Any

from playwright.sync_api import sync_playwright

from bench.phones import LANGUAGES
from companion.core.refusal import Json
from tests.support.phone import Phone, launch

_TAPS, _WARMING_UP = 40, 5
_NOW = "performance.timeOrigin + performance.now() - skipped"
_NOTE_TAPS = """() => addEventListener(
    "click", (event) => (window.tapped = performance.timeOrigin + event.timeStamp - skipped), true)"""
# A task queued from an animation frame runs once that frame has been painted.
_NOTE_PAINTS = f"""() => {{
    const watch = (id, name) => new MutationObserver(() => requestAnimationFrame(() => {{
        const channel = new MessageChannel();
        channel.port1.onmessage = () => (window.painted[id] = {_NOW});
        channel.port2.postMessage(0);
    }})).observe(document.getElementById(id), {{ attributeFilter: [name] }});
    window.painted = {{}};
    watch("table", "data-version");
    watch("sheet", "open");
}}"""


def _seated(browser: Any, server: Any, key: str, players: list[Json]) -> list[Any]:
    seats = zip(players, LANGUAGES, strict=False)
    return [Phone(browser, server.port, locale=language).sit(key, player["name"]) for player, language in seats]


def _first_load(phone: Any) -> int:
    """Every byte of a seated phone's play screen with an empty cache, with headers and the stream's first event.

    The sheets that it then fetches in the background are left out.
    """
    session = phone.context.new_cdp_session(phone.page)
    session.send("Network.enable")
    session.send("Network.clearBrowserCache")
    sizes: dict[str, int] = {}
    addresses: dict[str, str] = {}

    def received(request: str, count: int) -> None:
        sizes[request] = sizes.get(request, 0) + count

    session.on("Network.requestWillBeSent", lambda e: addresses.update({e["requestId"]: e["request"]["url"]}))
    session.on("Network.responseReceived", lambda e: received(e["requestId"], e["response"]["encodedDataLength"]))
    session.on("Network.dataReceived", lambda e: received(e["requestId"], e["encodedDataLength"]))
    session.on("Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]}))
    phone.open(f"/t/{phone.key}").page.wait_for_timeout(4500)  # Chromium reports a stream's bytes one event late
    session.detach()
    return sum(size for request, size in sizes.items() if not addresses.get(request, "").endswith("/held"))


def _touch(phone: Any, box: Json, watcher: Any, element: str) -> float:
    """By position, and then left alone: the test driver's own polling would take the phones' processor."""
    phone.page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
    for _ in range(10):
        phone.page.wait_for_timeout(400)
        painted: float = watcher.page.evaluate("id => painted[id] ?? 0", element)
        if (delay := painted - float(phone.page.evaluate("() => tapped"))) > 0:
            return delay
    raise RuntimeError("A tap had not been painted after four seconds.")


def _taps(sender: Any, receiver: Any) -> Iterator[float]:
    for _ in range(_TAPS):
        box = sender.taps_through("Menu", "±Points").find("+1").bounding_box()
        sender.page.wait_for_timeout(200)
        yield _touch(sender, box, receiver, "table")


def _pickers(phone: Any) -> Iterator[float]:
    """Each of the dock's pickers in turn."""
    boxes = [button.bounding_box() for button in phone.page.locator("#dock [hx-get]").all()]
    for box in islice(cycle(boxes), _TAPS):
        yield _touch(phone, box, phone, "sheet")
        phone.page.keyboard.press("Escape")
        phone.page.wait_for_timeout(150)


def processor_for_a_tap(server: Any, record: Json, logged: int, pages: int, used: Callable[[], float]) -> float:
    """In milliseconds, all that the server does for one of the game's next entries while so many pages are open."""
    key, coming = server.create(record | {"entries": record["entries"][:logged]}), record["entries"][logged:][:_TAPS]
    with sync_playwright() as playwright:
        browser = launch(playwright)
        phones = _seated(browser, server, key, record["setup"]["players"][:pages])
        start = 0.0
        for number, sent in enumerate(coming):
            if number == _WARMING_UP:
                start = used()
            _, reply = server.request("POST", f"/t/{key}/taps", {"id": f"tap{number}", "entries": [sent]})
            for phone in phones:
                phone.until(f"document.getElementById('table').dataset.held >= {reply['version']}")
        return (used() - start) * 1000 / (len(coming) - _WARMING_UP)


def measure(server: Any, record: Json) -> tuple[int, dict[str, list[float]]]:
    key, delays = server.create(record), {}
    with sync_playwright() as playwright:
        browser = launch(playwright)
        phones = _seated(browser, server, key, record["setup"]["players"])
        sender, slowed, *others = phones
        for other in others:
            other.context.close()
        size = _first_load(slowed)
        for phone in (sender, slowed):
            phone.page.evaluate(_NOTE_TAPS)
            phone.page.evaluate(_NOTE_PAINTS)
        session = slowed.context.new_cdp_session(slowed.page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        delays["tap to paint on a phone slowed 4x"] = list(_taps(sender, slowed))
        slowed.holds_its_sheets()
        session.send("Network.enable")
        network = {"offline": False, "latency": 100, "downloadThroughput": -1, "uploadThroughput": -1}
        session.send("Network.emulateNetworkConditions", network)
        delays["touch to an open picker, slowed 4x with 100 ms of delay"] = list(_pickers(slowed))
    return size, delays
