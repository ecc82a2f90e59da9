"""Debian's WebKit, which is Safari's engine, and its Firefox, behind the few calls that a short game needs."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import websocket
from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command

from tests.support.phone import DOUBLE_TAP_MS, SKIPPABLE_CLOCK
from tests.support.server import free_port, wait_until

# A name that starts with "#" is a selector.
_MIDDLE_OF = """(name) => {
    const root = document.querySelector("dialog[open]") ?? document;
    const words = (one) => (one.getAttribute("aria-label") ?? (one.querySelector("b") ?? one).textContent).trim();
    const control = name[0] === "#" ? root.querySelector(name) : [...root.querySelectorAll("button, [role=button]")]
        .find((one) => one.getBoundingClientRect().width && words(one).startsWith(name));
    if (!control || control.matches(":disabled, [aria-disabled=true]")) return null;
    // A sheet that is still rising would have moved on by the time of the press.
    if (document.getAnimations().some((one) => one.playState !== "finished")) return null;
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return [x + width / 2, y + height / 2].map(Math.round);
}"""
# The page's guards stop a click on its way from the window to the document.
_NOTE_SWALLOWED = """window.swallowed = false;
    addEventListener("click", () => (swallowed = true), { capture: true, once: true });
    document.addEventListener("click", () => (swallowed = false), { capture: true, once: true });"""


class Engine:
    def __init__(self, goto, evaluate, perform):
        self.goto, self._evaluate, self._perform = goto, evaluate, perform

    def value(self, expression):
        return json.loads(self._evaluate(f"JSON.stringify(({expression}) ?? null)"))

    def until(self, condition):
        wait_until(lambda: self.value(f"Boolean({condition})"))

    def shows(self, text, within="body"):
        words = rf"document.querySelector({json.dumps(within)})?.textContent.replace(/\s+/g, ' ')"
        self.until(f"{words}.includes({json.dumps(text)})")

    def tap(self, *names):
        """An update can make a control deaf between the look at it and the press. A player would tap again."""
        for name in names:
            wait_until(lambda name=name: self._press(name))

    def _press(self, name):
        self.until("!document.querySelector('[aria-busy=true], #waiting:not([hidden], .stuck)')")
        self.value(f"(() => {{ {SKIPPABLE_CLOCK} {_NOTE_SWALLOWED} return skipped += {DOUBLE_TAP_MS}; }})()")
        x, y = wait_until(lambda: self.value(f"({_MIDDLE_OF})({json.dumps(name)})"))
        move = {"type": "pointerMove", "x": x, "y": y}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform([{"type": "pointer", "id": "finger", "actions": [move, *press]}])
        return not self.value("window.swallowed")


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _running(command, port):
    process = subprocess.Popen(command, start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        wait_until(lambda: _listens(port), 60)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def find_webkit():
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    return shutil.which("WebKitWebDriver") and shutil.which("xvfb-run") and browser


@contextmanager
def webkit(binary):
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with _running(command, port):
        address = f"http://127.0.0.1:{port}"
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(binary)
        options.add_argument("--automation")
        with webdriver.Remote(address, options=options, client_config=ClientConfig(address)) as driver:
            driver.set_window_rect(width=390, height=760)
            yield Engine(
                driver.get,
                lambda expression: driver.execute_script(f"return {expression}"),
                lambda actions: driver.execute(Command.W3C_ACTIONS, {"actions": actions}),
            )


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox(binary, profile):
    """Through its own WebDriver BiDi, since Debian has no geckodriver."""
    # No name resolves, so that nothing here can leave the machine.
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n')
    port, numbers = free_port(), count()
    with (
        _running([binary, "--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"], port),
        closing(websocket.create_connection(f"ws://127.0.0.1:{port}/session", 60, suppress_origin=True)) as link,
    ):

        def call(method, **params):
            link.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
            reply = json.loads(link.recv())
            assert reply["type"] == "success", reply
            return reply["result"]

        def evaluate(expression):
            reply = call("script.evaluate", expression=expression, target={"context": tab}, awaitPromise=False)
            assert reply["type"] == "success", reply
            return reply["result"]["value"]

        call("session.new", capabilities={})
        tab = call("browsingContext.create", type="tab")["context"]
        call("browsingContext.setViewport", context=tab, viewport={"width": 390, "height": 664})
        yield Engine(
            lambda url: call("browsingContext.navigate", context=tab, url=url, wait="complete"),
            evaluate,
            lambda actions: call("input.performActions", context=tab, actions=actions),
        )
