"""The kinds of entry in a Gaia Project log, and how each reads."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from companion.core.correction import Correction
from companion.core.entry import BaseTally, Entry, Index, SeatEntry
from companion.core.messages import Counted, Message, Text
from companion.core.setup import NONE
from companion.core.validation import Invalid, one_of
from companion.core.words import quoted
from companion.games.gaia.base import count_questions
from companion.games.gaia.base.components.figures import Figure
from companion.games.gaia.base.components.phrases import all_of, in_satellites, in_tokens
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.setup import GaiaSetup, check_known
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.ruleset import Ruleset

BuildingId = Annotated[str, one_of(STRUCTURES, Message("structure"))]
Amount = Annotated[int, Field(ge=0, le=99)]


class Move(SeatEntry):
    # Set by `build_game`.
    all_rules: ClassVar[Ruleset]
    # Its fields that hold the id of a component, and that component's table.
    names: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="after")
    def _names_known(self) -> Self:
        for field, table in self.names.items():
            if (name := getattr(self, field)) is not None:
                check_known(self.all_rules, table, name, field)
        return self

    def naming_token(self, move: Text, token: str | None) -> Text:
        return Message("{move} ({token})", move=move, token=self.all_rules.tokens[token].name) if token else move


class PlanetEntry(Move):
    names = {"planet": "planets"}
    planet: str

    @property
    def where(self) -> Text:
        return self.all_rules.planets[self.planet].name


class Start(PlanetEntry):
    kind = sheet = "start"

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} started on {planet}", name=setup.name(self.seat), planet=self.where)


class Booster(Move):
    kind = sheet = "booster"
    names = {"booster": "boosters"}
    # None for one that the log does not name.
    booster: str | None

    def describe(self, setup: GaiaSetup) -> Text:
        if self.booster is None:
            return Message("{name} holds another booster than was logged", name=setup.name(self.seat))
        return Message(
            "{name} took the booster “{booster}”",
            name=setup.name(self.seat),
            booster=self.all_rules.boosters[self.booster].name,
        )


class Round(Entry):
    kind = "round"
    opens_phase = True
    number: Index

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("Round {number} began", number=self.number)


class Founding(PlanetEntry):
    """A mine or a gaiaformer."""

    @property
    def is_carried(self) -> bool:
        """Whether a module's piece took it there. That needs no range, and ends nothing that is due."""
        return False

    @property
    def takes_grants(self) -> bool:
        """Whether it has the better terms that an action or a tile has just given."""
        return not self.is_carried


class Mine(Founding):
    kind = sheet = "mine"

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} built a mine on {planet}", name=setup.name(self.seat), planet=self.where)


class Gaiaformer(Founding):
    kind = "gaiaformer"

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} placed a gaiaformer on {planet}", name=setup.name(self.seat), planet=self.where)


class Upgrade(PlanetEntry):
    kind = sheet = "upgrade"
    to: BuildingId

    def describe(self, setup: GaiaSetup) -> Text:
        return Message(
            "{name} upgraded {planet} to {structure}",
            name=setup.name(self.seat),
            planet=self.where,
            structure=STRUCTURES[self.to].one,
        )


class Swap(PlanetEntry):
    kind = sheet = "swap"

    def describe(self, setup: GaiaSetup) -> Text:
        return Message(
            "{name} swapped the institute with the mine on {planet}", name=setup.name(self.seat), planet=self.where
        )


class StructureCorrection(PlanetEntry):
    kind = sheet = "place"
    settles = True
    building: BuildingId | None

    def describe(self, setup: GaiaSetup) -> Text:
        if self.building:
            return Message(
                "{name} has {structure} on {planet} (a correction)",
                name=setup.name(self.seat),
                structure=STRUCTURES[self.building].one,
                planet=self.where,
            )
        return Message("{name} has nothing on {planet} (a correction)", name=setup.name(self.seat), planet=self.where)


class SpaceStation(Move):
    kind = "space-station"

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} placed a space station", name=setup.name(self.seat))


class Research(Move):
    kind = sheet = "research"
    names = {"track": "tracks"}
    track: str
    # A step that an earlier tile or level brought, and that was not logged then.
    late: bool | None = None
    # A step that is paid for, even though a free one is due.
    bought: bool | None = None

    def describe(self, setup: GaiaSetup) -> Text:
        return Message(
            "{name} advanced in {track}", name=setup.name(self.seat), track=self.all_rules.tracks[self.track].name
        )


class Tech(Move):
    kind = sheet = "tech"
    names = {"tile": "tech_tiles", "covers": "standard_tiles"}
    tile: str
    covers: str | None = None

    def describe(self, setup: GaiaSetup) -> Text:
        name, tile = setup.name(self.seat), self.all_rules.tech_tiles[self.tile].name
        if not self.covers:
            return Message("{name} took the tile “{tile}”", name=name, tile=tile)
        covered = self.all_rules.tech_tiles[self.covers].name
        return Message("{name} took the tile “{tile}”, covering “{covered}”", name=name, tile=tile, covered=covered)


