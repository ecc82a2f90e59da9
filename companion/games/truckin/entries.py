"""The kinds of entry in a Space Truckin' log, and how each reads."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self, TypeVar

from pydantic import Field

from companion.core.kit import (
    SEATS,
    BaseTally,
    Correction,
    Counted,
    Entry,
    Index,
    Message,
    Model,
    Name,
    SeatEntry,
    Text,
    joined,
    one_of,
)
from companion.games.truckin.components import (
    DIE_SIDES,
    LEVELS,
    MOST_SOLD,
    STAGES,
    card_count,
    cargo_words,
    colour_name,
)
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
    Level,
    TruckinSetup,
    route_between,
)

L = TypeVar("L")
_NO_CHANGE = Message("no change")


class _Told(SeatEntry):
    sentence: ClassVar[Message]

    def describe(self, setup: TruckinSetup) -> Text:
        return self.sentence.filled(name=setup.name(self.seat))


class DrawStage(SeatEntry):
    kind = "stage"
    opens_phase = True
    stage: Annotated[str, one_of(STAGES, Message("stage"))]

    def describe(self, setup: TruckinSetup) -> Text:
        return Message("{name} drew the {stage} stage", name=setup.name(self.seat), stage=STAGES[self.stage].name)


class Draw(_Told):
    kind = "draw"
    secret = implied = True
    card: Card
    sentence = Message("{name} drew a card")


class Discard(SeatEntry):
    kind = "discard"
    secret = True
    cards: Hand
    # The app picked them, since the table had moved on.
    at_random: bool = False

    def describe(self, setup: TruckinSetup) -> Text:
        name, cards = setup.name(self.seat), card_count(sum(self.cards.values()))
        if self.at_random:
            return Message("{name} discarded {cards} at random", name=name, cards=cards)
        return Message("{name} discarded {cards}", name=name, cards=cards)


class Demand(SeatEntry):
    kind = "demand"
    refers_to = {"planet": "planets"}
    planet: Index
    colour: Name

    def describe(self, setup: TruckinSetup) -> Text:
        name, colour, planet = setup.name(self.seat), colour_name(self.colour), setup.planet_name(self.planet)
        return Message("{name} put demand for {colour} on {planet}", name=name, colour=colour, planet=planet)


class NamesRoute(Entry):
    refers_to = {"route": "routes"}
    route: Index | None = None

    def carried_over(self, correction: Correction) -> Self:
        # A route that was opened in play is not in the setup. Its number follows its planets.
        carried, route = super().carried_over(correction), self.route
        if route is None or route < len(correction.was.routes) or not (ends := correction.was.ends(route)):
            return carried
        return carried.model_copy(update={"route": route_between(*(correction.index("planets", end) for end in ends))})


class RouteEntry(NamesRoute, _Told):
    route: Index

    def describe(self, setup: TruckinSetup) -> Text:
        return self.sentence.filled(name=setup.name(self.seat), route=setup.route_name(self.route))


class Control(RouteEntry):
    kind = "control"
    in_turn = True
    sentence = Message("{name} took control of {route}")


class Move(RouteEntry):
    kind = "move"
    in_turn = True
    sentence = Message("{name} flew the route {route}")
    # One tap can fly and sell. Changing or dropping only its flight would carry the sale to another planet.
    leads_in = True
    dispensable = False

    def sheet_of_its_move(self) -> tuple[str, dict[str, str]]:
        return "moves", {}


class Protect(RouteEntry):
    kind = "protect"
    in_turn = True
    sentence = Message("{name} mined {route}")


class Attack(RouteEntry):
    kind = "attack"
    sentence = Message("{name} sent the attack ship to {route}")


class CargoEntry(_Told):
    cargo: Cargo

    def describe(self, setup: TruckinSetup) -> Text:
        return self.sentence.filled(name=setup.name(self.seat), cargo=cargo_words(self.cargo))

    def carried_over(self, correction: Correction) -> Self:
        # None of a colour is no reason to fall with that colour.
        kept = {colour: count for colour, count in self.cargo.items() if count or colour in correction.now.colours}
        carried = super().carried_over(correction)
        return carried if kept == self.cargo else carried.model_copy(update={"cargo": kept})


class Load(CargoEntry):
    kind = sheet = "load"
    sentence = Message("{name} loaded {cargo}")


class Sell(CargoEntry):
    kind = sheet = "sell"
    sentence = Message("{name} sold {cargo}")


class Roll(SeatEntry):
    kind = "roll"
    die: Annotated[int, Field(ge=1, le=DIE_SIDES)]

    def describe(self, setup: TruckinSetup) -> Text:
        return Message("{name} rolled a {die}", name=setup.name(self.seat), die=self.die)


class Clear(_Told):
    kind = "clear"
    sentence = Message("{name} took the attack ship off the map")


class Done(_Told):
    kind = "done"
    leaves_phase = True
    sentence = Message("{name} is done with this stage")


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

    def _changes(self, setup: TruckinSetup) -> Iterator[Text]:
        if self.rounds is not None:
            yield Message("the last round is round {n}", n=self.rounds) if self.rounds else Message("no last round")
        if self.draws:
            yield Message("{cards} a draw", cards=card_count(self.draws))
        if self.cheap_fuel is not None:
            yield Message("cheap fuel") if self.cheap_fuel else Message("no cheap fuel")
        if self.cards is not None:
            yield Message("cards on the phones") if self.cards else Message("paper cards")
        if self.route is not None and self.length:
            yield Message("{route} has length {length}", route=setup.route_name(self.route), length=self.length)
        elif self.route is not None:
            yield Message("{route} is closed", route=setup.route_name(self.route))

    def describe(self, setup: TruckinSetup) -> Text:
        return Message("From now on: {changes:semicolons}", changes=list(self._changes(setup)) or [_NO_CHANGE])


class TakeHand(_Told):
    kind = "take-hand"
    sentence = Message("{name} took their hand from the paper cards")


class TakeOver(SeatEntry):
    """From here on a computer of this level plays the seat; without one, a person does."""

    kind = "bot"
    sheet = "rules"
    bot: Level | None = None

    def sheet_params(self) -> dict[str, str]:
        return {"computers": "1"}

    def describe(self, setup: TruckinSetup) -> Text:
        if self.bot:
            return Message("A computer ({level}) plays for {name}", level=LEVELS[self.bot], name=setup.name(self.seat))
        return Message("A person plays for {name}", name=setup.name(self.seat))


NOBODY = -1
ATTACK_SHIP_WORDS = {
    "away": Message("no attack ship"),
    "there": Message("attacked but open"),
    "blocking": Message("blocked"),
}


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
    attack_ship: Annotated[str, one_of(ATTACK_SHIP_WORDS, Message("place for the attack ship"))] | None = None

    def sheet_params(self) -> dict[str, str]:
        if self.route is not None:
            return {"route": str(self.route)}
        if self.planet is not None:
            return {"planet": str(self.planet)}
        return {"freighter": "1"} if self.chips is None else {"supply": "1"}

    def carried_over(self, correction: Correction) -> Self:
        # Its seat matters only to a freighter, so a correction of the rest outlives that player.
        if self.freighter is None and not self.hold and correction.find(SEATS, self.seat) is None:
            staying = next((seat for seat, now in enumerate(correction.moved[SEATS]) if now is not None), self.seat)
            return NamesRoute.carried_over(self.model_copy(update={"seat": staying}), correction)
        return super().carried_over(correction)

    def _route_facts(self, setup: TruckinSetup) -> Iterator[Text]:
        if self.owner == NOBODY:
            yield Message.in_context("a route without an owner", "free")
        elif self.owner is not None:
            yield Message("controlled by {name}", name=setup.name(self.owner))
        if self.mined is not None:
            yield Message("mined") if self.mined else Message("no mines")
        if self.attack_ship:
            yield ATTACK_SHIP_WORDS[self.attack_ship]

    def _changes(self, setup: TruckinSetup) -> Iterator[Text]:
        name, planet = setup.name(self.seat), setup.planet_name(self.planet or 0)
        if self.freighter is not None:
            yield Message("{name}'s freighter at {planet}", name=name, planet=setup.planet_name(self.freighter))
        if self.hold:
            yield Message("{name}'s hold: {counts}", name=name, counts=_set_to(self.hold))
        if self.cargo:
            yield Message("cargo on {planet}: {counts}", planet=planet, counts=_set_to(self.cargo))
        if self.demand:
            yield Message("demand on {planet}: {counts}", planet=planet, counts=_set_to(self.demand))
        if self.chips is not None:
            yield Counted("{count} chip in supply", "{count} chips in supply", count=self.chips)
        if self.route is not None and (facts := list(self._route_facts(setup))):
            yield Message("{route} {facts:commas}", route=setup.route_name(self.route), facts=facts)

    def describe(self, setup: TruckinSetup) -> Text:
        changes = list(self._changes(setup)) or [_NO_CHANGE]
        return Message("The board was corrected: {changes:semicolons}", changes=changes)


def _set_to(cargo: Cargo) -> list[Text]:
    return [Message("{colour} set to {count}", colour=colour_name(colour), count=n) for colour, n in cargo.items()]


SaleLine = tuple[Annotated[int, Field(ge=0, le=MOST_CHIPS)], Annotated[int, Field(ge=0, le=MOST_SOLD)]]


class Counts(Model):
    routes: Annotated[tuple[Length, ...], Field(max_length=MOST_ROUTES)] | None = None
    sales: Annotated[tuple[SaleLine, ...], Field(max_length=MOST_CHIPS)] | None = None

    def lines(self, like: "Counts") -> Iterator[Text]:
        """Of the lists that `like` has too."""
        for length in self.routes or () if like.routes is not None else ():
            yield Message("a route of {length}", length=length)
        for demand, cargo in self.sales or () if like.sales is not None else ():
            yield Message("a sale of {demand} × {cargo}", demand=demand, cargo=cargo)

    @property
    def sizes(self) -> Text:
        routes = None if self.routes is None else Counted("{count} route", "{count} routes", count=len(self.routes))
        sales = None if self.sales is None else Counted("{count} sale", "{count} sales", count=len(self.sales))
        return joined("", routes, sales)


def difference(was: Iterable[L], now: Iterable[L]) -> tuple[list[L], list[L]]:
    """The lines that were taken out of a list, and those that were put in."""
    old, new = Counter(was), Counter(now)
    return list((old - new).elements()), list((new - old).elements())


class Tally(BaseTally):
    counts: Counts
    # The lists as the player saw them. With these, only what they changed is changed.
    was: Counts | None = None

    def describe(self, setup: TruckinSetup) -> Text:
        name, counts = setup.name(self.seat), self.counts
        if not self.was and counts.sizes:
            return Message("{name}'s count: {sizes}", name=name, sizes=counts.sizes)
        removed, added = difference(self.was.lines(counts), counts.lines(counts)) if self.was else ([], [])
        changes = [Message("removed {lines}", lines=removed)] * bool(removed)
        changes += [Message("added {lines}", lines=added)] * bool(added)
        if changes:
            return Message("{name}'s points were corrected: {changes:semicolons}", name=name, changes=changes)
        return Message("{name}'s count was confirmed", name=name)
