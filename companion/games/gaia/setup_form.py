"""The setup page's fields."""

from random import Random

from companion.core.refusal import Json, Refusal
from companion.core.setup_form import SetupForm, Values, flags, flatten, number
from companion.core.words import isolated
from companion.games.gaia.components import tiles
from companion.games.gaia.components.factions import FACTIONS
from companion.games.gaia.components.planets import SECTORS
from companion.games.gaia.components.tracks import TRACKS
from companion.games.gaia.draw import draw_faction, draw_tiles
from companion.games.gaia.setup import MAX_BID

_DRAWN = ("round_tiles", "final_tiles", "layout")
_OPTIONS = ("score_sheet", "trade_only", "wild_tokens", "free_delivery_charge", "passing_order", "track_bowls")
_MOST_BOOSTERS = 4 + tiles.EXTRA_BOOSTERS


def _chosen(values: Values, prefix: str, count: int) -> list[str]:
    return [value for index in range(count) if (value := values.get(f"{prefix}.{index}"))]


def _boosters(values: Values, players: int) -> list[str]:
    chosen, needed = _chosen(values, "layout.boosters", _MOST_BOOSTERS), players + tiles.EXTRA_BOOSTERS
    if 0 < len(chosen) < needed:
        raise Refusal(f"This many players need {needed} boosters. Add to them, or draw again.", field="layout")
    # Once they lie on the table, only the players know which one goes back into the box.
    if len(chosen) > needed and "corrections" in values:
        raise Refusal(f"This many players have {needed} boosters. Set those out of play to None.", field="layout")
    return chosen[:needed]


class GaiaSetupForm(SetupForm):
    def blank(self) -> Values:
        return {"spaceships": "on"}

    def act(self, values: Values, action: str, rng: Random) -> Values:
        rows = self.names(values)
        values = dict(values)
        if action == "draw-factions":
            factions: list[str] = []
            for row in rows:
                factions.append(draw_faction(rng, factions))
                values[f"players.{row}.faction"] = factions[-1]
            return values
        kept = {key: value for key, value in values.items() if not key.startswith(_DRAWN)}
        return kept | flatten(draw_tiles(rng, len(rows), bool(values.get("spaceships"))))

    def to_setup(self, values: Values, rng: Random) -> Json:
        spaceships = bool(values.get("spaceships"))
        setup: Json = {"spaceships": spaceships, "players": self._players(values)}
        setup["final_tiles"] = _chosen(values, "final_tiles", 2)
        if len(setup["final_tiles"]) < 2:
            raise Refusal("Choose both final tiles, or let the app draw them.", field="final_tiles")
        if round_tiles := _chosen(values, "round_tiles", tiles.ROUNDS):
            if len(round_tiles) < tiles.ROUNDS:
                raise Refusal("Choose all six round tiles, or none.", field="round_tiles")
            setup["round_tiles"] = round_tiles
        if sectors := [sector for sector in SECTORS if values.get(f"sector.{sector}")]:
            setup["sectors"] = sectors
        tracks = tiles.in_box(TRACKS, spaceships)
        layout = {
            "boosters": _boosters(values, len(setup["players"])),
            "tech": {track: tile for track in tracks if (tile := values.get(f"layout.tech.{track}"))},
            "advanced": {track: tile for track in tracks if (tile := values.get(f"layout.advanced.{track}"))},
            "token": values.get("layout.token"),
        }
        if any(layout.values()):
            setup["layout"] = {name: part for name, part in layout.items() if part}
        return setup | {"options": flags(values, *_OPTIONS)}

    def _players(self, values: Values) -> list[Json]:
        players, names = [], self.names(values)
        for row in range(self.most_players):
            faction = values.get(f"players.{row}.faction")
            if row not in names:
                if faction:
                    raise Refusal("Name this player, or clear their faction.", field=f"players.{row}.name")
                continue
            if not faction:
                raise Refusal(f"Choose a faction for {isolated(names[row])}.", field=f"players.{row}.faction")
            bid = number(values, f"players.{row}.bid", f"The bid of {isolated(names[row])}", 0, MAX_BID, default=0)
            players.append({"name": names[row], "faction": faction} | ({"bid": bid} if bid else {}))
        return players

    def from_setup(self, setup: Json) -> Values:
        return flatten(setup) | {f"sector.{sector}": "on" for sector in setup.get("sectors") or ()}

    def rematch(self, values: Values) -> Values:
        return super().rematch(values) | {"spaceships": values.get("spaceships", "")}

    def context(self, values: Values) -> Json:
        def options(table: dict[str, tiles.C]) -> list[tuple[str, str]]:
            return [(name, tiles.marked(row)) for name, row in table.items()]

        standard = {name: tile for name, tile in tiles.STANDARD_TILES.items() if name != tiles.STARTING_TILE}
        under = [values.get(f"layout.tech.{track}") for track in TRACKS]
        free_row = tiles.in_box(standard, bool(values.get("spaceships")))
        return {
            "factions": [(name, f"{faction.name} ({faction.home})") for name, faction in FACTIONS.items()],
            "round_tiles": options(tiles.ROUND_TILES),
            "final_tiles": options(tiles.FINAL_TILES),
            "boosters": options(tiles.BOOSTERS),
            "standard": options(standard),
            "advanced": options(tiles.ADVANCED_TILES),
            "tokens": options(tiles.SUPPLY_TOKENS),
            "tracks": TRACKS,
            "sectors": list(SECTORS),
            "most_boosters": _MOST_BOOSTERS,
            "free_row": [tile.name for name, tile in free_row.items() if name not in under] if any(under) else [],
        }
