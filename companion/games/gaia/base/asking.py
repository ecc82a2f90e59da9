"""How offers and sheets ask the rules. Each lists candidates, and keeps those that these let through."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import Json, Link, Offer, link
from companion.core.rules import Begun
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.prices import range_qic
from companion.games.gaia.base.plans import SHORTAGES, Plan, planner, plans
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.ruleset import Slot

Lister = Callable[[GaiaState, int], Iterable[Offer | None]]
_USUAL_QIC = 1
# These say only that the log lacks something, and nothing against the move.
_HARMLESS = frozenset({"not-logged", "setup-lacks"})


class Way(NamedTuple):
    """One way to make a move on a planet: what it adds to the entry, and the offer's sheets and rarity."""

    fields: Mapping[str, object] = {}
    sheets: Sequence[Link] = ()
    rare: bool = False
    # What goes ahead of the entry in the same tap, such as the action that brings it.
    begun: Begun[GaiaState] | None = None

    def then(self, state: GaiaState) -> GaiaState:
        """The state in which the move itself is made."""
        return self.begun.state if self.begun else state


PLAINLY = Way()


def _listed(state: GaiaState, seat: int, slot: Slot[[], Mapping[str, Lister]], kinds: Sequence[str]) -> Iterator[Offer]:
    if not state.finished and state.players[seat].faction_id:
        listers = (one for own in slot.ask(state.rules) for kind, one in own.items() if kind in kinds or not kinds)
        yield from (move for lister in listers for move in lister(state, seat) if move and is_open(move.warnings))


def is_open(warnings: frozenset[str]) -> bool:
    """Whether the rules have nothing against a move with these warnings, if it can be paid."""
    return warnings - SHORTAGES <= _HARMLESS


def _payable(state: GaiaState, moves: Iterable[Offer]) -> list[Offer]:
    return [whole for whole in plans(state, moves) if whole.can_pay]


def offers(state: GaiaState, seat: int, *kinds: str) -> list[Offer]:
    """A seat's whole moves that the rules have nothing against and that it can pay: those of these kinds, or all."""
    rare = (replace(move, rare=True) for move in _listed(state, seat, slots.RARE_OFFERS, kinds))
    return _payable(state, [*_listed(state, seat, slots.OFFERS, kinds), *rare])


def usual_offers(state: GaiaState, seat: int) -> list[Offer]:
    return _payable(state, (move for move in _listed(state, seat, slots.OFFERS, ()) if not move.rare))


def has_offer(state: GaiaState, seat: int, *kinds: str) -> bool:
    """Whether there is a usual one of these kinds. It stops at the first."""
    planned: Callable[[Offer], Plan] = planner(state, seat)
    return any(planned(move).can_pay for move in _listed(state, seat, slots.OFFERS, kinds))


def nearby(state: GaiaState, seat: int, more_range: int = 0) -> Collection[str]:
    return next(iter(slots.NEARBY.ask(state.rules, state, seat, more_range)), state.setup.planets)


def as_a_turn(lister: Lister) -> Lister:
    """For moves of the action phase. Who has passed may still have to take what their last move brought."""

    def in_play(state: GaiaState, seat: int) -> Iterable[Offer | None]:
        through = seat in state.passed and not state.players[seat].follow_ups
        return () if through or state.counting or not state.round else lister(state, seat)

    return in_play


def offer(
    state: GaiaState,
    *entries: Json,
    sheets: Sequence[Link] = (),
    rare: bool = False,
    begun: Begun[GaiaState] | None = None,
) -> Offer | None:
    """None if refused. Pickers show one that would get a warning too, since the table is the truth."""
    found = state.rules.book.offer(begun or state, *entries, sheets=sheets, rare=rare)
    return replace(found, rare=True) if found and range_qic(found.price) > _USUAL_QIC else found


def offer_by(state: GaiaState, way: Way, *entries: Json) -> Offer | None:
    *earlier, last = entries
    return offer(state, *earlier, {**last, **way.fields}, sheets=way.sheets, rare=way.rare, begun=way.begun)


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