class Federation(Move):
    kind = sheet = "federation"
    names = {"token": "tokens"}
    token: str
    satellites: Amount | None = None
    structures: Amount | None = None

    def satellites_placed(self, state: GaiaState) -> int:
        return self.satellites or 0

    def describe(self, setup: GaiaSetup) -> Text:
        token, pieces = (
            self.all_rules.tokens[self.token].name,
            all_of(
                Counted("{count} structure", "{count} structures", count=self.structures) if self.structures else None,
                in_satellites(self.satellites) if self.satellites else None,
            ),
        )
        if pieces:
            return Message(
                "{name} took a federation token ({token}) with {pieces}",
                name=setup.name(self.seat),
                token=token,
                pieces=pieces,
            )
        return Message("{name} took a federation token ({token})", name=setup.name(self.seat), token=token)


class ActionEntry(Move):
    sheet = "actions"
    names = {"action": "actions"}
    action: str

    @model_validator(mode="after")
    def _of_this_kind(self) -> Self:
        if self.all_rules.actions[self.action].kind != self.kind:
            raise Invalid(
                Message("There is no action {value} of this kind.", value=quoted(self.action)), "unknown-id", "action"
            )
        return self

    def describe(self, setup: GaiaSetup) -> Text:
        action = setup.rules.actions.get(self.action) or self.all_rules.actions[self.action]
        return Message("{name} used an action: {action}", name=setup.name(self.seat), action=action.name)


class ScoringAction(ActionEntry):
    kind = "action"
    names = {"action": "actions", "token": "tokens"}
    token: str | None = None

    def describe(self, setup: GaiaSetup) -> Text:
        return self.naming_token(super().describe(setup), self.token)


def with_or_without_stone(move: Text, brainstone: bool | None) -> Text:
    if brainstone is None:
        return move
    if brainstone:
        return Message("{move}, with the brainstone", move=move)
    return Message("{move}, keeping the brainstone", move=move)


class Use(ActionEntry):
    kind = "use"
    leads_in = True
    brainstone: bool | None = None

    def describe(self, setup: GaiaSetup) -> Text:
        return with_or_without_stone(super().describe(setup), self.brainstone)

    def sheet_of_its_move(self) -> tuple[str, dict[str, str]] | None:
        return ("granted", {"action": self.action}) if self.all_rules.actions[self.action].grant else None


class Done(Move):
    kind = "done"

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} took no more of what was due", name=setup.name(self.seat))


class IncomeOrder(Move):
    kind = "income-order"
    # An index into `Player.income_orders`, where 0 leaves the most power.
    order: Amount

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} took the income's power in another order", name=setup.name(self.seat))


class Charge(Move):
    kind = sheet = "charge"
    power: Amount
    token_first: bool | None = None

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} charged {power} from a neighbour", name=setup.name(self.seat), power=self.power)


_POWER_MOVES: Mapping[str, Callable[[str, int], Text]] = {
    "charge": lambda name, n: Message("{name} charged {power} power", name=name, power=n),
    "spend": lambda name, n: Message("{name} spent {power} power", name=name, power=n),
    "burn": lambda name, n: Message("{name} burned {power} power", name=name, power=n),
    "gain": lambda name, n: Message("{name} gained {tokens} in bowl I", name=name, tokens=in_tokens(n)),
    "discard": lambda name, n: Message("{name} discarded {tokens} from the bowls", name=name, tokens=in_tokens(n)),
    "gaia": lambda name, n: Message("{name} moved {tokens} to the Gaia area", name=name, tokens=in_tokens(n)),
    "knowledge": lambda name, n: Message(
        "{name} moved {tokens} from bowl III to the Gaia area for knowledge", name=name, tokens=in_tokens(n)
    ),
    "tech": lambda name, n: Message(
        "{name} gave up {tokens} from the Gaia area for a tech tile", name=name, tokens=in_tokens(n)
    ),
}


class Power(Move):
    kind = sheet = "power"
    leads_in = True
    move: Annotated[str, one_of(_POWER_MOVES, Message("power move"))]
    amount: Annotated[int, Field(ge=1, le=99)]
    bowl: Annotated[int, Field(ge=1, le=3)] | None = None
    brainstone: bool | None = None

    def describe(self, setup: GaiaSetup) -> Text:
        move = _POWER_MOVES[self.move](setup.name(self.seat), self.amount)
        return with_or_without_stone(move, self.brainstone or None)


