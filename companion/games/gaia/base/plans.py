"""A whole move: an action, what it brings, and the conversions that pay for both. All of it is one tap."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from companion.core.kit import Choice, Json, Link, Message, Offer, Outcome, SeatEntry, Text, joined, link
from companion.core.offers import E
from companion.games.gaia.base import slots, sources
from companion.games.gaia.base.components.figures import BOWL_FIGURES, RESOURCES
from companion.games.gaia.base.components.prices import amounts_in_words
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.state import GaiaState, Player

# The warnings that say a move cannot be paid.
SHORTAGES = frozenset({"cannot-pay", "too-little-power", "too-few-tokens"})
_MOST_OTHERS = 3

# What a tap on a button logs or opens.
Destination = Json | list[Json] | Link | None


class Exchange(NamedTuple):
    """One step of a payment. `pay` is a resource, or "burn"."""

    pay: str
    paid: int
    got: Mapping[str, int]

    @property
    def words(self) -> Text:
        if self.pay == "burn":
            return Message("burn {count}", count=self.paid)
        return Message("{paid} → {got}", paid=amounts_in_words({self.pay: self.paid}), got=amounts_in_words(self.got))


class Payment(NamedTuple):
    """What goes ahead of a move so that the stock can pay for it, or else what the stock lacks."""

    exchanges: tuple[Exchange, ...] = ()
    entries: tuple[Json, ...] = ()
    missing: Mapping[str, int] = {}

    @property
    def burned(self) -> int:
        return sum(exchange.paid for exchange in self.exchanges if exchange.pay == "burn")

    @property
    def words(self) -> Text:
        if self.missing:
            return Message("short of {goods}", goods=amounts_in_words(self.missing))
        return joined("commas", *(exchange.words for exchange in self.exchanges))


AS_IT_IS = (Payment(),)
# The ways to pay for an offer, the one that gives up least first. There is always one.
Payer = Callable[[Offer], Sequence[Payment]]


def _holdings(state: GaiaState, player: Player) -> dict[str, int]:
    bowls = BOWL_FIGURES if state.setup.options.track_bowls else {}
    goods = RESOURCES if state.setup.keeps_stocks else ()
    tokens = player.shown_bowls.tokens
    return {name: figure(player, name) for name in goods} | {name: tokens[place] for name, place in bowls.items()}


@dataclass(kw_only=True)
class Plan(Offer[E]):
    """An offer whose entries begin with its payment. Its price is that of the action and the move."""

    payment: Payment
    unpaid: Offer[E] = field(repr=False, compare=False)
    alternatives: Sequence[Payment] = field(repr=False, compare=False)
    state: GaiaState = field(repr=False, compare=False)

    @property
    def action(self) -> str:
        """The action that brings the move; empty if it needs none."""
        return next((sent["action"] for sent in self.unpaid.entries[:-1] if "action" in sent), "")

    @property
    def can_pay(self) -> bool:
        return self.warnings.isdisjoint(SHORTAGES)

    @property
    def others(self) -> list["Plan[E]"]:
        """The same move, paid in other ways."""
        return [_paid_by(self.state, self.unpaid, [payment]) for payment in self.alternatives[:_MOST_OTHERS]]

    @property
    def ways_to_pay(self) -> Link:
        """The sheet that shows this payment and the others, at a table that keeps stocks."""
        return link("pay", move=json.dumps(self.unpaid.entries, separators=(",", ":")))

    @cached_property
    def _played(self) -> tuple[GaiaState, Outcome]:
        out = Outcome()
        return self.state.rules.book.after(self.state, *self.entries, out=out), out

    @cached_property
    def outcome(self) -> Outcome:
        return self._played[1]

    @cached_property
    def change(self) -> Mapping[str, int]:
        """By figure, what it does to the stock and the bowls, as far as the app keeps them."""
        assert isinstance(self.move, SeatEntry)
        was, now = (_holdings(state, state.players[self.move.seat]) for state in (self.state, self._played[0]))
        return {name: now[name] - was[name] for name in now if now[name] != was[name]}

    @property
    def wasted(self) -> Mapping[str, int]:
        """What a limit would cut off its gains."""
        return {line.resource: -line.amount for line in self.outcome.resources if line.source is sources.WASTED}

    @property
    def remarks(self) -> Text:
        """Its payment and its waste in words."""
        wasted = amounts_in_words(self.wasted) if self.state.setup.keeps_stocks else ""
        return joined("commas", self.payment.words, wasted and Message("wastes {goods}", goods=wasted))


def _paid_by(state: GaiaState, offer: Offer[E], payments: Sequence[Payment]) -> Plan[E]:
    payment, warnings = payments[0], offer.warnings
    if payment.missing:
        warnings |= {"cannot-pay"}
    elif payment.entries:
        warnings -= SHORTAGES
    entries = payment.entries + offer.entries
    return Plan(
        entries=entries,
        move=offer.move,
        price=offer.price,
        warnings=warnings,
        sheets=offer.sheets,
        trial=partial(state.rules.book.outcome, state, *entries),
        payment=payment,
        unpaid=offer,
        alternatives=payments[1:],
        state=state,
    )


def planner(state: GaiaState, seat: int) -> Callable[[Offer[E]], Plan[E]]:
    """For many offers of one seat. Moves of one price are paid alike, so it works that out once."""
    payer = slots.PAYER.first(state.rules, state, seat)

    def planned(offer: Offer[E]) -> Plan[E]:
        if isinstance(offer, Plan):
            return offer
        return _paid_by(state, offer, payer(offer) if payer and offer.price else AS_IT_IS)

    return planned


def plans(state: GaiaState, offers: Iterable[Offer[E] | None]) -> list[Plan[E]]:
    """For offers of one seat."""
    if not (some := [offer for offer in offers if offer]):
        return []
    assert isinstance(some[0].move, SeatEntry)
    planned: Callable[[Offer[E]], Plan[E]] = planner(state, some[0].move.seat)
    return list(map(planned, some))


def plan(state: GaiaState, offer: Offer[E] | None) -> Plan[E] | None:
    return plans(state, [offer])[0] if offer else None


def paying(state: GaiaState, offer: Offer | None) -> Destination:
    """For a button with no room to show a payment: the move if the stock pays as it is, or else the ways to pay."""
    if not (offer and offer.price):
        return offer.to if offer else None
    [whole] = plans(state, [offer])
    return whole.ways_to_pay if whole.payment.exchanges or whole.payment.missing else whole.to


def pay_otherwise(moves: Iterable[tuple[Text, Plan | None]]) -> list[Choice]:
    """For each move that takes a conversion, the link to its other ways to pay."""
    return [
        Choice(name, plan.ways_to_pay, plan.payment.words) for name, plan in moves if plan and plan.payment.exchanges
    ]


def paid_once(state: GaiaState, entries: list[Json]) -> list[Json]:
    """With a price that has been paid go the conversions for it, unless the rest of the move needs them."""
    meant = entries
    for without in slots.PAID_ONCE.functions(state.rules):
        meant = without(state, meant)
    if meant == entries:
        return entries
    *ahead, move = meant
    bare = [*(sent for sent in ahead if sent["kind"] != "convert" and sent.get("move") != "burn"), move]
    begun = state.rules.book.begin(state, *bare)
    return bare if begun and begun.warnings.isdisjoint(SHORTAGES) else meant
