"""What is wrong with the screen that a phone shows: its layout at each size, and what axe-core finds in both themes."""

from pathlib import Path
from typing import NamedTuple

from axe_playwright_python.sync_playwright import Axe

LAYOUT = Path(__file__).with_name("layout.js").read_text("utf-8")
AXE = Axe().axe_script + ";\n" + Path(__file__).with_name("axe.js").read_text("utf-8")
TEXT = ("clipped", "spills", "overlaps", "squeezed", "scrolls sideways", "crowded")


class View(NamedTuple):
    width: int
    height: int
    text: int = 100
    checks: tuple[str, ...] = TEXT

    def __str__(self):
        return f"{self.width}x{self.height}" + (f" at {self.text}%" if self.text != 100 else "")


# The first is the one that a screen is opened in, and that axe sees.
ON_A_PHONE = (
    View(390, 664),
    View(390, 664, 200),
    View(320, 640, 200, ("scrolls sideways",)),
    View(320, 640, 100, (*TEXT, "under 12 px", "too small to tap", "no keyboard")),
    View(740, 360),
)
ON_THE_TABLE = (*ON_A_PHONE, View(1280, 800), View(1920, 1080))

# As a script of every page that follows, it is compiled once and not for each.
_CHECKS = f"window.loadChecks = () => {{ {AXE}\n;{LAYOUT} }};"
# The likenesses of text whose colours have passed, on this screen or an earlier one.
_sound_colours = set()
# The page's own scripts answer a new size in the next frame.
_MEASURE = """async ([text, checks]) => {
    document.documentElement.style.fontSize = `${text}%`;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return layoutFaults(checks);
}"""


def show_as(page, view):
    if page.viewport_size != (size := {"width": view.width, "height": view.height}):
        page.set_viewport_size(size)
    return page.evaluate(_MEASURE, [view.text, view.checks])


def _poor_colours(page):
    likenesses = page.evaluate("() => axeFaults.likenesses()")
    if not (new := [index for index, likeness in enumerate(likenesses) if likeness not in _sound_colours]):
        return []
    found, sound = page.evaluate("numbers => axeFaults.ofColours(numbers)", new)
    _sound_colours.update(likenesses[index] for index in sound)
    return found


def faults(page, views=ON_A_PHONE, look=lambda view: None):
    """Each as (when, kind, where). `look` is called in every view that has any."""
    if not page.evaluate("() => Boolean(window.loadChecks)"):
        page.add_init_script(_CHECKS)
        page.evaluate(f"() => {{ {_CHECKS} }}")
    page.evaluate("() => window.axe ? null : loadChecks()")
    page.evaluate("() => document.querySelectorAll('details').forEach(part => part.open = true)")
    found = []
    # Backwards, so that it ends as it began.
    for view in reversed(views):
        if seen := show_as(page, view):
            found += [(str(view), *fault) for fault in seen]
            look(view)
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        found += [(theme, *fault) for fault in _poor_colours(page)]
    return found + [("axe", *fault) for fault in page.evaluate("() => axeFaults.ofAllElse()")]
