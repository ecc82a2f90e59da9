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


class Shown(NamedTuple):
    """What a phone has on its screen."""

    # What its controls were made from. When that changes, every region is drawn again.
    basis: object = None
    regions: Mapping[str, Drawn] = {}


NOTHING_SHOWN = Shown()


class Live(NamedTuple):
    facts: Json
    # The HTML of those that the phone lacks.
    regions: dict[str, str]
    shown: Shown

    @property
    def digest(self) -> str:
        return hashlib.sha256("".join(self.regions.values()).encode()).hexdigest()[:16]


def draw_live(templates: Environment, view: View, shown: Shown = NOTHING_SHOWN) -> Live:
    table, parts = view.table, Parts(view)
    basis = table.replay.setup, view.corrections, view.acting
    known = shown.regions if basis == shown.basis else {n: one._replace(part=None) for n, one in shown.regions.items()}
    differing, now = regions.draw(templates, view.controls, parts, known)
    return Live(parts.facts(), differing, Shown(basis, now))
