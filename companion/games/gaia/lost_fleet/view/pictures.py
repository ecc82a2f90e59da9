"""What lies on the wrecks, as pictures."""

from companion.core.kit import Choice, Json, Link, Message, Text
from companion.games.gaia.base.view.faces import Pictured, Shelf, pictured, tile_face
from companion.games.gaia.lost_fleet.components.actions import WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.setup import FleetLayout
from companion.games.gaia.ruleset import Ruleset


def artifact(rules: Ruleset, name: str, to: Json | list[Json] | Link | None = None, detail: Text = "") -> Pictured:
    return Pictured(tile_face(rules, ARTIFACTS[name], "artifact"), Choice(ARTIFACTS[name].name, to, detail))


def laid_out(rules: Ruleset, drawn: FleetLayout) -> list[Shelf]:
    def on_wrecks(table: str, lying: dict[str, str]) -> list[Pictured]:
        return [pictured(rules, table, name, place=WRECKS[wreck]) for wreck, name in lying.items()]

    return [
        Shelf(Message("Gold tokens, on the ships"), on_wrecks("tokens", drawn.tokens), 4),
        Shelf(Message("Tech tiles, on the ships"), on_wrecks("tech_tiles", drawn.tiles)),
        Shelf(Message("Artifacts, on the Twilight"), [artifact(rules, name) for name in drawn.artifacts], 4),
        Shelf(
            Message("The seventh advanced tile"),
            [pictured(rules, "tech_tiles", drawn.advanced)] if drawn.advanced else [],
        ),
    ]
