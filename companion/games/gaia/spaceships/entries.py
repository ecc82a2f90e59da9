"""The expansion's kinds of entry, and what it adds to a mine."""

from typing import Annotated, Literal

from pydantic import Field

from companion.core.correction import SEATS
from companion.core.entry import Index
from companion.core.validation import one_of
from companion.games.gaia.base.entries import Amount, BuildingId, Gaiaformer, Mine, Move, PlanetEntry
from companion.games.gaia.base.setup import GaiaSetup
from companion.games.gaia.spaceships.components import REWARDS


class MineByShip(Mine):
    by_ship: bool | None = None

    def deed(self, setup: GaiaSetup) -> str:
        return f"built a mine on {self.where} by ship" if self.by_ship else super().deed(setup)

    def sheet_params(self) -> dict[str, str]:
        return {"how": "ship"} if self.by_ship else super().sheet_params()


class GaiaformerByShip(Gaiaformer):
    by_ship: bool | None = None

    def deed(self, setup: GaiaSetup) -> str:
        return f"placed a gaiaformer on {self.where} by ship" if self.by_ship else super().deed(setup)


class Deliver(PlanetEntry):
    kind = sheet = "deliver"
    refers_to = {"owner": SEATS}
    rewards: Annotated[tuple[Annotated[str, one_of(REWARDS, "reward")], ...], Field(max_length=4)]
    wild: bool | None = None
    owner: Index | None = None
    building: BuildingId | None = None

    def deed(self, setup: GaiaSetup) -> str:
        return f"delivered to {self.where} with a wild token" if self.wild else f"delivered to {self.where}"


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

    def deed(self, setup: GaiaSetup) -> str:
        took = {"charge": f"charged {self.power}", "token": "took a power token", "nothing": "took nothing"}[self.take]
        return (
            f"{took} for the delivery to {self.box.planets[self.planet].name}"
            if self.planet
            else f"{took} for a delivery"
        )
