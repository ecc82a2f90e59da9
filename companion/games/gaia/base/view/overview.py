"""Sheets to look at: final tiles, the tracks, the layout, and the menu that leads to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from companion.core.messages import Message, Text, capital
from companion.core.scores import places
from companion.core.screen import Ask, Choice, Group, Sheet, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.final import contenders, tile_points
from companion.games.gaia.base.income import next_income
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.laid_out import LaidOut, laid_out
from companion.games.gaia.base.view.rounds import going_on


@dataclass(slots=True)
class Rank:
    # None for the neutral player.
    seat: int | None
    count: int
    place: int
    vp: int


class Race(NamedTuple):
    name: Text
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
    return state.setup.logs_moves or state.counting or state.finished


def ranking(state: GaiaState, tile: str) -> list[Rank]:
    counts = contenders(state, tile)
    rows = zip([*state.seats, None], counts, places(counts), tile_points(counts), strict=False)
    return sorted((Rank(*row) for row in rows), key=lambda rank: rank.place)


def races(state: GaiaState) -> list[Race]:
    drawn = {name: state.rules.final_tiles[name] for name in state.setup.final_tiles}
    return [
        Race(tile.name, ranking(state, name) if knows_counts(state) or tile.always_known else None)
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


def tracks(state: GaiaState, ask: Ask) -> Sheet:
    rows = [(track, markers(state, name)) for name, track in state.rules.tracks.items()]
    return Sheet(Message("Research board"), template="tracks", data=sorted(rows, key=lambda row: not row[0].featured))


def holdings(state: GaiaState, ask: Ask) -> Sheet:
    player, rules = state.players[ask.seat], state.rules
    rows: dict[Text, list[Text]] = {
        Message("Next income"): [capital(next_income(player).words)] if state.setup.logs_moves else [],
        Message("Booster"): [rules.boosters[player.booster].text(rules.actions)] if player.booster else [],
        Message("Tech tiles"): [rules.tech_tiles[tile].text(rules.actions) for tile in player.tiles],
        Message("Covered tiles"): [rules.tech_tiles[tile].name for tile in player.covered],
        Message("Federation tokens ({green_tokens} green)", green_tokens=player.green_tokens): [
            capital(rules.tokens[name].name) for name in player.tokens
        ],
    }
    added = slots.HOLDINGS.gather(rules, state, ask.seat)
    return Sheet(Message("Income and tiles"), template="lists", data={**rows, **dict(added)})


def layout(state: GaiaState, ask: Ask) -> Sheet:
    setup = state.setup
    shelves, facts = laid_out(state.rules, setup.round_tiles or (), setup.final_tiles, setup.layout)
    facts.append((Message("Sectors"), ", ".join(setup.sectors_in_play)))
    for added in slots.TILES_IN_PLAY.ask(state.rules, state):
        shelves += added.shelves
        facts += added.facts
    return Sheet(Message("Tiles in play"), template="layout", data=LaidOut(shelves, facts))


def _to_log(state: GaiaState, seat: int) -> Iterator[Choice]:
    setup = state.setup
    if setup.logs_moves:
        yield Choice(Message("Federation"), link("federation"), icon="federation")
        yield Choice(Message("Tech tile"), link("tech"), icon="tile")
        yield Choice(Message("Once a round"), link("actions"), Message("QIC, power, own"), "star")
    if setup.options.track_bowls:
        yield Choice(Message("Power"), link("power"), Message("spend, burn, gain"), "tokens")
    yield from slots.MORE_TO_LOG.gather(state.rules, state, seat)


def more(state: GaiaState, ask: Ask) -> Sheet:
    correct = [Choice(Message("Figures"), link("figures"), Message("VP, levels, pieces"), "edit")]
    if state.setup.logs_moves:
        correct.append(Choice(Message("Structure"), link("place"), icon="mine"))
    if state.setup.logs_moves:
        correct.append(Choice(Message("Booster"), link("booster"), icon="tile"))
    look = [
        Choice(Message("Star chart"), link("chart"), icon="planet-gaia", tone="gaia"),
        Choice(Message("Research board"), link("tracks"), icon="research"),
        Choice(Message("Final tiles"), link("final-tiles"), icon="flag"),
        Choice(Message("Income and tiles"), link("holdings"), icon="credits"),
        Choice(Message("Tiles in play"), link("layout"), icon="tile"),
    ]
    groups = [
        Group(Message("Log"), list(_to_log(state, ask.seat)), "grid"),
        Group(Message("Look"), look, "grid"),
        *slots.MORE_GROUPS.gather(state.rules, state),
        Group(Message("Correct"), correct, "grid"),
        Group(Message("Go on"), going_on(state), "grid"),
    ]
    return Sheet(Message("More"), groups)
