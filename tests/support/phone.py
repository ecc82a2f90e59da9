"""A phone in Chromium, on an insecure origin as on a home network, that counts its taps."""

import io
import os
import re
import shutil
import time
from contextlib import contextmanager

import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect

HOST = "table.test"
PHONE, TABLET = (360, 740), (1180, 820)
DOUBLE_TAP_MS, DEAF_MS, SAME_TAP_MS = 400, 700, 800
# A page tells a double tap by its clock. Tests put that clock forward instead of waiting.
SKIPPABLE_CLOCK = """window.skipped ??= (() => {
    const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    const now = performance.now.bind(performance);
    Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) + skipped; } });
    performance.now = () => now() + skipped;
    // `skip` also rings the timers that are no longer than what it skips.
    const [set, clear, timers] = [setTimeout, clearTimeout, new Map()];
    window.clearTimeout = (id) => (timers.delete(id), clear(id));
    window.setTimeout = (act, delay, ...given) => {
        const then = () => act(...given);
        const id = set(() => (timers.delete(id), then()), delay);
        timers.set(id, { then, delay });
        return id;
    };
    window.skip = (by) => {
        skipped += by;
        for (const [id, { then, delay }] of [...timers]) if (delay <= by && timers.has(id)) clearTimeout(id), then();
    };
    return 0;
})();"""
# Drawing sheets ahead takes most of the server's time. Without it, a sheet is fetched when it is opened.
_NO_SHEETS_AHEAD = """window.fetch = ((fetch) => (address, options) => {
    const isAhead = String(address).includes("/sheet/") && !options?.signal
        && document.querySelector("#sheet[open]:not([aria-busy=true])");
    return isAhead || String(address).endsWith("/held") ? new Promise(() => {}) : fetch(address, options);
})(fetch);"""

expect.set_options(timeout=15_000)


def find_chromium():
    # The headless shell opens a new context for a fifth of the processor time that the whole browser takes.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *flags):
    # Every other name fails to resolve, so that nothing here can leave the machine.
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [rules, "--disable-quic", "--no-proxy-server", "--disable-gpu", *flags]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


def catch_up(phones):
    version = max(phone.version for phone in phones)
    for phone in phones:
        phone.until(f"document.getElementById('table').dataset.version >= {version}")


