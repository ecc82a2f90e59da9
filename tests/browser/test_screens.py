"""Opens every screen of `tests/screens/table.py`, and fails on faults of layout and on what axe-core finds."""

import pytest

from tests.screens.audit import LAYOUT, ON_A_PHONE, ON_THE_TABLE, View, faults, show_as
from tests.screens.table import NAMES, SCENES
from tests.support.phone import Phone

SCREENS = [
    pytest.param(name, screen, id=f"{name}:{screen.strip()}")
    for name, scene in SCENES.items()
    for screen in scene.screens
]


class Visitor:
    """One phone for all screens, which makes each scene once and loads a table once for all its sheets."""

    def __init__(self, browser, server, **options):
        self.phone = Phone(browser, server.port, size=ON_A_PHONE[0][:2], sheets_ahead=False, **options)
        self.server = server
        self.scene, self.base, self.page_shown = None, None, None

    def _make(self, scene):
        base, self.page_shown = scene.make(self.server), None
        if scene.seated:
            self.phone.open(base).tap(NAMES[0])
            self.page_shown = base
        return base

    def show(self, name, screen):
        address, *taps = screen.split(" > ")
        if name != self.scene:
            # A new phone to the server, or the home page would list whichever scenes this worker had run before.
            self.phone.context.clear_cookies()
            self.scene, self.base, self.page_shown = name, None, None
        if taps:
            base = self._make(SCENES[name])
        elif (base := self.base) is None:
            base = self.base = self._make(SCENES[name])
        is_sheet = address.startswith("/sheet/")
        page = base if is_sheet else base + address
        loaded, self.page_shown = self.page_shown, None
        if page != loaded or (not is_sheet and self.phone.sheet.is_visible()):
            self.phone.open(page)
        if is_sheet:
            self.phone.open_sheet(address.removeprefix("/sheet/"))
        for target in taps:
            if target == "(back)":
                self.phone.page.go_back()
            else:
                self.phone.tap(target)
        self.page_shown = None if taps else page
        if address != "/nowhere":
            assert not _NO_SUCH_SCREEN & set(map(str.strip, self.phone.page.locator("h1, h2").all_text_contents()))


_NO_SUCH_SCREEN = {"That did not work", "Not in this game", "Not found"}


@pytest.fixture(scope="module")
def visitor(browser, server):
    visitor = Visitor(browser, server)
    yield visitor
    visitor.phone.context.close()


@pytest.mark.parametrize(("scene", "screen"), SCREENS)
def test_screen(visitor, scene, screen, tmp_path):
    visitor.show(scene, screen)
    page = visitor.phone.page
    views = ON_THE_TABLE if screen == "/screen" else ON_A_PHONE
    found = faults(page, views, lambda view: page.screenshot(path=tmp_path / f"{view}.png"))
    while visitor.phone.errors:
        found.append(("as it ran", "script error", visitor.phone.errors.pop()))
    if found:
        views_of = {fault[1:]: [] for fault in found}
        for view, *fault in dict.fromkeys(found):
            views_of[tuple(fault)].append(view)
        lines = [f"{kind}: {where} ({', '.join(views)})" for (kind, where), views in views_of.items()]
        pytest.fail("\n".join([*lines, f"Pictures are in {tmp_path}"]), pytrace=False)


# German has the longest words and Chinese the tallest.
USUAL, NARROW = View(390, 664), View(320, 640)
VIEWS_IN = {"de": (USUAL, NARROW), "zh-Hans": (NARROW,)}
# Taps go by English words, so the screens that need any are seen in English only.
UNTAPPED = {
    name: screens
    for name, scene in SCENES.items()
    if (screens := [screen for screen in dict.fromkeys(scene.screens) if " > " not in screen])
}


@pytest.fixture(scope="module", params=VIEWS_IN)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def visitor_from_abroad(browser, server, language):
    visitor = Visitor(browser, server, locale=language)
    yield visitor
    visitor.phone.context.close()


@pytest.mark.parametrize("scene", UNTAPPED)
def test_layout_in_another_language(visitor_from_abroad, language, scene, tmp_path):
    phone, found = visitor_from_abroad.phone, []
    for number, screen in enumerate(UNTAPPED[scene]):
        visitor_from_abroad.show(scene, screen)
        assert phone.page.get_attribute("html", "lang") == language
        phone.page.evaluate(f"""() => {{
            document.querySelectorAll("details").forEach(part => part.open = true);
            if (!window.layoutFaults) {{ {LAYOUT} }}
        }}""")
        # The size that the phone has already comes first, which saves a change of size.
        for view in sorted(VIEWS_IN[language], key=lambda view: view.width != phone.page.viewport_size["width"]):
            if seen := show_as(phone.page, view):
                found += [f"{scene}:{screen} {kind}: {where} ({view})" for kind, where in seen]
                phone.page.screenshot(path=tmp_path / f"{number}-{view}.png")
        while phone.errors:
            found.append(f"{scene}:{screen} script error: {phone.errors.pop()}")
    if found:
        pytest.fail("\n".join([*dict.fromkeys(found), f"Pictures are in {tmp_path}"]), pytrace=False)


FAULTY = {
    "clipped": '<p style="width: 40px; overflow: hidden; white-space: nowrap">Culture Level</p>',
    "spills": '<button style="width: 50px; height: 50px; white-space: nowrap">Culture Level</button>',
    "overlaps": '<p>Culture</p><p style="margin-top: -2em">Level</p>',
    "squeezed": '<p style="width: 20px; overflow-wrap: anywhere">Culture</p>',
    "scrolls sideways": '<p style="width: 340px">Culture Level</p>',
    "crowded": '<p id="scores" style="position: sticky; height: 300px">Culture Level</p>',
    "under 12 px": '<p style="font-size: 11px">Culture Level</p>',
    "too small to tap": '<button style="height: 30px">Culture Level</button>',
    "no keyboard": '<p data-tap style="height: 50px">Culture Level</p>',
    "color-contrast": '<p style="color: #ccc">7</p>',
    "button-name": '<button style="width: 50px; height: 50px"></button>',
}
SOUND = """<p style="width: 90px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">A very long name</p>
    <p tabindex="0" style="width: 40px; overflow: auto; white-space: nowrap">This one scrolls</p>"""


def test_each_kind_of_fault_is_found_and_nothing_else(browser):
    page = browser.new_page()

    def kinds_in(html):
        page.set_content(f'<!doctype html><html lang="en"><title>Faults</title><main>{html}</main>')
        return {kind for _, kind, _ in faults(page)}

    assert kinds_in(SOUND) == set()
    assert {kind: kinds_in(html) for kind, html in FAULTY.items()} == {kind: {kind} for kind in FAULTY}
    # A text like one that has passed, but on another ground, and in a sheet.
    on_grey = '<dialog open style="background: #333"><p style="color: #000">Culture Level</p></dialog>'
    assert [kinds_in(html) for html in (on_grey.replace("#333", "#fff"), on_grey)] == [set(), {"color-contrast"}]
    page.close()
