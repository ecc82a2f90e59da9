"""Dealing the base game's tiles and factions, and those tiles on the setup page."""

from collections.abc import Collection, Iterable
from random import Random

from companion.core.kit import Json, Message, Text, Values, flatten
from companion.games.gaia.base.components.tiles import EXTRA_BOOSTERS, ROUNDS, FinalTile
from companion.games.gaia.base.draft import SEATS, Draft, ModuleForm, Part
from companion.games.gaia.base.view.faces import Band, Face, Glyph, face
from companion.games.gaia.ruleset import Ruleset


def draw_tiles(rng: Random, players: int, rules: Ruleset) -> Json:
    """The `round_tiles`, `final_tiles` and `layout` of a setup."""
    tracks = list(rules.tracks)
    round_tiles = [name for name, tile in rules.round_tiles.items() for _ in range(tile.copies)]
    return {
        "round_tiles": rng.sample(round_tiles, ROUNDS),
        "final_tiles": rng.sample(list(rules.final_tiles), 2),
        "layout": {
            "boosters": rng.sample(list(rules.boosters), players + EXTRA_BOOSTERS),
            "tech": dict(zip(tracks, rng.sample(rules.dealt_standard_tiles, len(tracks)), strict=True)),
            "advanced": dict(zip(tracks, rng.sample(list(rules.advanced_tiles), len(tracks)), strict=True)),
            "token": rng.choice(list(rules.supply_tokens)),
        },
    }


def draw_faction(rng: Random, taken: Collection[str], rules: Ruleset) -> str:
    homes = {rules.factions[name].home for name in taken}
    return rng.choice([name for name, faction in rules.factions.items() if faction.home not in homes])


def numbered(path: str, count: int) -> dict[str, Text]:
    return {f"{path}.{index}": str(index + 1) for index in range(count)}


def faces(rules: Ruleset, table: str, names: Iterable[str]) -> dict[str, Face]:
    return {name: face(rules, table, name) for name in names}


def _final_face(tile: FinalTile) -> Face:
    scoring = Message("At the end, those with the most score 18, 12 and 6 VP")
    return Face("final", tile.name, scoring, (Band("", (Glyph(tile.icon),)),))


class TilesForm(ModuleForm):
    def parts(self, draft: Draft) -> list[Part]:
        def by_track(path: str) -> dict[str, Text]:
            return {f"{path}.{name}": track.name for name, track in rules.tracks.items()}

        rules, boosters = draft.rules, len(draft.rows) + EXTRA_BOOSTERS
        # When a player leaves a running table, only the others know which booster goes back into the box.
        laid = [
            n + 1 for n in range(SEATS + EXTRA_BOOSTERS) if draft.corrects and draft.values.get(f"layout.boosters.{n}")
        ]
        return [
            Part(
                "round_tiles",
                Message("Round tiles"),
                numbered("round_tiles", ROUNDS),
                faces(rules, "round_tiles", rules.round_tiles),
                ROUNDS,
                copies={name: tile.copies for name, tile in rules.round_tiles.items()},
            ),
            Part(
                "final_tiles",
                Message("Final tiles"),
                numbered("final_tiles", 2),
                {name: _final_face(tile) for name, tile in rules.final_tiles.items()},
                2,
                needed=True,
            ),
            Part(
                "boosters",
                Message("Boosters"),
                numbered("layout.boosters", max([boosters, *laid])),
                faces(rules, "boosters", rules.boosters),
                boosters,
            ),
            Part(
                "advanced",
                Message("Advanced tiles, above the tracks"),
                by_track("layout.advanced"),
                faces(rules, "tech_tiles", rules.advanced_tiles),
            ),
            Part(
                "tech",
                Message("Tech tiles, under the tracks"),
                by_track("layout.tech"),
                faces(rules, "tech_tiles", rules.dealt_standard_tiles),
            ),
            Part(
                "token", Message("On Terraforming 5"), {"layout.token": ""}, faces(rules, "tokens", rules.supply_tokens)
            ),
        ]

    def deal(self, draft: Draft, rng: Random) -> Values:
        # Always for four, so that a name more or less changes nothing but the last booster.
        return flatten(draw_tiles(rng, SEATS, draft.rules))
