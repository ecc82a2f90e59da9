"""Drawing a phone's screen, as far as it differs from what the phone shows."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from jinja2 import Environment

from companion.core.refusal import Json
from companion.web.phone.view import View
from companion.web.screen import regions
from companion.web.screen.parts import Parts
from companion.web.screen.regions import Drawn


class Live(NamedTuple):
    facts: Json
    # The HTML of those that the phone lacks.
    regions: dict[str, str]
    # What its controls were made from. When that changes, every region is drawn again.
    basis: object
    shown: Mapping[str, Drawn]

    @property
    def digest(self) -> str:
        return hashlib.sha256("".join(self.regions.values()).encode()).hexdigest()[:16]


def draw_live(templates: Environment, view: View, last: Live | None = None) -> Live:
    parts, basis = Parts(view), (view.table.replay.setup, view.corrections, view.acting)
    known = last.shown if last else {}
    if last and last.basis != basis:
        known = {name: drawn._replace(part=None) for name, drawn in known.items()}
    differing, shown = regions.draw(templates, view.controls, parts, known)
    return Live(parts.facts(), differing, basis, shown)
