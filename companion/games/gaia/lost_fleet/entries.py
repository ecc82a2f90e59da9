"""The expansion's kinds of entry, and what it adds to a mine."""

from companion.core.messages import Message, Text
from companion.games.gaia.base.entries import Mine, Move, PlanetEntry
from companion.games.gaia.base.setup import GaiaSetup
from companion.games.gaia.lost_fleet.components.actions import WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.setup import ArtifactId, WreckId


class Explore(Move):
    kind = "explore"
    sheet = "actions"
    wreck: WreckId

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} explored the {wreck}", name=setup.name(self.seat), wreck=WRECKS[self.wreck])


class TakeArtifact(Move):
    kind = sheet = "artifact"
    names = {"token": "tokens"}
    artifact: ArtifactId
    token: str | None = None

    def describe(self, setup: GaiaSetup) -> Text:
        move = Message(
            "{name} took the artifact “{artifact}”", name=setup.name(self.seat), artifact=ARTIFACTS[self.artifact].name
        )
        return self.naming_token(move, self.token)


class Ring(PlanetEntry):
    kind = sheet = "ring"

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} put a ring on {planet}", name=setup.name(self.seat), planet=self.where)


class OreForToken(Move):
    kind = "ore-for-token"
    sheet = "power"

    def describe(self, setup: GaiaSetup) -> Text:
        return Message("{name} bought a token for bowl III", name=setup.name(self.seat))


class MineByEclipse(Mine):
    eclipse: bool | None = None

    @property
    def takes_grants(self) -> bool:
        return super().takes_grants and not self.eclipse

    def describe(self, setup: GaiaSetup) -> Text:
        return (
            Message("{name} built a mine on {planet} with the Eclipse", name=setup.name(self.seat), planet=self.where)
            if self.eclipse
            else super().describe(setup)
        )
