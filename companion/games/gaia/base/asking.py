"""How offers and sheets ask the rules. Each lists candidates, and keeps those that these let through."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from companion.core.kit import Json, Link, Offer, link
from companion.core.rules import Begun
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.prices import range_qic
from companion.games.gaia.base.plans import SHORTAGES, Plan, planner, plans
from companion.games.gaia.base.state import GaiaState

Lister = Callable[[GaiaState, int], Iterable[Offer | None]]
_USUAL_QIC = 1
# By a table that does not log every move, or else from its play screen, so that it holds no sheet for them.
_SELDOM_LOGGED = ("mine", "upgrade", "federation", "use", "action", "research", "pass")
# These say only that the log lacks something, and nothing against the move.
_HARMLESS = frozenset({"not-logged", "setup-lacks"})


class Way(NamedTuple):
    """One way to make a move on a planet: what it adds to the entry, and the offer's sheets."""

    fields: Mapping[str, object] = {}
    sheets: Sequence[Link] = ()
    # What goes ahead of the entry in the same tap, such as the action that brings it.
    begun: Begun[GaiaState] | None = None

    def then(self, state: GaiaState) -> GaiaState:
        """The state in which the move itself is made."""
        return self.begun.state if self.begun else state


PLAINLY = Way()


def _has_turns(state: GaiaState, seat: int) -> bool:
    """Who has passed may still have to take what their last move brought."""
    through = seat in state.passed and not state.players[seat].follow_ups
    return bool(state.round) and not (through or state.counting)


def as_a_turn(lister: Lister) -> Lister:
    """For moves of the action phase."""
    return lambda state, seat: lister(state, seat) if _has_turns(state, seat) else ()


def _listed(state: GaiaState, seat: int, kinds: Collection[str], usual: bool) -> Iterator[Offer]:
    if state.finished or not state.players[seat].faction_id:
        return
    listers = (lister for own in slots.OFFERS.ask(state.rules) for kind, lister in own.items() if kind in kinds)
    turns = slots.TURNS.ask(state.rules, state, seat, kinds, usual) if _has_turns(state, seat) else ()
    for moves in chain((lister(state, seat) for lister in listers), turns):
        yield from (move for move in moves if move and is_open(move.warnings))


def is_open(warnings: frozenset[str]) -> bool:
    """Whether the rules have nothing against a move with these warnings, if it can be paid."""
    return warnings - SHORTAGES <= _HARMLESS


def offers(state: GaiaState, seat: int, *kinds: str) -> list[Offer]:
    """A seat's whole moves that the rules have nothing against and that it can pay: those of these kinds, or all."""
    return [whole for whole in plans(state, _listed(state, seat, kinds or state.rules.kinds, False)) if whole.can_pay]


def usual_offers(state: GaiaState, seat: int) -> list[Offer]:
    kinds = state.rules.kinds.keys() - (() if state.setup.logs_moves else _SELDOM_LOGGED)
    near = (move for move in _listed(state, seat, kinds, True) if range_qic(move.price) <= _USUAL_QIC)
    return [whole for whole in plans(state, near) if whole.can_pay]


def has_offer(state: GaiaState, seat: int, *kinds: str) -> bool:
    """Whether there is a usual one of these kinds. It stops at the first."""
    planned: Callable[[Offer], Plan] = planner(state, seat)
    return any(planned(move).can_pay for move in _listed(state, seat, kinds, True))


def nearby(state: GaiaState, seat: int, more_range: int = 0) -> Collection[str]:
    return next(iter(slots.NEARBY.ask(state.rules, state, seat, more_range)), state.setup.planets)


def offer(
    state: GaiaState, *entries: Json, sheets: Sequence[Link] = (), begun: Begun[GaiaState] | None = None
) -> Offer | None:
    """None if refused. Pickers show one that would get a warning too, since the table is the truth."""
    return state.rules.book.offer(begun or state, *entries, sheets=sheets)


def offer_by(state: GaiaState, way: Way, sent: Json) -> Offer | None:
    return state.rules.book.offer(way.begun or state, {**sent, **way.fields}, sheets=way.sheets)


def fits(move: Offer | None, *despite: str) -> Offer | None:
    """The move, if it gets no warning but those of these codes. Who has passed may have a move to catch up on."""
    return move if move and move.warnings <= {"already-passed", *despite} else None


def to(move: Offer | None) -> Json | list[Json] | None:
    return move.to if move else None


def on_a_map(state: GaiaState) -> bool:
    """Whether the play screen is a map, on which each planet has a sheet of its own."""
    return "planet" in state.rules.sheets and state.setup.logs_moves


def sheets_for(state: GaiaState, planet: str, *otherwise: Link) -> Sequence[Link]:
    """The sheets that lead to a move on a planet."""
    return [link("planet", planet=planet)] if on_a_map(state) else otherwise


def accepted(state: GaiaState, sent: Json) -> Json | None:
    """For an entry that is no move, such as a correction: itself, unless it is refused."""
    return None if state.rules.book.doubts(state, sent) is None else sent


def fitting(state: GaiaState, sent: Json, *despite: str) -> Json | None:
    """The same, if it gets no warning but those of these codes."""
    return sent if state.rules.book.allows(state, sent, despite=("already-passed", *despite)) else None


def largest_charge(state: GaiaState, offered: int, taking: Callable[[int], Json]) -> int:
    """An offered charge, shrunk to what the bowls can take and the player can pay for."""
    return next((power for power in range(offered, 0, -1) if fitting(state, taking(power))), 0)
