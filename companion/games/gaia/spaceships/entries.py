"""The expansion's kinds of entry, and what it adds to a mine."""

from typing import Annotated, Literal

from pydantic import Field

from companion.core.kit import SEATS, Index, Message, one_of
from companion.games.gaia.base.entries import Amount, BuildingId, Founding, Gaiaformer, Mine, Move, PlanetEntry
from companion.games.gaia.base.setup import GaiaSetup
from companion.games.gaia.spaceships.components import REWARDS


class ByShip(Founding):
    by_ship: bool | None = None

    @property
    def is_carried(self) -> bool:
        return bool(self.by_ship)

    def remarks(self) -> list[Message]:
        return [Message("by ship")] if self.by_ship else []


class MineByShip(Mine, ByShip):
    def sheet_params(self) -> dict[str, str]:
        return {"how": "ship"} if self.by_ship else super().sheet_params()


class GaiaformerByShip(Gaiaformer, ByShip):
    def sheet_params(self) -> dict[str, str]:
        return {"how": "ship"} if self.by_ship else {}


class Deliver(PlanetEntry):
    kind = sheet = "deliver"
    sentence = Message("{name} delivered to {planet}")
    refers_to = {"owner": SEATS}
    rewards: Annotated[tuple[Annotated[str, one_of(REWARDS, Message("reward"))], ...], Field(max_length=4)]
    wild: bool | None = None
    owner: Index | None = None
    building: BuildingId | None = None

    def remarks(self) -> list[Message]:
        return [Message("with a wild token")] if self.wild else []


_ANSWERS = {
    "charge": Message("{name} charged {power} for a delivery"),
    "token": Message("{name} took a power token for a delivery"),
    "nothing": Message("{name} took nothing for a delivery"),
}


class Receive(Move):
    kind = sheet = "receive"
    # The count waits for it.
    settles = True
    refers_to = {"sender": SEATS}
    names = {"planet": "planets"}
    take: Literal["charge", "token", "nothing"]
    power: Amount | None = None
    planet: str | None = None
    sender: Index | None = None

    def wording(self, setup: GaiaSetup) -> Message:
        return _ANSWERS[self.take].filled(power=self.power)

    def remarks(self) -> list[Message]:
        return [Message("on {planet}")] if self.planet else []
