"""Drawing a screen as named regions, each a template with its inputs, so that only those that change are sent."""

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import NamedTuple
from weakref import WeakKeyDictionary

from jinja2 import Environment, TemplateRuntimeError
from markupsafe import Markup

from companion.core.refusal import Json
from companion.core.screen import Region
from companion.web.view import Look

ROOT = "app-frame"
# A region's latest drawings are kept: enough for one on each phone of a table.
_KEPT = 6
_NAME = re.compile(r"[\w.-]+")
_PLACE = re.compile(r'<\w+ id="region-([\w.-]+)" data-region>')


class Part(NamedTuple):
    """A template and all that it is given besides the look, `v`."""

    template: str
    inputs: Json
    # False where the inputs hold a whole table, which is never the same twice and must not be kept.
    reusable: bool = True


class _Drawing(NamedTuple):
    part: Part
    html: str
    # The regions within, and what the template said that they show, if it did.
    placed: dict[str, Region | None]


_drawings: WeakKeyDictionary[Look, dict[str, list[_Drawing]]] = WeakKeyDictionary()
_placed: ContextVar[dict[str, Region | None]] = ContextVar("placed")


def region(name: str, template: str = "", data: object = None, tag: str = "div") -> Markup:
    """For templates: the place of a region. Within an `<svg>`, its `tag` must be "g"."""
    if (placed := _placed.get(None)) is None or not _NAME.fullmatch(name):
        raise TemplateRuntimeError(
            f"Region {name!r}: it needs a name of letters, digits and dashes, and a live screen."
        )
    placed[name] = Region(template, data) if template else None
    return Markup(f'<{tag} id="region-{name}" data-region></{tag}>')


def once(name: str, caller: Callable[[], Markup]) -> Markup:
    """Templates written for version 1.0 may wrap a part in `{% call once(name) %}`. It is simply drawn."""
    return caller()


def _render(templates: Environment, look: Look, part: Part) -> _Drawing:
    placed: dict[str, Region | None] = {}
    token = _placed.set(placed)
    try:
        return _Drawing(part, templates.get_template(part.template).render({"v": look, **part.inputs}), placed)
    finally:
        _placed.reset(token)


def draw(templates: Environment, look: Look, part_for: Callable[[str, Region | None], Part | None]) -> dict[str, str]:
    """The HTML of the root and of each region within it, outer ones first. In each, inner ones are left empty."""
    kept, drawn = _drawings.setdefault(look, {}), dict[str, str]()
    waiting: list[tuple[str, Region | None]] = [(ROOT, None)]
    for name, given in waiting:
        if name in drawn:
            raise TemplateRuntimeError(f"The region {name!r} is placed twice.")
        if not (part := part_for(name, given)):
            drawn[name] = ""
            continue
        earlier = kept.setdefault(name, [])
        for drawing in earlier:
            if drawing.part == part:
                break
        else:
            drawing = _render(templates, look, part)
            if part.reusable:
                earlier[:] = [drawing, *earlier[: _KEPT - 1]]
        drawn[name] = drawing.html
        waiting += drawing.placed.items()
    return drawn


def joined(drawn: Mapping[str, str], name: str = ROOT) -> Markup:
    """A region with all that is within it, as a page first shows it."""
    return Markup(_PLACE.sub(lambda place: place[0] + str(joined(drawn, place[1])), drawn[name]))
