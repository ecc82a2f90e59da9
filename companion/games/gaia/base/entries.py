"""The kinds of entry in a Gaia Project log, and how each reads."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from companion.core.kit import Counted, Entry, Index, Invalid, Message, SeatEntry, Text, joined, one_of, quoted
from companion.games.gaia.base.components.phrases import all_of, in_satellites, in_tokens
from companion.games.gaia.base.components.structures import STRUCTURES, a_structure
from companion.games.gaia.base.setup import GaiaSetup, KnowsRules, check_known
from companion.games.gaia.base.state import GaiaState

BuildingId = Annotated[str, one_of(STRUCTURES, Message("structure"))]
Amount = Annotated[int, Field(ge=0, le=99)]


class Move(SeatEntry, KnowsRules):
    # Its fields that hold the id of a component, and that component's table.
    names: ClassVar[Mapping[str, str]] = {}
    # What the log says of it. `describe` fills in the player's name, and those of the components.
    sentence: ClassVar[Message]

    def _named(self) -> Iterator[tuple[str, str, str]]:
        given = vars(self)
        return ((field, table, given[field]) for field, table in self.names.items() if given[field] is not None)

    @model_validator(mode="after")
    def _names_known(self) -> Self:
        for field, table, name in self._named():
            check_known(self.all_rules, table, name, field)
        return self

    def wording(self, setup: GaiaSetup) -> Message:
        """For an entry that has several sentences, or parameters of its own."""
        return self.sentence

    def remarks(self) -> list[Message]:
        """What stands after its sentence, such as "with the brainstone"."""
        return []

    def describe(self, setup: GaiaSetup) -> Text:
        known = {field: self.all_rules.rows(table)[name].name for field, table, name in self._named()}
        known["name"] = setup.name(self.seat)
        return joined("commas", *(one.filled(**known | one.params) for one in (self.wording(setup), *self.remarks())))


class PlanetEntry(Move):
    names = {"planet": "planets"}
    planet: str


class Start(PlanetEntry):
    kind = sheet = "start"
    sentence = Message("{name} started on {planet}")


class Booster(Move):
    kind = sheet = "booster"
    sentence = Message("{name} took the booster “{booster}”")
    names = {"booster": "boosters"}
    # None for one that the log does not name.
    booster: str | None

    def wording(self, setup: GaiaSetup) -> Message:
        return self.sentence if self.booster else Message("{name} holds another booster than was logged")


class Round(Entry):
    kind = "round"
    opens_phase = True
    number: Index

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("Round {number} began", number=self.number)


class MarkersPlaced(Entry):
    """It gives no figure, so it cannot overwrite a count, however late it arrives."""

    kind = "markers"
    accepted_after_finish = settles = True

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("The score markers were put in place")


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
    sentence = Message("{name} built a mine on {planet}")

    def sheet_params(self) -> dict[str, str]:
        return {"how": "lost"} if self.all_rules.planets[self.planet].lost else {}


class Gaiaformer(Founding):
    kind = sheet = "gaiaformer"
    sentence = Message("{name} placed a gaiaformer on {planet}")


class Upgrade(PlanetEntry):
    kind = sheet = "upgrade"
    to: BuildingId

    def wording(self, setup: GaiaSetup) -> Message:
        return Message("{name} upgraded {planet} to {structure}", structure=STRUCTURES[self.to].one)


class Swap(PlanetEntry):
    kind = sheet = "swap"
    sentence = Message("{name} swapped the institute with the mine on {planet}")


class StructureCorrection(PlanetEntry):
    kind = sheet = "place"
    settles = True
    building: BuildingId | None

    def wording(self, setup: GaiaSetup) -> Message:
        return Message("{name} has {structure} on {planet} (a correction)", structure=a_structure(self.building))


class SpaceStation(Move):
    kind = "space-station"
    sentence = Message("{name} placed a space station")


class Research(Move):
    kind = sheet = "research"
    sentence = Message("{name} advanced in {track}")
    names = {"track": "tracks"}
    track: str
    # A step that an earlier tile or level brought, and that was not logged then.
    late: bool | None = None
    # A step that is paid for, even though a free one is due.
    bought: bool | None = None


class Tech(Move):
    kind = sheet = "tech"
    sentence = Message("{name} took the tile “{tile}”")
    names = {"tile": "tech_tiles", "covers": "standard_tiles"}
    tile: str
    covers: str | None = None

    def remarks(self) -> list[Message]:
        return [Message("covering “{covers}”")] if self.covers else []


class Federation(Move):
    kind = sheet = "federation"
    sentence = Message("{name} took a federation token ({token})")
    names = {"token": "tokens"}
    token: str
    satellites: Amount | None = None
    structures: Amount | None = None

    def satellites_placed(self, state: GaiaState) -> int:
        return self.satellites or 0

    def remarks(self) -> list[Message]:
        pieces = all_of(
            Counted("{count} structure", "{count} structures", count=self.structures) if self.structures else None,
            in_satellites(self.satellites) if self.satellites else None,
        )
        return [Message("with {pieces}", pieces=pieces)] if pieces else []


class ActionEntry(Move):
    sheet = "actions"
    names = {"action": "actions"}
    action: str

    @model_validator(mode="after")
    def _of_this_kind(self) -> Self:
        if self.all_rules.actions[self.action].kind != self.kind:
            why = Message("There is no action {value} of this kind.", value=quoted(self.action))
            raise Invalid(why, "unknown-id", "action")
        return self

    def wording(self, setup: GaiaSetup) -> Message:
        action = setup.rules.actions.get(self.action) or self.all_rules.actions[self.action]
        return Message("{name} used an action: {action}", action=action.name)


class Rescoring(Move):
    """A move that can score a federation token again."""

    token: str | None = None

    def remarks(self) -> list[Message]:
        return [Message("for {token}")] if self.token else []


class ScoringAction(Rescoring, ActionEntry):
    kind = "action"
    names = {"action": "actions", "token": "tokens"}


def about_the_stone(brainstone: bool | None) -> list[Message]:
    if brainstone is None:
        return []
    return [Message("with the brainstone") if brainstone else Message("keeping the brainstone")]


class Use(ActionEntry):
    kind = "use"
    leads_in = True
    brainstone: bool | None = None

    def remarks(self) -> list[Message]:
        return about_the_stone(self.brainstone)

    def sheet_of_its_move(self) -> tuple[str, dict[str, str]] | None:
        return ("granted", {"action": self.action}) if self.all_rules.actions[self.action].grant else None


class Done(Move):
    kind = "done"
    sentence = Message("{name} took no more of what was due")


class IncomeOrder(Move):
    kind = "income-order"
    sentence = Message("{name} took the income's power in another order")
    # An index into `Player.income_orders`, where 0 leaves the most power.
    order: Amount


class Charge(Move):
    kind = sheet = "charge"
    power: Amount
    token_first: bool | None = None

    def describe(self, setup: GaiaSetup) -> Text:
        """It names no planet, and so is not among the moves made there."""
        return Message("{name} charged {power} from a neighbour", name=setup.name(self.seat), power=self.power)


_POWER_MOVES = {
    "charge": Message("{name} charged {power} power"),
    "spend": Message("{name} spent {power} power"),
    "burn": Message("{name} burned {power} power"),
    "gain": Message("{name} gained {tokens} in bowl I"),
    "discard": Message("{name} discarded {tokens} from the bowls"),
    "gaia": Message("{name} moved {tokens} to the Gaia area"),
    "knowledge": Message("{name} moved {tokens} from bowl III to the Gaia area for knowledge"),
    "tech": Message("{name} gave up {tokens} from the Gaia area for a tech tile"),
}


class Power(Move):
    kind = sheet = "power"
    leads_in = True
    move: Annotated[str, one_of(_POWER_MOVES, Message("power move"))]
    amount: Annotated[int, Field(ge=1, le=99)]
    bowl: Annotated[int, Field(ge=1, le=3)] | None = None
    brainstone: bool | None = None

    def wording(self, setup: GaiaSetup) -> Message:
        return _POWER_MOVES[self.move].filled(power=self.amount, tokens=in_tokens(self.amount))

    def remarks(self) -> list[Message]:
        return about_the_stone(self.brainstone or None)


class Pass(Move):
    kind = sheet = "pass"
    leaves_phase = True
    names = {"booster": "boosters"}
    booster: str | None = None

    def wording(self, setup: GaiaSetup) -> Message:
        return Message("{name} passed and took the booster “{booster}”") if self.booster else Message("{name} passed")
