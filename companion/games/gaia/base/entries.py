"""The kinds of entry in a Gaia Project log, and how each reads."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from companion.core.correction import Correction
from companion.core.entry import BaseTally, Entry, Index, SeatEntry
from companion.core.validation import Invalid, one_of
from companion.core.words import listing, plural, quoted, with_article
from companion.games.gaia.base import count_questions
from companion.games.gaia.base.components.figures import Figure
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.setup import GaiaSetup, check_known
from companion.games.gaia.ruleset import Ruleset

BuildingId = Annotated[str, one_of(STRUCTURES, "structure")]
Amount = Annotated[int, Field(ge=0, le=99)]


class Move(SeatEntry):
    # Every module that there is, on or off.
    box: ClassVar[Ruleset]
    # Its fields that hold the id of a component, and that component's table.
    names: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="after")
    def _names_known(self) -> Self:
        for field, table in self.names.items():
            if (name := getattr(self, field)) is not None:
                check_known(self.box, table, name, field)
        return self


class PlanetEntry(Move):
    names = {"planet": "planets"}
    planet: str

    @property
    def where(self) -> str:
        return self.box.planets[self.planet].name


class Start(PlanetEntry):
    kind = sheet = "start"

    def deed(self, setup: GaiaSetup) -> str:
        return f"started on {self.where}"


class Booster(Move):
    kind = sheet = "booster"
    names = {"booster": "boosters"}
    # None for one that the log does not name.
    booster: str | None

    def deed(self, setup: GaiaSetup) -> str:
        if self.booster is None:
            return "holds another booster than was logged"
        return f"took the booster {quoted(self.box.boosters[self.booster].name)}"


class Round(Entry):
    kind = "round"
    opens_phase = True
    number: Index

    def describe(self, setup: GaiaSetup) -> str:
        return f"Round {self.number} began"


class Mine(PlanetEntry):
    kind = sheet = "mine"

    def deed(self, setup: GaiaSetup) -> str:
        return f"built a mine on {self.where}"


class Gaiaformer(PlanetEntry):
    kind = "gaiaformer"

    def deed(self, setup: GaiaSetup) -> str:
        return f"placed a gaiaformer on {self.where}"


class Upgrade(PlanetEntry):
    kind = sheet = "upgrade"
    to: BuildingId

    def deed(self, setup: GaiaSetup) -> str:
        return f"upgraded {self.where} to {with_article(STRUCTURES[self.to].name)}"


class Swap(PlanetEntry):
    kind = sheet = "swap"

    def deed(self, setup: GaiaSetup) -> str:
        return f"swapped the institute with the mine on {self.where}"


class Place(PlanetEntry):
    kind = sheet = "place"
    settles = True
    building: BuildingId | None

    def deed(self, setup: GaiaSetup) -> str:
        what = with_article(STRUCTURES[self.building].name) if self.building else "nothing"
        return f"has {what} on {self.where} (a correction)"


class SpaceStation(Move):
    kind = "space-station"

    def deed(self, setup: GaiaSetup) -> str:
        return "placed a space station"


class Research(Move):
    kind = sheet = "research"
    names = {"track": "tracks"}
    track: str
    # A step that an earlier tile or level brought, and that was not logged then.
    late: bool | None = None

    def deed(self, setup: GaiaSetup) -> str:
        return f"advanced in {self.box.tracks[self.track].name}"


class Tech(Move):
    kind = sheet = "tech"
    names = {"tile": "tech_tiles", "covers": "standard_tiles"}
    tile: str
    covers: str | None = None

    def deed(self, setup: GaiaSetup) -> str:
        covering = f", covering {quoted(self.box.tech_tiles[self.covers].name)}" if self.covers else ""
        return f"took the tile {quoted(self.box.tech_tiles[self.tile].name)}{covering}"


class Federation(Move):
    kind = sheet = "federation"
    names = {"token": "tokens"}
    token: str
    satellites: Amount | None = None
    structures: Amount | None = None

    def satellites_placed(self, state: Any) -> int:
        return self.satellites or 0

    def deed(self, setup: GaiaSetup) -> str:
        counts = (("structure", self.structures), ("satellite", self.satellites))
        joined = listing(plural(count, noun) for noun, count in counts if count)
        return f"took a federation token ({self.box.tokens[self.token].name}){joined and f' with {joined}'}"


class ActionEntry(Move):
    sheet = "actions"
    names = {"action": "actions"}
    action: str

    @model_validator(mode="after")
    def _of_this_kind(self) -> Self:
        if self.box.actions[self.action].kind != self.kind:
            raise Invalid(f"There is no action {quoted(self.action)} of this kind.", "unknown-id", "action")
        return self

    def named(self, setup: GaiaSetup) -> str:
        return (setup.rules.actions.get(self.action) or self.box.actions[self.action]).name


class ScoringAction(ActionEntry):
    kind = "action"
    names = {"action": "actions", "token": "tokens"}
    token: str | None = None

    def deed(self, setup: GaiaSetup) -> str:
        token = f" ({self.box.tokens[self.token].name})" if self.token else ""
        return f"used an action: {self.named(setup)}{token}"


class Use(ActionEntry):
    kind = "use"
    brainstone: bool | None = None

    def deed(self, setup: GaiaSetup) -> str:
        stone = {None: "", True: ", with the brainstone", False: ", keeping the brainstone"}[self.brainstone]
        return f"used an action: {self.named(setup)}{stone}"


class IncomeOrder(Move):
    kind = "income-order"
    # Among the outcomes that the income's power can have, from the one with the most power.
    order: Amount

    def deed(self, setup: GaiaSetup) -> str:
        return "took the income's power in another order"


class Charge(Move):
    kind = sheet = "charge"
    power: Amount
    token_first: bool | None = None

    def deed(self, setup: GaiaSetup) -> str:
        return f"charged {self.power} from a neighbour"


_POWER_MOVES = {
    "charge": "charged {} power",
    "spend": "spent {} power",
    "burn": "burned {} power",
    "gain": "gained {} in bowl I",
    "discard": "discarded {} from the bowls",
    "gaia": "moved {} to the Gaia area",
    "knowledge": "moved {} from bowl III to the Gaia area for knowledge",
    "tech": "gave up {} from the Gaia area for a tech tile",
}


class Power(Move):
    kind = sheet = "power"
    move: Annotated[str, one_of(_POWER_MOVES, "power move")]
    amount: Annotated[int, Field(ge=1, le=99)]
    bowl: Annotated[int, Field(ge=1, le=3)] | None = None
    brainstone: bool | None = None

    def deed(self, setup: GaiaSetup) -> str:
        what = self.amount if self.move in ("charge", "spend", "burn") else plural(self.amount, "token")
        return _POWER_MOVES[self.move].format(what) + (", with the brainstone" if self.brainstone else "")


class Pass(Move):
    kind = sheet = "pass"
    leaves_phase = True
    names = {"booster": "boosters"}
    booster: str | None = None

    def deed(self, setup: GaiaSetup) -> str:
        return (
            f"passed and took the booster {quoted(self.box.boosters[self.booster].name)}" if self.booster else "passed"
        )


def _check_level(track: str, value: object) -> None:
    if type(value) is not int or not 0 <= value <= TOP_LEVEL:
        raise Invalid(
            f"The level in {track} must be a whole number from 0 to {TOP_LEVEL}, not {quoted(value)}.", "wrong-value"
        )


def _check_count(box: Ruleset, name: str, value: object) -> None:
    if name == "research":
        if not isinstance(value, dict):
            raise Invalid(f"“research” must give levels by track, not {quoted(value)}.", "wrong-value")
        for track, level in value.items():
            check_known(box, "tracks", track)
            _check_level(box.tracks[track].name, level)
        return
    if name == "tiles":
        if not isinstance(value, list) or not all(isinstance(tile, str) for tile in value):
            raise Invalid(f"“tiles” must be a list of tech tiles, not {quoted(value)}.", "wrong-value")
        for tile in value:
            check_known(box, "tech_tiles", tile)
        if len(set(value)) < len(value):
            raise Invalid("“tiles” names a tile twice, and a player has each once.", "wrong-value")
        return
    check_known(box, "figures", name)
    # An amended figure's range is the table's, and so the rule's to check.
    if type(value) is not int or not box.is_amended("figures", name):
        check_figure(name, box.figures[name], value)


def check_figure(name: str, figure: Figure, value: object) -> None:
    if figure.switch and not isinstance(value, bool):
        raise Invalid(f"{quoted(name)} must be true or false, not {quoted(value)}.", "wrong-value")
    if not figure.switch and (type(value) is not int or not figure.low <= value <= figure.high):
        raise Invalid(
            f"{quoted(figure.name)} must be a whole number from {figure.low} to {figure.high}, not {quoted(value)}.",
            "wrong-value",
        )


class Tally(BaseTally):
    box: ClassVar[Ruleset]
    counts: dict[str, Any]
    # What a final count asked for, if the setup has since been corrected to need more.
    asked: Annotated[tuple[str, ...], Field(max_length=99)] | None = None

    @model_validator(mode="after")
    def _figures_known(self) -> Self:
        for name, value in self.counts.items():
            _check_count(self.box, name, value)
        for name in self.asked or ():
            check_known(self.box, "tracks" if name in self.box.tracks else "figures", name)
        return self

    def carried_over(self, correction: Correction) -> Self:
        carried = super().carried_over(correction)
        if not self.final or self.asked is not None or self.seat >= len(correction.was.players):
            return carried
        asked = count_questions.asked(correction.was, self.seat)
        enough = set(count_questions.asked(correction.now, carried.seat)) <= set(asked)
        return carried if enough else carried.model_copy(update={"asked": tuple(asked)})

    def describe(self, setup: GaiaSetup) -> str:
        named = [(self.box.tracks[track].name, level) for track, level in self.counts.get("research", {}).items()]
        named += [
            (self.box.figures[name].name, value) for name, value in self.counts.items() if name in self.box.figures
        ]
        if not self.final and ("board-mines" in self.counts or {"vp", "tiles"} <= self.counts.keys()):
            marker = f", with the marker on {self.counts['vp']}" if "vp" in self.counts else ""
            return f"{setup.name(self.seat)}'s board was read{marker}"
        if "tiles" in self.counts:
            named.append(
                ("Tiles", listing(quoted(self.box.tech_tiles[tile].name) for tile in self.counts["tiles"]) or "none")
            )
        shown = {"True": "yes", "False": "no"}
        figures = "; ".join(f"{name} {shown.get(str(value), value)}" for name, value in named)
        what = "final count" if self.final else "figures were corrected"
        return f"{setup.name(self.seat)}'s {what}{figures and f': {figures}'}"
