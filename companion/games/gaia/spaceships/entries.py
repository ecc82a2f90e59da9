"""The expansion's kinds of entry, and what it adds to a mine."""

from typing import Annotated, Literal

from pydantic import Field

from companion.core.correction import SEATS
from companion.core.entry import Index
from companion.core.messages import Message, Text
from companion.core.validation import one_of
from companion.games.gaia.base.entries import Amount, BuildingId, Founding, Gaiaformer, Mine, Move, PlanetEntry
from companion.games.gaia.base.setup import GaiaSetup
from companion.games.gaia.spaceships.components import REWARDS


class ByShip(Founding):
    by_ship: bool | None = None

    @property
    def is_carried(self) -> bool:
        return bool(self.by_ship)


class MineByShip(Mine, ByShip):
    def describe(self, setup: GaiaSetup) -> Text:
        return (
            Message("{name} built a mine on {planet} by ship", name=setup.name(self.seat), planet=self.where)
            if self.by_ship
            else super().describe(setup)
        )

    def sheet_params(self) -> dict[str, str]:
        return {"how": "ship"} if self.by_ship else super().sheet_params()


class GaiaformerByShip(Gaiaformer, ByShip):
    def describe(self, setup: GaiaSetup) -> Text:
        return (
            Message("{name} placed a gaiaformer on {planet} by ship", name=setup.name(self.seat), planet=self.where)
            if self.by_ship
            else super().describe(setup)
        )


class Deliver(PlanetEntry):
    kind = sheet = "deliver"
    refers_to = {"owner": SEATS}
    rewards: Annotated[tuple[Annotated[str, one_of(REWARDS, Message("reward"))], ...], Field(max_length=4)]
    wild: bool | None = None
    owner: Index | None = None
    building: BuildingId | None = None

    def describe(self, setup: GaiaSetup) -> Text:
        return (
            Message("{name} delivered to {planet} with a wild token", name=setup.name(self.seat), planet=self.where)
            if self.wild
            else Message("{name} delivered to {planet}", name=setup.name(self.seat), planet=self.where)
        )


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

    def describe(self, setup: GaiaSetup) -> Text:
        if self.planet:
            planet = self.all_rules.planets[self.planet].name
            if self.take == "charge":
                return Message(
                    "{name} charged {power} for the delivery to {planet}",
                    name=setup.name(self.seat),
                    power=self.power,
                    planet=planet,
                )
            if self.take == "token":
                return Message(
                    "{name} took a power token for the delivery to {planet}", name=setup.name(self.seat), planet=planet
                )
            return Message(
                "{name} took nothing for the delivery to {planet}", name=setup.name(self.seat), planet=planet
            )
        if self.take == "charge":
            return Message("{name} charged {power} for a delivery", name=setup.name(self.seat), power=self.power)
        if self.take == "token":
            return Message("{name} took a power token for a delivery", name=setup.name(self.seat))
        return Message("{name} took nothing for a delivery", name=setup.name(self.seat))
