"""The expansion's kinds of entry, and what it adds to a mine."""

from companion.core.words import quoted
from companion.games.gaia.base.entries import Mine, Move, PlanetEntry
from companion.games.gaia.base.setup import GaiaSetup
from companion.games.gaia.lost_fleet.components.actions import WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.setup import ArtifactId, WreckId


class Explore(Move):
    kind = "explore"
    sheet = "actions"
    wreck: WreckId

    def deed(self, setup: GaiaSetup) -> str:
        return f"explored the {WRECKS[self.wreck]}"


class TakeArtifact(Move):
    kind = sheet = "artifact"
    names = {"token": "tokens"}
    artifact: ArtifactId
    token: str | None = None

    def deed(self, setup: GaiaSetup) -> str:
        token = f" ({self.box.tokens[self.token].name})" if self.token else ""
        return f"took the artifact {quoted(ARTIFACTS[self.artifact].name)}{token}"


class Ring(PlanetEntry):
    kind = sheet = "ring"

    def deed(self, setup: GaiaSetup) -> str:
        return f"put a ring on {self.where}"


class OreForToken(Move):
    kind = "ore-for-token"
    sheet = "power"

    def deed(self, setup: GaiaSetup) -> str:
        return "bought a token for bowl III"


class MineByEclipse(Mine):
    eclipse: bool | None = None

    def deed(self, setup: GaiaSetup) -> str:
        return f"built a mine on {self.where} with the Eclipse" if self.eclipse else super().deed(setup)
