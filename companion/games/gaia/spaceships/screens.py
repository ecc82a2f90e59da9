"""What the expansion adds to the base game's screens and sheets, and the screen of Only the trade."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.kit import Choice, Counted, Message, Prompt, Region, Screen, Text, Viewer, entry, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.asking import on_a_map
from companion.games.gaia.base.components.effects import TECH_TILE
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.building import MineTab
from companion.games.gaia.base.view.chart import Mark
from companion.games.gaia.base.view.overview import Breakdown, knows_counts
from companion.games.gaia.base.view.rounds import next_round
from companion.games.gaia.base.view.screen import TILES, button, compose
from companion.games.gaia.spaceships.board import trade_board
from companion.games.gaia.spaceships.components import DELIVERY_TILE
from companion.games.gaia.spaceships.counts import CULTURE_PARTS, culture
from companion.games.gaia.spaceships.deliveries import delivery_prompt, switching_the_tile
from companion.games.gaia.spaceships.fleet import is_under_way, ships_to_move
from companion.games.gaia.spaceships.offers import by_any_ship
from companion.games.gaia.spaceships.state import trade_of

BY_SHIP = MineTab("ship", Message("By ship"), "ships", lambda state, seat: by_any_ship(state, seat, by_ship=True))
TRADE, DELIVER = button(Message("Trade"), "trade", "delivery"), button(Message("Deliver"), "deliver", "ships")
_CULTURE = Choice(Message("Count Culture"), link("count", tile="culture"), icon="culture")
_FIRST_SHIP = Prompt(
    Message("Everyone places one ship"), detail=Message("On a starting mine, in turn order, before the boosters.")
)


def culture_breakdown(state: GaiaState) -> Iterator[Breakdown]:
    """A final count asks for its figures only if its tile is in play."""
    scores = "culture" in state.setup.final_tiles
    if state.setup.logs_everything or (scores and knows_counts(state)):
        rows: list[tuple[Text, list[int]]] = [
            (name, list(map(part.of, state.players))) for name, part in CULTURE_PARTS.items()
        ]
        title = (
            Message("What makes up Culture Level")
            if scores
            else Message("What makes up Culture Level (no points in this game)")
        )
        yield Breakdown(title, [*rows, (Message("Culture Level"), list(map(culture, state.players)))])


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


def dock(state: GaiaState) -> list[Choice]:
    """On a map, a delivery starts with a tap on its planet."""
    return [TRADE] if on_a_map(state) else [DELIVER, TRADE]


def marks(state: GaiaState, planet: str) -> Iterator[Mark]:
    trade = trade_of(state)
    if planet in trade.named:
        yield Mark(presumed=trade.named[planet])
    if seats := [seat for seat in state.seats for placed in trade.visited[seat] + trade.wild[seat] if placed == planet]:
        yield Mark(Message("trade tokens of {names}", names=map(state.name, seats)), seats)


def _tile_prompt(state: GaiaState, seat: int) -> Iterator[Prompt]:
    """Of all the tech tiles that Trading Bonus can bring, the app needs to know of one."""
    player = state.players[seat]
    key = f"tile.{seat}.{player.research['trade-bonus']}"
    if TECH_TILE in player.follow_ups and DELIVERY_TILE not in player.tiles:
        taken = Choice(Message("It is “2 VP a delivery”"), switching_the_tile(state, seat))
        yield Prompt(Message("Take a tech tile, and its research step"), [taken], seat, key=key)


def only_the_trade(state: GaiaState, viewer: Viewer) -> Screen | None:
    """The play screen of a table that logs only the trade. It is the Trade board; the score is on the cardboard."""
    # During the count, the board stays only on the table screen.
    if state.setup.logs_moves or state.finished or (state.counting and viewer.seat is not None):
        return None
    prompts = slots.QUESTIONS.gather(state.rules, state, viewer)
    prompts += [] if state.round else [_FIRST_SHIP]
    prompts += [prompt for seat in viewer.answers_for for prompt in _tile_prompt(state, seat)]
    onward = replace(next_round(state), detail="", primary=not state.round)
    dock = [replace(DELIVER, primary=True), _CULTURE, onward] if state.round else [TILES, onward]
    regions = {"trade": Region("spaceships/board", trade_board(state, viewer.seat))} if viewer.sees_board else {}
    composed = compose(state, viewer, prompts=prompts, dock=dock, regions=regions)
    return replace(composed, layout="trade", fills=True)
