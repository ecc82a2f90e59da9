"""The play screen of a table that logs only the trade. It is the Trade board; the score is on the cardboard."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.kit import Choice, Message, Prompt, Region, Screen, Viewer, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.effects import TECH_TILE
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.rounds import next_round
from companion.games.gaia.base.view.screen import TILES, compose
from companion.games.gaia.spaceships.assumptions import switching_the_tile
from companion.games.gaia.spaceships.board import trade_board
from companion.games.gaia.spaceships.components import DELIVERY_TILE
from companion.games.gaia.spaceships.screens import DELIVER

_CULTURE = Choice(Message("Count Culture"), link("count", tile="culture"), icon="culture")
_FIRST_SHIP = Prompt(
    Message("Everyone places one ship"), detail=Message("On a starting mine, in turn order, before the boosters.")
)


def _tile_prompt(state: GaiaState, seat: int) -> Iterator[Prompt]:
    """Of all the tech tiles that Trading Bonus can bring, the app needs to know of one."""
    player = state.players[seat]
    key = f"tile.{seat}.{player.research['trade-bonus']}"
    if TECH_TILE in player.follow_ups and DELIVERY_TILE not in player.tiles:
        taken = Choice(Message("It is “2 VP a delivery”"), switching_the_tile(state, seat))
        yield Prompt(Message("Take a tech tile, and its research step"), [taken], seat, key=key)


def screen(state: GaiaState, viewer: Viewer) -> Screen | None:
    if state.setup.logs_moves or state.counting or state.finished:
        return None
    prompts = slots.QUESTIONS.gather(state.rules, state, viewer)
    prompts += [] if state.round else [_FIRST_SHIP]
    prompts += [prompt for seat in viewer.answers_for for prompt in _tile_prompt(state, seat)]
    onward = replace(next_round(state), detail="", primary=not state.round)
    dock = [replace(DELIVER, primary=True), _CULTURE, onward] if state.round else [TILES, onward]
    regions = {"trade": Region("spaceships/board", trade_board(state, viewer.seat))} if viewer.sees_board else {}
    composed = compose(state, viewer, prompts=prompts, dock=dock, regions=regions)
    return replace(composed, layout="trade", fills=True)
