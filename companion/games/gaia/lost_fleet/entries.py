"""The expansion's kinds of entry, and what it adds to a mine."""

from companion.core.kit import Message
from companion.games.gaia.base.entries import Mine, Move, PlanetEntry, Rescoring
from companion.games.gaia.base.setup import GaiaSetup
from companion.games.gaia.lost_fleet.components.actions import WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.setup import ArtifactId, WreckId


class Explore(Move):
    kind = "explore"
    sheet = "actions"
    wreck: WreckId

    def wording(self, setup: GaiaSetup) -> Message:
        return Message("{name} explored the {wreck}", wreck=WRECKS[self.wreck])


class TakeArtifact(Rescoring):
    kind = sheet = "artifact"
    names = {"token": "tokens"}
    artifact: ArtifactId

    def wording(self, setup: GaiaSetup) -> Message:
        return Message("{name} took the artifact “{artifact}”", artifact=ARTIFACTS[self.artifact].name)


class Ring(PlanetEntry):
    kind = sheet = "ring"
    sentence = Message("{name} put a ring on {planet}")


class OreForToken(Move):
    kind = "ore-for-token"
    sheet = "power"
    sentence = Message("{name} bought a token for bowl III")


class MineByEclipse(Mine):
    eclipse: bool | None = None

    @property
    def takes_grants(self) -> bool:
        return super().takes_grants and not self.eclipse

    def sheet_of_its_move(self) -> tuple[str, dict[str, str]] | None:
        return ("eclipse", {}) if self.eclipse else super().sheet_of_its_move()

    def remarks(self) -> list[Message]:
        return [Message("with the Eclipse")] if self.eclipse else super().remarks()