class Phone:
    def __init__(self, browser, port, size=PHONE, host=HOST, sheets_ahead=True, **options):
        self.origin = f"http://{host}:{port}"
        options = {"color_scheme": "dark", "reduced_motion": "reduce", **options}
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, has_touch=True, **options)
        self.context.set_default_timeout(15_000)
        self.context.add_init_script(SKIPPABLE_CLOCK + ("" if sheets_ahead else _NO_SHEETS_AHEAD))
        self.taps = 0
        self.errors = []
        self.page = self.new_page()

    def new_page(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda note: "Content Security Policy" in note.text and self.errors.append(note.text))
        return page

    def open(self, address):
        self.page.goto(address if "://" in address else self.origin + address)
        self.settle()
        return self

    def sit(self, key, name):
        self.open(f"/t/{key}").tap(name)
        return self

    @property
    def key(self):
        return re.search(r"/t/(\w+)", self.page.url)[1]

    @property
    def version(self):
        return int(self.page.locator("#table").get_attribute("data-version"))

    @property
    def sheet(self):
        return self.page.locator("#sheet")

    def settle(self):
        self.until(_SETTLED)

    def find(self, name, within=None):
        """The control whose name starts so, in the open sheet if there is one."""
        scope = self.page.locator(within) if within else self.sheet if self._holds(_SHEET_IS_OPEN) else self.page
        pattern = (
            name if isinstance(name, re.Pattern) else re.compile(rf"^\s*{re.escape(name)}(?!\w)".replace("/", r"\/"))
        )
        buttons, links = scope.get_by_role("button", name=pattern), scope.get_by_role("link", name=pattern)
        return buttons.or_(links).or_(scope.locator("summary", has_text=pattern)).first

    def tap(self, target, within=None, wait=True):
        """Taps, and waits for what follows: a sheet, a page, or the server's answer on this screen."""
        control = self.find(target, within) if isinstance(target, str | re.Pattern) else target
        effect = control.evaluate(_AIM)
        self.taps += 1
        if effect == "link" and wait:
            with self.page.expect_navigation():
                self._press(control, effect)
        else:
            self._press(control, effect)
        if effect in _DONE and wait:
            self.until(_DONE[effect])
        if effect in ("link", "post") and wait:
            self.page.wait_for_load_state()
            self.settle()
        return self

    def _press(self, control, effect):
        """An update can make a control deaf between Playwright's look at it and its tap. A player would tap again."""
        for _ in range(10):
            control.tap()
            if not self._holds("window.swallowed"):
                return
            assert control.evaluate(_AIM) == effect
        raise AssertionError("Every tap was swallowed.")

    def _holds(self, condition):
        try:
            return self.page.evaluate(f"async () => Boolean(await ({condition}))")
        except Error as error:
            if "context was destroyed" not in error.message:
                raise
            return False

    def open_sheet(self, name):
        """By its address, for a sheet whose way is not what is tested."""
        self.page.evaluate("url => htmx.ajax('GET', url, '#sheet-body')", f"/t/{self.key}/sheet/{name}")
        self.until("document.querySelector('#sheet[open]:not([aria-busy=true])')")
        return self

    def holds_its_sheets(self):
        """Waits until the phone could go offline with every picker."""
        self.until("(({ held, version }) => held === version)(document.getElementById('table').dataset)")
        return self

    def until(self, condition):
        # Playwright's own polling evaluates text, which the page's policy forbids.
        deadline = time.monotonic() + 15
        while not self._holds(_SOON.replace("CONDITION", condition)):
            assert time.monotonic() < deadline, f"never true: {condition}"

    def later(self, milliseconds):
        self.page.evaluate("by => (skipped += by)", milliseconds)
        return self

    def unfold(self, control):
        """Taps open what the control is folded away in, if anything."""
        if control.evaluate("control => control.matches('details:not([open]) :not(summary)')"):
            self.tap(control.locator("xpath=ancestor::details[1]/summary"))
        return self

    def taps_through(self, *targets):
        for target in targets:
            self.tap(target)
        return self

    @contextmanager
    def budget(self, most):
        before = self.taps
        yield
        assert 0 < self.taps - before <= most

    def shows(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def shows_points(self, *points):
        expect(self.page.locator(".standings .points")).to_have_text([str(one).replace("-", "−") for one in points])

    def shows_totals(self, *totals):
        expect(self.page.locator("#score-sheet tfoot td")).to_have_text([str(each) for each in totals])

    def scan(self):
        """What the QR code on this screen holds, read from a picture of it."""
        image = (self.sheet if self.sheet.is_visible() else self.page).locator("img.qr")
        image.evaluate("image => image.decode()")
        return zxingcpp.read_barcode(Image.open(io.BytesIO(image.screenshot()))).text


_SHEET_IS_OPEN = "document.querySelector('#sheet[open]')"
_SETTLED = """document.readyState === 'complete' && !document.querySelector('main[aria-busy=true]')
    && (!document.getElementById('live') || document.getElementById('connection')?.dataset.status === 'live')"""
# Looks again and again inside the page, which is far cheaper than asking each time.
_SOON = """new Promise((answer, fail) => {
    let looks = 0;
    const look = () => {
        try {
            if (CONDITION) answer(true);
            else if (++looks > 100) answer(false);
            else return;
        } catch (error) {
            fail(error);
        }
        clearInterval(timer);
    };
    const timer = setInterval(look, 5);
    look();
})"""
# Skips the time in which the page would ignore the tap, and says what the tap will lead to.
_AIM = """control => {
    if (control.closest("[aria-disabled=true]")) skip(DEAF_MS);
    control.scrollIntoViewIfNeeded();
    const { x, y, width, height } = control.getBoundingClientRect();
    const [last, aim] = [window.aimed, (window.aimed = { x: x + width / 2, y: y + height / 2 })];
    if (last && Math.abs(aim.x - last.x) < 40 && Math.abs(aim.y - last.y) < 90) skipped += DOUBLE_TAP_MS;
    const table = () => document.getElementById("table")?.dataset;
    window.before = { ...table(), refusal: document.querySelector("#refusals > :last-child") };
    window.swapped = window.swallowed = false;
    if (!window.watching) {
        window.watching = true;
        // The page's guards stop a click on its way from the window to the document.
        addEventListener("click", () => (swallowed = true), true);
        document.addEventListener("click", () => (swallowed = false), true);
        document.addEventListener("htmx:after:swap", (event) => (swapped ||= Boolean(event.detail.ctx.request)));
        document.addEventListener("companion:drawn", () => (swapped ||= !table()));
    }
    const submits = control.form && control.type === "submit";
    if (control.matches("[hx-get], dialog [data-back]")) return "sheet";
    if (control.matches("[data-tap]") || (submits && table())) return "tap";
    if (control.matches("[data-as][aria-pressed=false], #cover [data-as]")) return "seat";
    return submits ? "post" : control.matches("a:not([download])") ? "link" : "";
}""".replace("DEAF_MS", str(DEAF_MS)).replace("DOUBLE_TAP_MS", str(DOUBLE_TAP_MS))
_DONE = {
    "post": "window.swapped !== false",
    "sheet": "swapped && document.querySelector('#sheet[open]:not([aria-busy=true])')",
    "seat": "document.getElementById('table').dataset.seat !== before.seat",
    "tap": """(({ version, accepted }) => document.getElementById('waiting').hidden
        && ((accepted !== before.accepted && Number(version) >= Number(accepted))
        || ![null, before.refusal].includes(document.querySelector('#refusals > :last-child')))
    )(document.getElementById('table').dataset)""",
}
