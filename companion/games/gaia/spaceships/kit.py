"""The expansion as a kit to print, drawn from the tables that the scoring uses. Its sizes are in `gaia-kit/`."""

from collections.abc import Iterable

from companion.core.kit import Json, Message, Text, capital
from companion.games.gaia.base.components.planets import WHEEL
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tiles import FINAL_TILE_POINTS, POWER_4_TILE, FinalTile
from companion.games.gaia.base.view.faces import Band, Face, Glyph, action_band, face, glyphs
from companion.games.gaia.ruleset import Ruleset
from companion.games.gaia.spaceships import components
from companion.games.gaia.spaceships.board import STOPS, Stop
from companion.games.gaia.spaceships.components import BONUS, REWARDS, VOLUME, Bonus, Volume
from companion.games.gaia.spaceships.counts import CULTURE_PARTS, FINAL_TILES
from companion.games.gaia.spaceships.reference import reference

ACTION_TOKENS = 15
MOST_PLAYERS = 4


def _rewards(row: Bonus) -> tuple[Glyph, ...]:
    shown = [Glyph(text=Message("Pick {picks}:", picks=row.picks))] if row.picks > 1 else []
    for index, reward in enumerate(list(REWARDS.values())[: row.choices]):
        shown += [Glyph(text="/"), *glyphs(reward)] if index else glyphs(reward)
    return tuple(shown)


def _flight(row: Volume) -> tuple[Glyph, ...]:
    further = (Glyph("range", f"+{row.extra_range}"),) if row.extra_range else ()
    return glyphs(components.ships(row.ships)) + further


def _ladder(name: str, pictures: Iterable[tuple[Glyph, ...]]) -> tuple[Text, list[Stop]]:
    """Paper has room for all that a level gives, where the Trade board shows what it adds."""
    track = components.TRACKS[name]
    return track.name, [
        Stop(lasting, glyphs(track.levels[level].once) + STOPS[name][level].once, capital(track.text(level)))
        for level, lasting in enumerate(pictures)
    ]


def _final_face(all_rules: Ruleset, tile: FinalTile) -> Face:
    counted = Glyph("culture" if tile.count else all_rules.figures[tile.figures[0]].icon)
    prizes = (Glyph("vp", str(vp)) for vp in FINAL_TILE_POINTS if vp)
    return Face(
        "final", tile.name, Message("Neutral player: {neutral}", neutral=tile.neutral), (Band("", (counted, *prizes)),)
    )


def _aid(all_rules: Ruleset) -> Json:
    topics = reference(all_rules)
    return {
        "trade": topics["trade"],
        "track_rulings": topics["research"].rulings,
        "starting_tile": all_rules.standard_tiles[components.STARTING_TILE].name,
        "qic_boost": components.QIC_RANGE_BOOST,
        "culture": list(CULTURE_PARTS),
        "power_values": {row.name: row.power for row in STRUCTURES.values()},
        "power_tile": all_rules.standard_tiles[POWER_4_TILE],
        "players": MOST_PLAYERS,
    }


def printable(all_rules: Ruleset) -> Json:
    def faces(table: str, names: Iterable[str], copies: int = 1) -> list[Face]:
        return [face(all_rules, table, name) for name in names for _ in range(copies)]

    return {
        "aid": _aid(all_rules),
        "tracks": [_ladder("trade-bonus", map(_rewards, BONUS)), _ladder("trade-volume", map(_flight, VOLUME))],
        "power_actions": [
            Face("power", action.cost, capital(action.name), (action_band(action),))
            for action in components.ACTIONS.values()
            if action.on_board
        ],
        "standard_tiles": faces("tech_tiles", components.STANDARD_TILES, MOST_PLAYERS),
        "advanced_tiles": faces("tech_tiles", components.ADVANCED_TILES),
        "boosters": faces("boosters", components.BOOSTERS),
        "round_tiles": faces("round_tiles", components.ROUND_TILES),
        "final_tiles": [_final_face(all_rules, tile) for tile in FINAL_TILES.values()],
        "federation_tokens": faces("tokens", components.TOKENS),
        "colours": [
            (
                home,
                capital(all_rules.type_names[home]),
                [row.name for row in all_rules.factions.values() if row.home == home],
            )
            for home in dict.fromkeys([*WHEEL, *(row.home for row in all_rules.factions.values())])
        ],
        "ships": VOLUME[0].fleet,
        "trade_tokens": components.TRADE_TOKENS,
        "wild_tokens": components.WILD_TOKENS,
        "action_tokens": ACTION_TOKENS,
    }
