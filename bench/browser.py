"""What only a browser can tell: the first load, and the time from a tap to its paint on another phone."""

from typing import Any

from playwright.sync_api import sync_playwright

from companion.core.refusal import Json
from tests.support.phone import Phone, launch

_TAPS = 40
_NOW = "performance.timeOrigin + performance.now()"
_NOTE_TAPS = "() => addEventListener('click', (e) => (window.tapped = performance.timeOrigin + e.timeStamp), true)"
# A task queued from an animation frame runs once that frame has been painted.
_NOTE_PAINTS = f"""() => new MutationObserver(() => requestAnimationFrame(() => {{
    const channel = new MessageChannel();
    channel.port1.onmessage = () => (window.painted = {_NOW});
    channel.port2.postMessage(0);
}})).observe(document.getElementById("table"), {{ attributeFilter: ["data-version"] }})"""


def _first_load(phone: Any) -> int:
    """Every byte of a seated phone's play screen with an empty cache: headers, and the stream's first event."""
    session = phone.context.new_cdp_session(phone.page)
    session.send("Network.enable")
    session.send("Network.clearBrowserCache")
    sizes: dict[str, int] = {}

    def received(request: str, count: int) -> None:
        sizes[request] = sizes.get(request, 0) + count

    session.on("Network.responseReceived", lambda e: received(e["requestId"], e["response"]["encodedDataLength"]))
    session.on("Network.dataReceived", lambda e: received(e["requestId"], e["encodedDataLength"]))
    session.on("Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]}))
    phone.open(f"/t/{phone.key}").page.wait_for_timeout(4500)  # Chromium reports a stream's bytes one event late
    return sum(sizes.values())


def _delays(sender: Any, receiver: Any) -> list[float]:
    delays = []
    for _ in range(_TAPS):
        box = sender.tap("±VP").find("+1").bounding_box()
        sender.page.wait_for_timeout(400)
        # By position, and then left alone: the test driver's own polling would take the phones' processor.
        sender.page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
        sender.page.wait_for_timeout(600)
        delays.append(receiver.page.evaluate("() => window.painted") - sender.page.evaluate("() => window.tapped"))
    if min(delays) < 0:
        raise RuntimeError("A tap had not been painted after 600 ms.")
    return delays


def measure(server: Any, record: Json) -> tuple[int, dict[str, list[float]]]:
    key, delays = server.create(record), {}
    with sync_playwright() as playwright:
        browser = launch(playwright)
        sender, receiver = (Phone(browser, server.port).sit(key, p["name"]) for p in record["setup"]["players"][:2])
        size = _first_load(receiver)
        sender.page.evaluate(_NOTE_TAPS)
        receiver.page.evaluate(_NOTE_PAINTS)
        for slowed, phone in (("the receiver slowed", receiver), ("both slowed", sender)):
            phone.context.new_cdp_session(phone.page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            delays[slowed] = _delays(sender, receiver)
    return size, delays
