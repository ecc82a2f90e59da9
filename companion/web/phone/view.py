"""One phone's view of a table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.core.screen import Viewer
from companion.core.state import State
from companion.tables.table import Table
from companion.web.context import PLAY
from companion.web.phone.controls import Controls, controls_for
from companion.web.phone.seating import Place, awaited, place_of, unattended

_ONLOOKER = Place()


@dataclass(eq=False)
class View(Controls):
    """The controls, with the table as it is now and the phone's place at it."""

    controls: Controls
    table: Table
    place: Place

    @property
    def my_seat(self) -> int | None:
        return self.place.mine

    @property
    def seat(self) -> int | None:
        return self.place.seat

    @property
    def covered(self) -> bool:
        """Whether the phone has to be passed on before it shows its seat's screen."""
        return self.table.state.has_secrets and self.place.sight != self.seat

    @property
    def goes_round(self) -> bool:
        """Whether all players share this phone, so that it is nobody's in particular."""
        return self.table.game.guesses_turns and bool(awaited(self.table))

    @cached_property
    def state(self) -> State[Any]:
        """As far as this phone may see it. A game's screen and templates get no other."""
        seen: State[Any] = self.table.game.seen_by(self.table.state, self.place.sight)
        return seen


def view_for(table: Table, access: str, place: Place = _ONLOOKER, shared: bool = False) -> View:
    controls = controls_for(table, access, shared, None if place.seat == place.mine else place.seat)
    return View(**vars(controls), controls=controls, table=table, place=place)


def view_of(table: Table, access: str, phone: str, acting: int | None, shared: bool) -> View:
    if shared or access != PLAY:
        return view_for(table, access, shared=True)
    return view_for(table, access, place_of(table, phone, acting))


def viewer_of(view: View) -> Viewer:
    """A seat with no phone of its own is looked after by everyone else's."""
    if view.seat is None or view.my_seat is None:
        return Viewer(None)
    others = unattended(view.table) if view.table.game.logs_by_seat else ()
    return Viewer(None if view.covered else view.seat, tuple(dict.fromkeys((view.seat, view.my_seat, *others))))
