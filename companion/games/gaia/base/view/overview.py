"""What the players share: the races for the final tiles, and all that lies in the middle of the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.kit import Ask, Contest, Message, Region, Sheet, Text
from companion.core.scores import round_name
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.final import contenders, tile_points
from companion.games.gaia.base.setup import Layout
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Shelf, pictured
from companion.games.gaia.ruleset import Ruleset


class LaidOut(NamedTuple):
    """What one module has on the table."""

    shelves: Sequence[Shelf] = ()
    facts: Sequence[tuple[Text, Text]] = ()
    picture: Region | None = None


def columns(rules: Ruleset) -> int:
    """As many as it takes to show a tile for each track in two rows."""
    return -(-len(rules.tracks) // 2)


def free_row(rules: Ruleset, drawn: Layout) -> list[str]:
    """Empty unless the tile under each track is known."""
    known = len(drawn.tech) == len(rules.tracks)
    return [name for name in rules.dealt_standard_tiles if known and name not in drawn.tech.values()]


def shelves_of(rules: Ruleset, round_tiles: tuple[str, ...], drawn: Layout) -> list[Shelf]:
    def by_track(title: Text, tiles: dict[str, str]) -> Shelf:
        shown = [
            pictured(rules, "tech_tiles", tiles[name], place=track.name)
            for name, track in rules.tracks.items()
            if name in tiles
        ]
        return Shelf(title, shown, columns(rules))

    return [
        Shelf(
            Message("Round tiles"),
            [pictured(rules, "round_tiles", name, place=round_name(n)) for n, name in enumerate(round_tiles, 1)],
        ),
        by_track(Message("Advanced tiles, above the tracks"), drawn.advanced),
        by_track(Message("Tech tiles, under the tracks"), drawn.tech),
        Shelf(
            Message("Tech tiles in the free row"),
            [pictured(rules, "tech_tiles", name) for name in free_row(rules, drawn)],
            columns(rules),
        ),
        Shelf(Message("Boosters"), [pictured(rules, "boosters", name) for name in drawn.boosters], 4),
        Shelf(Message("On Terraforming 5"), [pictured(rules, "tokens", drawn.token)] if drawn.token else []),
    ]


@dataclass(slots=True)
class Rank:
    # None for the neutral player.
    seat: int | None
    count: int
    place: int
    vp: int


class Race(NamedTuple):
    name: Text
    icon: str
    # None where the log cannot know it.
    ranks: list[Rank] | None


class Breakdown(NamedTuple):
    title: Text
    # Each part with its values by seat. The last row is the total.
    rows: list[tuple[Text, list[int]]]


class FinalStanding(NamedTuple):
    races: list[Race]
    breakdowns: list[Breakdown]


def knows_counts(state: GaiaState) -> bool:
    all_counted = state.counting and len(state.counted) == len(state.players)
    return state.setup.logs_everything or state.finished or all_counted


def ranking(state: GaiaState, tile: str) -> list[Rank]:
    counts = contenders(state, tile)
    rows = zip([*state.seats, None], counts, Contest().places(counts), tile_points(counts), strict=False)
    return sorted((Rank(*row) for row in rows), key=lambda rank: rank.place)


def races(state: GaiaState) -> list[Race]:
    known, followed = knows_counts(state), not state.setup.only_counts
    drawn = {name: state.rules.final_tiles[name] for name in state.setup.final_tiles}
    return [
        Race(tile.name, tile.icon, ranking(state, name) if known or (tile.always_known and followed) else None)
        for name, tile in drawn.items()
    ]


def markers(state: GaiaState, track: str) -> list[list[int]]:
    """The seats on each level."""
    levels = [player.research[track] for player in state.players]
    return [[seat for seat in state.seats if levels[seat] == level] for level in range(TOP_LEVEL + 1)]


def final_standing(state: GaiaState) -> FinalStanding:
    return FinalStanding(races(state), slots.BREAKDOWNS.gather(state.rules, state))


def final_tiles(state: GaiaState, ask: Ask) -> Sheet:
    note = Message("Each count, and the VP that it would bring if the game ended now.")
    return Sheet(Message("Final tiles"), note=note, template="final_tiles", data=final_standing(state))


class Middle(NamedTuple):
    # This round's turn order and, once somebody has passed, the next one's.
    order: list[int]
    next_order: list[int]
    races: list[Race]
    laid_out: list[LaidOut]


def _tokens_left(state: GaiaState) -> Shelf:
    """One more of a kind is gone once it lies on Terraforming 5, until a player holds it."""
    taken = any(state.players[seat].has_economy for seat in markers(state, "terraforming")[TOP_LEVEL])
    on_the_track = [] if taken else [state.setup.layout.token]
    gone = [*on_the_track, *(name for player in state.players for name in player.tokens)]
    left = {name: max(0, state.setup.token_copies - gone.count(name)) for name in state.rules.supply_tokens}
    tokens = [pictured(state.rules, "tokens", name, place=Message("{count} left", count=n)) for name, n in left.items()]
    return Shelf(Message("Federation tokens"), tokens if state.setup.logs_moves else [])


def layout(state: GaiaState, ask: Ask) -> Sheet:
    setup = state.setup
    shelves = [*shelves_of(state.rules, setup.round_tiles or (), setup.layout), _tokens_left(state)]
    own = LaidOut(shelves, [(Message("Sectors"), ", ".join(setup.sectors_in_play))])
    laid_out = [own, *slots.ON_THE_TABLE.ask(state.rules, state)]
    order = state.order if setup.logs_moves else []
    data = Middle(order, state.next_order if state.passed else [], races(state), laid_out)
    return Sheet(Message("On the table"), template="middle", data=data, for_all=True)