class Pass(Move):
    kind = sheet = "pass"
    leaves_phase = True
    names = {"booster": "boosters"}
    booster: str | None = None

    def describe(self, setup: GaiaSetup) -> Text:
        if self.booster:
            return Message(
                "{name} passed and took the booster “{booster}”",
                name=setup.name(self.seat),
                booster=self.all_rules.boosters[self.booster].name,
            )
        return Message("{name} passed", name=setup.name(self.seat))


def _check_level(track: Text, value: object) -> None:
    if type(value) is not int or not 0 <= value <= TOP_LEVEL:
        raise Invalid(
            Message(
                "The level in {track} must be a whole number from 0 to {top_level}, not {value}.",
                track=track,
                top_level=TOP_LEVEL,
                value=quoted(value),
            ),
            "wrong-value",
        )


def _check_count(all_rules: Ruleset, name: str, value: object) -> None:
    if name == "research":
        if not isinstance(value, dict):
            raise Invalid(
                Message("“research” must give levels by track, not {value}.", value=quoted(value)), "wrong-value"
            )
        for track, level in value.items():
            check_known(all_rules, "tracks", track)
            _check_level(all_rules.tracks[track].name, level)
        return
    if name == "tiles":
        if not isinstance(value, list) or not all(isinstance(tile, str) for tile in value):
            raise Invalid(
                Message("“tiles” must be a list of tech tiles, not {value}.", value=quoted(value)), "wrong-value"
            )
        for tile in value:
            check_known(all_rules, "tech_tiles", tile)
        if len(set(value)) < len(value):
            raise Invalid(Message("“tiles” names a tile twice, and a player has each once."), "wrong-value")
        return
    check_known(all_rules, "figures", name)
    # A module can change a figure's range. That depends on the setup, so the rule checks it instead.
    if type(value) is not int or not all_rules.is_amended("figures", name):
        check_figure(name, all_rules.figures[name], value)


def check_figure(name: str, figure: Figure, value: object) -> None:
    if figure.switch and not isinstance(value, bool):
        raise Invalid(
            Message("{field} must be true or false, not {value}.", field=quoted(name), value=quoted(value)),
            "wrong-value",
        )
    if not figure.switch and (type(value) is not int or not figure.low <= value <= figure.high):
        raise Invalid(
            Message(
                "“{figure}” must be a whole number from {low} to {high}, not {value}.",
                figure=figure.name,
                low=figure.low,
                high=figure.high,
                value=quoted(value),
            ),
            "wrong-value",
        )


class Tally(BaseTally):
    all_rules: ClassVar[Ruleset]
    counts: dict[str, Any]
    # Set when a corrected setup needs more figures than this final count gave: those that it was asked for.
    asked: Annotated[tuple[str, ...], Field(max_length=99)] | None = None

    @model_validator(mode="after")
    def _figures_known(self) -> Self:
        for name, value in self.counts.items():
            _check_count(self.all_rules, name, value)
        for name in self.asked or ():
            check_known(self.all_rules, "tracks" if name in self.all_rules.tracks else "figures", name)
        return self

    def carried_over(self, correction: Correction) -> Self:
        carried = super().carried_over(correction)
        if not self.final or self.asked is not None or self.seat >= len(correction.was.players):
            return carried
        asked = count_questions.asked(correction.was, self.seat)
        enough = set(count_questions.asked(correction.now, carried.seat)) <= set(asked)
        return carried if enough else carried.model_copy(update={"asked": tuple(asked)})

    def _figures(self) -> list[Text]:
        def shown(value: int) -> Text | int:
            return (Message("yes") if value else Message("no")) if isinstance(value, bool) else value

        all_rules = self.all_rules
        named = [(all_rules.tracks[track].name, level) for track, level in self.counts.get("research", {}).items()]
        named += [
            (all_rules.figures[name].name, shown(value))
            for name, value in self.counts.items()
            if name in all_rules.figures
        ]
        if "tiles" in self.counts:
            tiles = (Message("“{tile}”", tile=all_rules.tech_tiles[tile].name) for tile in self.counts["tiles"])
            named.append((Message("Tiles"), all_of(*tiles) or NONE))
        return [Message("{figure} {value}", figure=name, value=value) for name, value in named]

    def describe(self, setup: GaiaSetup) -> Text:
        name = setup.name(self.seat)
        if not self.final and ("board-mines" in self.counts or {"vp", "tiles"} <= self.counts.keys()):
            if "vp" in self.counts:
                return Message("{name}'s board was read, with the marker on {vp}", name=name, vp=self.counts["vp"])
            return Message("{name}'s board was read", name=name)
        what = (
            Message("{name}'s final count", name=name)
            if self.final
            else Message("{name}'s figures were corrected", name=name)
        )
        figures = self._figures()
        return Message("{what}: {figures:semicolons}", what=what, figures=figures) if figures else what
