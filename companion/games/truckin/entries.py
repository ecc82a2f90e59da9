"""The kinds of entry in a Space Truckin' log, and how each reads."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Self, TypeVar

from pydantic import Field

from companion.core.correction import SEATS, Correction
from companion.core.entry import BaseTally, Entry, Index, SeatEntry
from companion.core.validation import Model, Name, one_of
from companion.core.words import isolated, listing, plural
from companion.games.truckin.components import DIE_SIDES, MOST_SOLD, STAGES
from companion.games.truckin.setup import (
    LONGEST_ROUTE,
    MOST_CHIPS,
    MOST_DRAWS,
    MOST_ROUNDS,
    MOST_ROUTES,
    Card,
    Cargo,
    Hand,
    Length,
    TruckinSetup,
    route_between,
)

L = TypeVar("L")


def cargo_words(cargo: Mapping[str, int]) -> str:
    return listing(f"{count} {isolated(colour)}" for colour, count in cargo.items() if count) or "nothing"


class DrawStage(SeatEntry):
    kind = "stage"
    opens_phase = True
    stage: Annotated[str, one_of(STAGES, "stage")]

    def deed(self, setup: TruckinSetup) -> str:
        return f"drew the {STAGES[self.stage].name} stage"


class Draw(SeatEntry):
    kind = "draw"
    secret = implied = True
    card: Card

    def deed(self, setup: TruckinSetup) -> str:
        return "drew a card"


class Discard(SeatEntry):
    kind = "discard"
    secret = True
    cards: Hand
    # The app picked them, since the table had moved on.
    at_random: bool = False

    def deed(self, setup: TruckinSetup) -> str:
        return f"discarded {plural(sum(self.cards.values()), 'card')}{' at random' if self.at_random else ''}"


class Demand(SeatEntry):
    kind = "demand"
    refers_to = {"planet": "planets"}
    planet: Index
    colour: Name

    def deed(self, setup: TruckinSetup) -> str:
        return f"put demand for {isolated(self.colour)} on {setup.planet_name(self.planet)}"


class NamesRoute(Entry):
    refers_to = {"route": "routes"}
    route: Index | None = None

    def carried_over(self, correction: Correction) -> Self:
        # A route that was opened in play is not in the setup. Its number follows its planets.
        carried, route = super().carried_over(correction), self.route
        if route is None or route < len(correction.was.routes) or not (ends := correction.was.ends(route)):
            return carried
        return carried.model_copy(update={"route": route_between(*(correction.index("planets", end) for end in ends))})


class RouteEntry(NamesRoute, SeatEntry):
    route: Index


class Control(RouteEntry):
    kind = "control"

    def deed(self, setup: TruckinSetup) -> str:
        return f"took control of {setup.route_name(self.route)}"


class Move(RouteEntry):
    kind = "move"

    def deed(self, setup: TruckinSetup) -> str:
        return f"flew the route {setup.route_name(self.route)}"


class Protect(RouteEntry):
    kind = "protect"

    def deed(self, setup: TruckinSetup) -> str:
        return f"mined {setup.route_name(self.route)}"


class Attack(RouteEntry):
    kind = "attack"

    def deed(self, setup: TruckinSetup) -> str:
        return f"sent the attack ship to {setup.route_name(self.route)}"


class CargoEntry(SeatEntry):
    cargo: Cargo

    def carried_over(self, correction: Correction) -> Self:
        # None of a colour is no reason to fall with that colour.
        kept = {colour: count for colour, count in self.cargo.items() if count or colour in correction.now.colours}
        carried = super().carried_over(correction)
        return carried if kept == self.cargo else carried.model_copy(update={"cargo": kept})


class Load(CargoEntry):
    kind = sheet = "load"

    def deed(self, setup: TruckinSetup) -> str:
        return f"loaded {cargo_words(self.cargo)}"


class Sell(CargoEntry):
    kind = sheet = "sell"

    def deed(self, setup: TruckinSetup) -> str:
        return f"sold {cargo_words(self.cargo)}"


class Roll(SeatEntry):
    kind = "roll"
    die: Annotated[int, Field(ge=1, le=DIE_SIDES)]

    def deed(self, setup: TruckinSetup) -> str:
        return f"rolled a {self.die}"


class Clear(SeatEntry):
    kind = "clear"

    def deed(self, setup: TruckinSetup) -> str:
        return "took the attack ship off the map"


class Done(SeatEntry):
    kind = "done"
    leaves_phase = True

    def deed(self, setup: TruckinSetup) -> str:
        return "is done with this stage"


class NewRules(NamesRoute):
    """What the table plays by from here on. A field that is left out stays as it is."""

    kind = sheet = "rules"
    # 0 is no limit.
    rounds: Annotated[int, Field(ge=0, le=MOST_ROUNDS)] | None = None
    draws: Annotated[int, Field(ge=1, le=MOST_DRAWS)] | None = None
    cheap_fuel: bool | None = None
    cards: bool | None = None
    # Of `route`; 0 closes it.
    length: Annotated[int, Field(ge=0, le=LONGEST_ROUTE)] | None = None

    def sheet_params(self) -> dict[str, str]:
        if self.route is not None:
            return {"route": str(self.route)}
        return {"figures": "1"} if self.cards is None else {}

    def describe(self, setup: TruckinSetup) -> str:
        parts = []
        if self.rounds is not None:
            parts.append(f"the last round is round {self.rounds}" if self.rounds else "no last round")
        if self.draws:
            parts.append(f"{plural(self.draws, 'card')} a draw")
        if self.cheap_fuel is not None:
            parts.append("cheap fuel" if self.cheap_fuel else "no cheap fuel")
        if self.cards is not None:
            parts.append("cards on the phones" if self.cards else "paper cards")
        if self.route is not None:
            parts.append(
                f"{setup.route_name(self.route)} {f'has length {self.length}' if self.length else 'is closed'}"
            )
        return f"From now on: {'; '.join(parts) or 'no change'}"


class TakeHand(SeatEntry):
    kind = "take-hand"

    def deed(self, setup: TruckinSetup) -> str:
        return "took their hand from the paper cards"


NOBODY = -1
ATTACK_SHIP_WORDS = {"away": "no attack ship", "there": "attacked but open", "blocking": "blocked"}


class Adjust(NamesRoute, SeatEntry):
    """A correction of the board, for a table whose own pieces show something else."""

    kind = sheet = "adjust"
    settles = True
    refers_to = {"freighter": "planets", "planet": "planets", "route": "routes", "owner": SEATS}
    freighter: Index | None = None
    hold: Cargo = {}
    planet: Index | None = None
    cargo: Cargo = {}
    demand: Cargo = {}
    chips: Annotated[int, Field(ge=0, le=MOST_CHIPS)] | None = None
    owner: Annotated[int, Field(ge=NOBODY)] | None = None
    mined: bool | None = None
    attack_ship: Annotated[str, one_of(ATTACK_SHIP_WORDS, "place for the attack ship")] | None = None

    def sheet_params(self) -> dict[str, str]:
        if self.route is not None:
            return {"route": str(self.route)}
        if self.planet is not None:
            return {"planet": str(self.planet)}
        return {"freighter": "1"} if self.chips is None else {"supply": "1"}

    def _route_words(self, setup: TruckinSetup) -> list[str]:
        words = []
        if self.owner is not None:
            words.append("free" if self.owner == NOBODY else f"controlled by {setup.name(self.owner)}")
        if self.mined is not None:
            words.append("mined" if self.mined else "no mines")
        return words + ([ATTACK_SHIP_WORDS[self.attack_ship]] if self.attack_ship else [])

    def carried_over(self, correction: Correction) -> Self:
        # Its seat matters only to a freighter, so a correction of the rest outlives that player.
        if self.freighter is None and not self.hold and correction.find(SEATS, self.seat) is None:
            staying = next((seat for seat, now in enumerate(correction.moved[SEATS]) if now is not None), self.seat)
            return NamesRoute.carried_over(self.model_copy(update={"seat": staying}), correction)
        return super().carried_over(correction)

    def describe(self, setup: TruckinSetup) -> str:
        where, whose = setup.planet_name(self.planet or 0), f"{setup.name(self.seat)}'s"
        parts = [f"{whose} freighter at {setup.planet_name(self.freighter)}"] if self.freighter is not None else []
        for name, counts in (
            (f"{whose} hold", self.hold),
            (f"cargo on {where}", self.cargo),
            (f"demand on {where}", self.demand),
        ):
            if counts:
                parts.append(
                    f"{name}: {listing(f'{isolated(colour)} set to {count}' for colour, count in counts.items())}"
                )
        parts += [f"{plural(self.chips, 'chip')} in supply"] if self.chips is not None else []
        if self.route is not None and (words := self._route_words(setup)):
            parts.append(f"{setup.route_name(self.route)} {', '.join(words)}")
        return f"The board was corrected: {'; '.join(parts) or 'no change'}"


SaleLine = tuple[Annotated[int, Field(ge=0, le=MOST_CHIPS)], Annotated[int, Field(ge=0, le=MOST_SOLD)]]


class Counts(Model):
    routes: Annotated[tuple[Length, ...], Field(max_length=MOST_ROUTES)] | None = None
    sales: Annotated[tuple[SaleLine, ...], Field(max_length=MOST_CHIPS)] | None = None

    def words(self, like: "Counts") -> list[str]:
        """Each line of the lists that `like` has too."""
        routes = [f"a route of {length}" for length in self.routes or () if like.routes is not None]
        return routes + [
            f"a sale of {demand} × {cargo}" for demand, cargo in self.sales or () if like.sales is not None
        ]


def difference(was: Iterable[L], now: Iterable[L]) -> tuple[list[L], list[L]]:
    """The lines that were taken out of a list, and those that were put in."""
    old, new = Counter(was), Counter(now)
    return list((old - new).elements()), list((new - old).elements())


class Tally(BaseTally):
    counts: Counts
    # The lists as the player saw them. With these, only what they changed is changed.
    was: Counts | None = None

    def describe(self, setup: TruckinSetup) -> str:
        name, counts = setup.name(self.seat), self.counts
        if not self.was:
            lists = (("route", counts.routes), ("sale", counts.sales))
            counted = listing(plural(len(lines), noun) for noun, lines in lists if lines is not None)
            return f"{name}'s count: {counted}" if counted else f"{name}'s count was confirmed"
        removed, added = map(listing, difference(self.was.words(counts), counts.words(counts)))
        if removed and added:
            return f"{name}'s points were corrected: removed {removed}; added {added}"
        if removed:
            return f"{name}'s points were corrected: removed {removed}"
        return f"{name}'s points were corrected: added {added}" if added else f"{name}'s count was confirmed"
