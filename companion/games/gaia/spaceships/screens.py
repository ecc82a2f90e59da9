"""What the expansion adds to the base game's screens and sheets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.core.entry import entry
from companion.core.messages import Counted, Message, Text
from companion.core.screen import Ask, Choice, Prompt, Region, Sheet, Viewer, link
from companion.games.gaia.base.asking import fitting
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.final import contenders
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.building import MineTab
from companion.games.gaia.base.view.chart import Mark
from companion.games.gaia.base.view.overview import Breakdown, knows_counts
from companion.games.gaia.base.view.screen import button
from companion.games.gaia.spaceships.assumptions import assumed
from companion.games.gaia.spaceships.components import QIC_RANGE_BOOST, STARTING_TILE, TRADE_TOKENS
from companion.games.gaia.spaceships.counts import culture, culture_parts
from companion.games.gaia.spaceships.deliveries import deliver, delivery_prompt
from companion.games.gaia.spaceships.offers import by_any_ship
from companion.games.gaia.spaceships.rules import most_tokens, own_tokens_placed, wild_tokens_left
from companion.games.gaia.spaceships.state import trade_of, volume
from companion.games.gaia.spaceships.voyages import is_under_way, ships_to_move

BY_SHIP = MineTab("ship", Message("By ship"), "ships", lambda state, seat: by_any_ship(state, seat, by_ship=True))
LEGEND = Message("A square at a planet's corner is a trade token.")


class FleetPanel(NamedTuple):
    # The ships on the map, those that the player owns, and those in the supply.
    ships: int
    fleet: int
    supply: int
    # How many the starting tile moves, how far, and how much further for a QIC.
    moved: int
    range: int
    boost: int
    move: Choice
    build: Choice | None
    tokens: int
    of_tokens: int
    wild: int
    # The Culture Level and its place, if they are known.
    culture: tuple[int, int] | None
    only_trade: bool


def _knows_culture(state: GaiaState) -> bool:
    """Without a log of every move, its figures are asked for only if its tile is in play."""
    setup = state.setup
    return (setup.logs_moves and not setup.options.score_sheet) or (
        "culture" in setup.final_tiles and knows_counts(state)
    )


def _culture_and_place(state: GaiaState, seat: int) -> tuple[int, int]:
    levels = contenders(state, "culture")
    return levels[seat], 1 + sum(level > levels[seat] for level in levels)


def _fleet(state: GaiaState, seat: int) -> FleetPanel:
    player = state.players[seat]
    move, ships = fitting(state, entry("use", seat, action=STARTING_TILE)), figure(player, "ships")

    build = Choice(Message("Build by ship"), link("mine", how="ship"))
    if not state.setup.logs_moves:
        build = Choice(Message("A ship built a mine"), entry("tally", seat, counts={"ships": ships - 1}))
    return FleetPanel(
        ships=ships,
        fleet=volume(player).fleet,
        supply=max(0, volume(player).fleet - ships),
        moved=volume(player).ships,
        range=player.range + volume(player).extra_range,
        boost=QIC_RANGE_BOOST,
        move=Choice(
            Message("Mark used") if move else Message("Used") if STARTING_TILE in player.tiles else Message("Covered"),
            move,
        ),
        build=build if ships else None,
        tokens=own_tokens_placed(state, seat),
        of_tokens=TRADE_TOKENS,
        wild=wild_tokens_left(state, seat),
        culture=_culture_and_place(state, seat) if _knows_culture(state) else None,
        only_trade=not state.setup.logs_moves,
    )


def culture_breakdown(state: GaiaState) -> Iterator[Breakdown]:
    if _knows_culture(state):
        columns = [[*culture_parts(player), (Message("Culture Level"), culture(player))] for player in state.players]
        rows = [(cells[0][0], [value for _, value in cells]) for cells in zip(*columns, strict=True)]
        title = (
            Message("What makes up Culture Level")
            if "culture" in state.setup.final_tiles
            else Message("What makes up Culture Level (no points in this game)")
        )
        yield Breakdown(title, rows)


def panel(state: GaiaState, seat: int | None) -> Iterator[tuple[str, Region]]:
    if seat is not None:
        yield "panel", Region("spaceships/fleet", _fleet(state, seat))


def delivery_prompts(state: GaiaState, viewer: Viewer) -> list[Prompt]:
    waiting = trade_of(state).deliveries
    return [delivery_prompt(state, one) for one in waiting if state.counting or one.owner in viewer.answers_for]


def voyage_prompts(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    for seat in viewer.answers_for if not state.counting else ():
        if is_under_way(state, seat):
            text = Counted(
                "{count} ship may still move", "{count} ships may still move", count=ships_to_move(state, seat)
            )
            yield Prompt(text, [Choice(Message("Done"), entry("done", seat))], seat)


def yet_to_answer(state: GaiaState) -> list[int]:
    return [delivery.owner for delivery in trade_of(state).deliveries]


def dock(state: GaiaState) -> Iterator[Choice]:
    if state.round or not state.setup.logs_moves:
        yield button(Message("Deliver"), "deliver", "delivery")


def marks(state: GaiaState, planet: str) -> Iterator[Mark]:
    trade = trade_of(state)
    if planet in trade.named:
        yield Mark(presumed=trade.named[planet])
    if seats := [seat for seat in state.seats for placed in trade.visited[seat] + trade.wild[seat] if placed == planet]:
        yield Mark(Message("trade tokens of {names}", names=map(state.name, seats)), seats)


def deliver_sheet(state: GaiaState, ask: Ask) -> Sheet:
    sheet = deliver(state, ask)
    return replace(sheet, groups=[*sheet.groups, *assumed(state, ask.seat)])


def answering(state: GaiaState, seat: int) -> Iterator[Choice]:
    if seat in yet_to_answer(state):
        yield Choice(Message("Answer a delivery"), link("receive"), icon="delivery")


def figures_to_correct(state: GaiaState) -> Iterator[tuple[Text, list[str]]]:
    yield "", ["ships", "trade-tokens"]


def figure_limits(state: GaiaState) -> Iterator[tuple[str, int]]:
    yield "trade-tokens", most_tokens(state)
