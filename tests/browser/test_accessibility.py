"""Every screen: axe-core in both themes, 320 px and 390 × 664, text at 200%, touch targets and the keyboard."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.core.entry import entry
from companion.games import GAMES
from tests.support.groups import long_history
from tests.support.records import (
    ODD_NAMES,
    SHIPPED,
    finished,
    gaia,
    gaia_begun,
    pad,
    random_gaia,
    random_truckin,
    ring_galaxy,
    row,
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


@pytest.fixture
def audit(new_phone):
    phone, found = new_phone(size=(320, 640)), {}

    def audit(label):
        phone.page.evaluate("() => document.querySelectorAll('details').forEach(part => part.open = true)")
        if problems := faults(phone):
            found[label] = problems

    yield phone, audit
    assert not found, "\n".join(f"{label}: {problems}" for label, problems in found.items())


def numbered(record):
    return record | {"entries": [sent | {"id": str(index)} for index, sent in enumerate(record["entries"])]}


def open_sheet(phone, name):
    phone.page.evaluate("url => htmx.ajax('GET', url, '#sheet-body')", f"/t/{phone.key}/sheet/{name}")
    expect(phone.page.locator("#sheet[open]:not([aria-busy=true])")).to_be_visible()


@pytest.mark.parametrize("game", SHIPPED)
def test_the_play_screen_and_every_sheet(audit, server, game):
    phone, check = audit
    if game == "gaia":
        record = random_gaia(3, 4, names=ODD_NAMES, track_bowls=True)
        record["entries"].append(entry("deliver", 1, planet="1-lost", rewards=["knowledge"], owner=0, building="lab"))
    else:
        record = random_truckin(1, 21, ODD_NAMES)
    phone.open(f"/t/{server.create(numbered(record))}")
    check("join")
    phone.tap("Zoë").taps_through(*([] if game == "gaia" else ["More"]), "±Points", "+1")
    check("play")
    for name in [*SHARED_SHEETS, *GAMES[game].sheets]:
        open_sheet(phone, name)
        check(name)
    if game == "truckin":
        open_sheet(phone, "adjust?route=0")
        check("correcting a route")
    phone.open(f"/t/{phone.key}/screen")
    check("table screen")
    phone.open(f"/t/{phone.key}/print")
    check("print")


def test_the_other_phases(audit, server):
    phone, check = audit
    names = {"names": ODD_NAMES, "factions": ("terrans", "geodens", "xenos", "itars")}
    tables = {
        "setup": gaia(**names),
        "base game": gaia_begun(spaceships=False, round_tiles=None, **names),
        "final count": gaia_begun(entry("count"), **names),
        "first stage": truckin(names=ODD_NAMES),
        "routes on offer": truckin(entry("stage", 0, stage="control"), names=ODD_NAMES),
        "a hand of cards": random_truckin(1, 9, ODD_NAMES[:3], cards=True, draws=4),
        "the cover": random_truckin(1, 8, ODD_NAMES[:3], cards=True, draws=4),
        "large galaxy": ring_galaxy(24, names=ODD_NAMES),
        "map": random_gaia(5, rounds=2, turns=3, names=ODD_NAMES, with_map=True),
        "the Ivits' longer dock": random_gaia(9, rounds=4, turns=4, names=ODD_NAMES, with_map=True),
        "trade only": gaia(entry("round", number=1), options={"trade_only": True}, **names),
    }
    for label, record in tables.items():
        phone.sit(server.create(record), "Zoë")
        check(label)
    phone.taps_through("Deliver", "terra in sector 1")
    check("owner of a planet")
    phone.sit(server.create(tables["map"]), "Zoë")
    for name in ("chart", "planet", "fly?ship=1", "federation", "pass", "place"):
        open_sheet(phone, name)
        check(f"{name} on the map")
    phone.sit(server.create(gaia_begun(entry("upgrade", 0, planet="1-terra", to="trading-station"), **names)), "Zoë")
    phone.taps_through("Whole log", "Zoë started on terra in sector 1", "Undo")
    check("refusal")
    for record in (random_gaia(1, names=ODD_NAMES), random_truckin(1, names=ODD_NAMES)):
        phone.open(f"/t/{server.create(finished(record))}")
        check(f"result of {record['game']}")
    for path in (f"/t/{phone.key}/setup", f"/t/{phone.key}/delete", "/", "/calculate/gaia/culture", "/nowhere"):
        phone.open(path)
        check(path)


def test_the_pages(audit):
    phone, check = audit
    for game in GAMES:
        for path in (f"/rules/{game}", f"/new/{game}?sheet", f"/new/{game}"):
            phone.open(path)
            check(path)
        phone.tap("Start the table")
        check(f"a problem in {game}'s setup")


def test_the_pad(audit, server):
    phone, check = audit
    names = [*ODD_NAMES, *"abcdefgh"]
    phone.sit(server.create(pad(row(*range(-105, 1100, 101)), row("1.5"), names=names)), "Zoë")
    check("twelve by rounds")
    phone.tap("Add scores")
    check("keypad")
    phone.taps_through("Close", "End the game", "Rematch", "Start the table").page.go_back()
    phone.page.go_back()
    phone.shows("Next table")
    check("result")
    phone.tap("Share the result")
    check("sharing")
    phone.sit(server.create(pad(scoring="winner", names=ODD_NAMES, teams="ABAB")), "Zoë")
    check("who won")


def test_a_group(audit, server):
    phone, check = audit
    history, key = long_history(60), server.request("POST", "/api/groups", {"name": ODD_NAMES[3]})[1]["key"]
    for player, name in zip(history["players"], ODD_NAMES, strict=False):
        player["name"] = name
    counted = [entry("tally", seat, counts={"ore": 9 * seat}) for seat in (0, 1)]
    for file in (history, gaia(*counted, entry("finish", at="2040-01-01"), names=ODD_NAMES)):
        assert server.request("POST", f"/api/groups/{key}/plays", file)[0] == 200
    for page in ("/people", "/more", "/invite", "/delete", "/start", "/start?title=Azul", "/statistics", ""):
        phone.open(f"/g/{key}{page}")
        check(page)
    for step in ("Gaia Project", "This game's statistics", "Zoë", "People", "Edit"):
        phone.tap(step)
        check(step)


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
