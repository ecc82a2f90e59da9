"""What is wrong with the screen that a phone shows: its layout at each size, and what axe-core finds in both themes."""

from pathlib import Path
from typing import NamedTuple

from axe_playwright_python.sync_playwright import Axe

LAYOUT = Path(__file__).with_name("layout.js").read_text("utf-8")
AXE = Axe().axe_script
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

# The page behind an open sheet is a screen of its own. Colours are slow to judge, so one text stands for all its like.
_VIOLATIONS = """async colours => {
    const shown = document.querySelector("dialog[open]") ?? document;
    const path = one => one ? `${path(one.parentElement)} ${one.localName}.${one.classList} ${one.disabled}` : "";
    const likeness = one => [path(one), getComputedStyle(one).color, getComputedStyle(one).backgroundColor].join();
    const hasText = one => [...one.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const samples = () => {
        const texts = [...shown.querySelectorAll("*")].filter(one => hasText(one) && one.checkVisibility());
        return [...new Map(texts.reverse().map(one => [likeness(one), one])).values()];
    };
    const ofColours = ["color-contrast", "link-in-text-block"];
    // "region" is slow too, and never serious.
    const others = { rules: Object.fromEntries([...ofColours, "region"].map(id => [id, { enabled: false }])) };
    const [within, rules] = colours ? [samples(), { runOnly: ofColours }] : [shown, others];
    if (within.length === 0) return [];
    const options = { resultTypes: ["violations"], preload: false, selectors: false, ...rules };
    return (await axe.run(within, options)).violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html.slice(0, 120)]));
}"""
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


def faults(page, views=ON_A_PHONE, look=lambda view: None):
    """Each as (when, kind, where). `look` is called in every view that has any."""
    if not page.evaluate("() => Boolean(window.layoutFaults)"):
        page.evaluate(f"() => {{ {AXE}\n;{LAYOUT} }}")
    page.evaluate("() => document.querySelectorAll('details').forEach(part => part.open = true)")
    found = []
    # Backwards, so that it ends as it began.
    for view in reversed(views):
        if seen := show_as(page, view):
            found += [(str(view), *fault) for fault in seen]
            look(view)
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        found += [(theme, *fault) for fault in page.evaluate(_VIOLATIONS, True)]
    return found + [("axe", *fault) for fault in page.evaluate(_VIOLATIONS, False)]
