"""The kinds of entry in a Gaia Project log, and how each reads."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field

from companion.core.correction import SEATS, Correction
from companion.core.entry import BaseTally, Entry, Index, SeatEntry
from companion.core.validation import one_of
from companion.core.words import listing, plural, quoted, with_article
from companion.games.gaia.components import counting
from companion.games.gaia.components.actions import ACTIONS
from companion.games.gaia.components.figures import FIGURES
from companion.games.gaia.components.planets import PLANETS
from companion.games.gaia.components.structures import HIGHEST_POWER_VALUE, STRUCTURES
from companion.games.gaia.components.tiles import BOOSTERS, FEDERATION_TOKENS, TECH_TILES
from companion.games.gaia.components.tracks import REWARDS, TOP_LEVEL, TRACKS
from companion.games.gaia.setup import BoosterId, GaiaSetup, StandardId, TrackId

PlanetId = Annotated[str, one_of(PLANETS, "planet")]
BuildingId = Annotated[str, one_of(STRUCTURES, "structure")]
TokenId = Annotated[str, one_of(FEDERATION_TOKENS, "federation token")]
Amount = Annotated[int, Field(ge=0, le=99)]
Charged = Annotated[int, Field(ge=0, le=HIGHEST_POWER_VALUE)]


def _actions(kind: str) -> AfterValidator:
    return one_of([name for name, action in ACTIONS.items() if action.kind == kind], "action")


class PlanetEntry(SeatEntry):
    planet: PlanetId

    @property
    def where(self) -> str:
        return PLANETS[self.planet].name


class Start(PlanetEntry):
    kind = sheet = "start"

    def deed(self, setup: GaiaSetup) -> str:
        return f"started on {self.where}"


class Booster(SeatEntry):
    kind = sheet = "booster"
    booster: BoosterId

    def deed(self, setup: GaiaSetup) -> str:
        return f"took the booster {quoted(BOOSTERS[self.booster].name)}"


class Round(Entry):
    kind = "round"
    opens_phase = True
    number: Index

    def describe(self, setup: GaiaSetup) -> str:
        return f"Round {self.number} began"


class Mine(PlanetEntry):
    kind = sheet = "mine"
    by_ship: bool | None = None

    def deed(self, setup: GaiaSetup) -> str:
        return f"built a mine on {self.where}{' by ship' if self.by_ship else ''}"

    def sheet_params(self) -> dict[str, str]:
        return {"how": "ship"} if self.by_ship else {}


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


class SpaceStation(SeatEntry):
    kind = "space-station"

    def deed(self, setup: GaiaSetup) -> str:
        return "placed a space station"


class Research(SeatEntry):
    kind = sheet = "research"
    track: TrackId

    def deed(self, setup: GaiaSetup) -> str:
        return f"advanced in {TRACKS[self.track].name}"


class Tech(SeatEntry):
    kind = sheet = "tech"
    tile: Annotated[str, one_of(TECH_TILES, "tech tile")]
    covers: StandardId | None = None

    def deed(self, setup: GaiaSetup) -> str:
        covering = f", covering {quoted(TECH_TILES[self.covers].name)}" if self.covers else ""
        return f"took the tile {quoted(TECH_TILES[self.tile].name)}{covering}"


class Federation(SeatEntry):
    kind = sheet = "federation"
    token: TokenId
    satellites: Amount | None = None
    structures: Amount | None = None

    def deed(self, setup: GaiaSetup) -> str:
        counts = (("structure", self.structures), ("satellite", self.satellites))
        joined = listing(plural(count, noun) for noun, count in counts if count)
        return f"took a federation token ({FEDERATION_TOKENS[self.token].name}){joined and f' with {joined}'}"


class ScoringAction(SeatEntry):
    kind = "action"
    sheet = "actions"
    action: Annotated[str, _actions("action")]
    token: TokenId | None = None

    def deed(self, setup: GaiaSetup) -> str:
        token = f" ({FEDERATION_TOKENS[self.token].name})" if self.token else ""
        return f"used an action: {ACTIONS[self.action].name}{token}"


class Use(SeatEntry):
    kind = "use"
    sheet = "actions"
    action: Annotated[str, _actions("use")]
    brainstone: bool | None = None

    def deed(self, setup: GaiaSetup) -> str:
        stone = {None: "", True: ", with the brainstone", False: ", keeping the brainstone"}[self.brainstone]
        return f"used an action: {ACTIONS[self.action].name}{stone}"


class IncomeOrder(SeatEntry):
    kind = "income-order"
    # Among the outcomes that the income's power can have, from the one with the most power.
    order: Amount

    def deed(self, setup: GaiaSetup) -> str:
        return "took the income's power in another order"


class Charge(SeatEntry):
    kind = sheet = "charge"
    power: Charged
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


class Power(SeatEntry):
    kind = sheet = "power"
    move: Annotated[str, one_of(_POWER_MOVES, "power move")]
    amount: Annotated[int, Field(ge=1, le=99)]
    bowl: Annotated[int, Field(ge=1, le=3)] | None = None
    brainstone: bool | None = None

    def deed(self, setup: GaiaSetup) -> str:
        what = self.amount if self.move in ("charge", "spend", "burn") else plural(self.amount, "token")
        return _POWER_MOVES[self.move].format(what) + (", with the brainstone" if self.brainstone else "")


class Deliver(PlanetEntry):
    kind = sheet = "deliver"
    refers_to = {"owner": SEATS}
    rewards: Annotated[tuple[Annotated[str, one_of(REWARDS, "reward")], ...], Field(max_length=4)]
    wild: bool | None = None
    owner: Index | None = None
    building: BuildingId | None = None

    def deed(self, setup: GaiaSetup) -> str:
        return f"delivered to {self.where}{' with a wild token' if self.wild else ''}"


class Receive(SeatEntry):
    kind = sheet = "receive"
    # The count waits for it.
    settles = True
    refers_to = {"sender": SEATS}
    take: Literal["charge", "token", "nothing"]
    power: Amount | None = None
    planet: PlanetId | None = None
    sender: Index | None = None

    def deed(self, setup: GaiaSetup) -> str:
        took = {"charge": f"charged {self.power}", "token": "took a power token", "nothing": "took nothing"}
        return (
            f"{took[self.take]} for {f'the delivery to {PLANETS[self.planet].name}' if self.planet else 'a delivery'}"
        )


class Pass(SeatEntry):
    kind = sheet = "pass"
    leaves_phase = True
    booster: BoosterId | None = None

    def deed(self, setup: GaiaSetup) -> str:
        return f"passed and took the booster {quoted(BOOSTERS[self.booster].name)}" if self.booster else "passed"


def _check_number(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {quoted(value)}.")


def _check_counts(counts: dict[str, Any]) -> dict[str, Any]:
    for name, value in counts.items():
        if name == "research":
            if not isinstance(value, dict):
                raise ValueError(f"“research” must give levels by track, not {quoted(value)}.")
            for track, level in value.items():
                if track not in TRACKS:
                    raise ValueError(f"There is no research track {quoted(track)}.")
                _check_number(f"The level in {TRACKS[track].name}", level, 0, TOP_LEVEL)
        elif name not in FIGURES:
            raise ValueError(f"There is no figure {quoted(name)}.")
        elif not FIGURES[name].switch:
            _check_number(quoted(FIGURES[name].name), value, FIGURES[name].low, FIGURES[name].high)
        elif not isinstance(value, bool):
            raise ValueError(f"{quoted(name)} must be true or false, not {quoted(value)}.")
    return counts


class Tally(BaseTally):
    counts: Annotated[dict[str, Any], AfterValidator(_check_counts)]
    # What a final count asked for, if the setup has since been corrected to need more.
    asked: Annotated[tuple[Annotated[str, one_of({*FIGURES, *TRACKS}, "figure")], ...], Field(max_length=99)] | None = (
        None
    )

    def carried_over(self, correction: Correction) -> Self:
        carried = super().carried_over(correction)
        if not self.final or self.asked is not None or self.seat >= len(correction.was.players):
            return carried
        asked = counting.asked(correction.was, self.seat)
        enough = set(counting.asked(correction.now, carried.seat)) <= set(asked)
        return carried if enough else carried.model_copy(update={"asked": tuple(asked)})

    def describe(self, setup: GaiaSetup) -> str:
        named = [(TRACKS[track].name, level) for track, level in self.counts.get("research", {}).items()]
        named += [(FIGURES[name].name, value) for name, value in self.counts.items() if name != "research"]
        shown = {"True": "yes", "False": "no"}
        figures = "; ".join(f"{name} {shown.get(str(value), value)}" for name, value in named)
        what = "final count" if self.final else "figures were corrected"
        return f"{setup.name(self.seat)}'s {what}{figures and f': {figures}'}"
