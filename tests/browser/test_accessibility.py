"""Every screen: axe-core in both themes, 320 px and 390 × 664, text at 200%, touch targets and the keyboard."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.core.entry import entry
from tests.support.records import (
    gaia_begun,
    truckin,
)

SHARED_SHEETS = [
    "log",
    "entry?id=0",
    "forgotten",
    "moves?into=",
    "acting",
    "breakdown",
    "invite",
    "seats",
    "menu",
    "points",
]
AXE = Axe().axe_script
# The page behind an open sheet has had its own audit, and a theme changes nothing but colours.
VIOLATIONS = """async colours => (await axe.run(
    document.querySelector("dialog[open]") ?? document,
    { resultTypes: ["violations"], ...(colours && { runOnly: ["color-contrast", "link-in-text-block"] }) },
)).violations"""

SIDEWAYS = """() => [...document.querySelectorAll("html, #sheet-body, footer")]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.id || box.tagName)"""
CONTROLS = """[...(document.querySelector("dialog[open]") ?? document).querySelectorAll(
    "button:not(:disabled), a.button, summary, select, input, [role=button], [data-tap]:not(path), [hx-get]")]
    .filter(control => control.checkVisibility() && !control.disabled)"""
TOO_SMALL = f"""() => {CONTROLS}.filter(control => {{
    const {{ width, height }} = (control.closest("label") ?? control).getBoundingClientRect();
    return !control.closest("svg, .unseen") && Math.min(width, height) < 43.5;
}}).map(control => control.outerHTML.slice(0, 120))"""
# Gaia Project's map is a picture, whose choices are also in a list and whose letters grow with its frame.
NO_KEYBOARD = f"""() => {CONTROLS}.filter(control => control.tabIndex < 0 && !control.closest(".starmap > svg"))
    .map(control => control.outerHTML)"""


SMALL_PRINT = """() => [...document.querySelectorAll("body *")]
    .filter(one => [...one.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .filter(one => one.checkVisibility() && !one.closest(".unseen, .paper, .starmap > svg") && one.tagName !== "title")
    .filter(one => parseFloat(getComputedStyle(one).fontSize) < 12).map(one => one.outerHTML.slice(0, 120))"""
# What stays put while the page scrolls must leave room for the page, and no word may be cut off by its button.
CRAMPED = """() => {
    const stuck = [...document.querySelectorAll("#scores, #foot:not(:has(.problem))")]
        .filter(one => getComputedStyle(one).position === "sticky");
    const cut = [...document.querySelectorAll("button:not(.unseen)")]
        .filter(one => one.scrollWidth > one.clientWidth + 2);
    return [...(stuck.reduce((sum, one) => sum + one.offsetHeight, 0) > innerHeight * 0.6 ? stuck : []), ...cut]
        .map(one => one.outerHTML.slice(0, 120));
}"""
SPLIT_WORDS = """() => [...document.querySelectorAll("#dock button")].flatMap(button => [...button.childNodes])
    .filter(node => node.nodeType === Node.TEXT_NODE && /^\\S+$/.test(node.data.trim())).filter(node => {
        const word = document.createRange();
        word.selectNode(node);
        return word.getClientRects().length > 1;
    }).map(node => node.data)"""


def faults(phone):
    page, found = phone.page, []
    if not page.evaluate("() => Boolean(window.axe)"):
        page.evaluate(AXE)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        for violation in page.evaluate(VIOLATIONS, scheme == "light"):
            if violation["impact"] in ("serious", "critical"):
                found.append((scheme, violation["id"], [node["html"][:120] for node in violation["nodes"][:3]]))
    found += [("too small", page.evaluate(TOO_SMALL)), ("no keyboard", page.evaluate(NO_KEYBOARD))]
    found.append(("under 12 px", page.evaluate(SMALL_PRINT)))
    for width, height in ((390, 664), (320, 640)):
        page.set_viewport_size({"width": width, "height": height})
        for size in ("200%", ""):
            page.evaluate("size => document.documentElement.style.fontSize = size", size)
            found.append((f"scrolls sideways {width} {size}", page.evaluate(SIDEWAYS)))
            found.append((f"cramped {size}", width == 390 and page.evaluate(CRAMPED)))
        found.append((f"split at {width}", page.evaluate(SPLIT_WORDS)))
    return [fault for fault in found if fault[-1]]


def open_sheet(phone, name):
    phone.page.evaluate("url => htmx.ajax('GET', url, '#sheet-body')", f"/t/{phone.key}/sheet/{name}")
    expect(phone.page.locator("#sheet[open]:not([aria-busy=true])")).to_be_visible()


def press_on(phone, name):
    """Tabs to a control, and presses it."""
    control = phone.find(name)
    for _ in range(120):
        if control.evaluate("control => control === document.activeElement"):
            return phone.page.keyboard.press("Enter")
        phone.page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard never reached {name}")


def test_both_games_are_played_by_keyboard(phone, server):
    press_on(phone.open(f"/t/{server.create(gaia_begun())}"), "Ann")
    press_on(phone, "Research")
    expect(phone.sheet.locator("h2")).to_be_focused()
    phone.page.keyboard.press("Escape")
    expect(phone.find("Research")).to_be_focused()
    press_on(phone, "Mine")
    expect(phone.sheet).to_be_visible()
    press_on(phone, "ice in sector 2")
    phone.shows_points(12, 10)
    expect(phone.find("Mine")).to_be_focused()
    press_on(phone.open(f"/t/{server.create(truckin(entry('stage', 0, stage='control')))}"), "Ann")
    press_on(phone, "Ash–Birch")
    phone.shows_points(3, 0)
