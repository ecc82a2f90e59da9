"""Drawing a screen as named regions, each a template with its inputs, so that only those that change are sent."""

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from sys import intern
from typing import NamedTuple

from jinja2 import Environment, TemplateRuntimeError
from markupsafe import Markup

from companion.core.refusal import Json
from companion.core.screen import Region
from companion.web.phone.controls import Controls

ROOT = "app-frame"
_NAME = re.compile(r"[\w.-]+")
_PLACE = re.compile(r'<\w+ id="region-([\w.-]+)" data-region>')


class Part(NamedTuple):
    """A template and all that it is given besides the controls, `v`."""

    template: str
    inputs: Json
    # False where the inputs hold a whole table, which is never the same twice and must not be kept.
    reusable: bool = True


class Drawn(NamedTuple):
    """A region that has been drawn, without its text, which would be megabytes over a thousand streams."""

    part: Part | None
    hash: int
    # The regions within, and what the template said that they show, if it did.
    placed: Mapping[str, Region | None]

    def shows(self, part: Part | None) -> bool:
        return self.part == part if part else self is _NOTHING


_NOTHING = Drawn(None, 0, {})
_placed: ContextVar[dict[str, Region | None]] = ContextVar("placed")


def region(name: str, template: str = "", data: object = None, tag: str = "div") -> Markup:
    """For templates: the place of a region. Within an `<svg>`, its `tag` must be "g"."""
    if (placed := _placed.get(None)) is None or not _NAME.fullmatch(name):
        raise TemplateRuntimeError(
            f"Region {name!r}: it needs a name of letters, digits and dashes, and a live screen."
        )
    placed[intern(name)] = Region(template, data) if template else None
    return Markup(f'<{tag} id="region-{name}" data-region></{tag}>')


def _render(templates: Environment, controls: Controls, part: Part) -> tuple[Drawn, str]:
    placed: dict[str, Region | None] = {}
    token = _placed.set(placed)
    try:
        html = templates.get_template(part.template).render({"v": controls, **part.inputs})
    finally:
        _placed.reset(token)
    return Drawn(part if part.reusable else None, hash(html), placed or _NOTHING.placed), html


def draw(
    templates: Environment,
    controls: Controls,
    part_for: Callable[[str, Region | None], Part | None],
    shown: Mapping[str, Drawn],
) -> tuple[dict[str, str], dict[str, Drawn]]:
    """The HTML of each region that differs from what is `shown`, and what is shown after that.

    Outer regions come first, and leave those within them empty.
    """
    differing: dict[str, str] = {}
    now: dict[str, Drawn] = {}
    waiting: list[tuple[str, Region | None]] = [(ROOT, None)]
    for name, given in waiting:
        if name in now:
            raise TemplateRuntimeError(f"The region {name!r} is placed twice.")
        part, drawn = part_for(name, given), shown.get(name)
        if not drawn or not drawn.shows(part):
            before, (drawn, html) = drawn, _render(templates, controls, part) if part else (_NOTHING, "")
            if not before or before.hash != drawn.hash:
                differing[name] = html
        now[name] = drawn
        if drawn.placed:
            waiting += drawn.placed.items()
    return differing, now


def nested(drawn: Mapping[str, str], name: str = ROOT) -> Markup:
    """A region with all that is within it, as a page first shows it."""
    return Markup(_PLACE.sub(lambda place: place[0] + str(nested(drawn, place[1])), drawn[name]))
