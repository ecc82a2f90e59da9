"""The tiles of a setup as they lie on the table."""

from typing import NamedTuple

from companion.core.kit import Message, Text
from companion.core.scores import round_name
from companion.games.gaia.base.draw import dealt_standard_tiles
from companion.games.gaia.base.setup import Layout
from companion.games.gaia.base.view.faces import Shelf, pictured
from companion.games.gaia.ruleset import Ruleset


class LaidOut(NamedTuple):
    shelves: list[Shelf]
    facts: list[tuple[Text, Text]]


def columns(rules: Ruleset) -> int:
    """As many as it takes to show a tile for each track in two rows."""
    return -(-len(rules.tracks) // 2)


def free_row(rules: Ruleset, drawn: Layout) -> list[str]:
    """Empty unless the tile under each track is known."""
    known = len(drawn.tech) == len(rules.tracks)
    return [name for name in dealt_standard_tiles(rules) if known and name not in drawn.tech.values()]


def shelves_of(rules: Ruleset, round_tiles: tuple[str, ...], drawn: Layout) -> list[Shelf]:
    def by_track(tiles: dict[str, str]) -> Shelf:
        shown = [
            pictured(rules, "tech_tiles", tiles[name], place=track.name)
            for name, track in rules.tracks.items()
            if name in tiles
        ]
        return Shelf("", shown, columns(rules))

    return [
        Shelf(
            Message("Round tiles"),
            [pictured(rules, "round_tiles", name, place=round_name(n)) for n, name in enumerate(round_tiles, 1)],
        ),
        by_track(drawn.advanced)._replace(title=Message("Advanced tiles, above the tracks")),
        by_track(drawn.tech)._replace(title=Message("Tech tiles, under the tracks")),
        Shelf(
            Message("Tech tiles in the free row"),
            [pictured(rules, "tech_tiles", name) for name in free_row(rules, drawn)],
            columns(rules),
        ),
        Shelf(Message("Boosters"), [pictured(rules, "boosters", name) for name in drawn.boosters], 4),
        Shelf(Message("On Terraforming 5"), [pictured(rules, "tokens", drawn.token)] if drawn.token else []),
    ]
