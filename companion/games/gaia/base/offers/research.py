"""Research steps and tech tiles."""

from collections.abc import Iterator

from companion.core.kit import Offer, entry, link
from companion.games.gaia.base.asking import fits, offer
from companion.games.gaia.base.components.effects import TECH_TILE
from companion.games.gaia.base.rules.power import TOKENS_FOR_A_TILE
from companion.games.gaia.base.state import GaiaState


def step_on(state: GaiaState, seat: int, track: str) -> Offer | None:
    return offer(state, entry("research", seat, track=track), sheets=[link("research")])


def steps(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    return (step_on(state, seat, track) for track in state.rules.tracks)


def tile(state: GaiaState, seat: int, name: str, covers: str | None = None) -> Offer | None:
    sheets = [link("tech"), link("tech", tile=name)] if covers else [link("tech")]
    return offer(state, entry("tech", seat, tile=name, covers=covers), sheets=sheets)


def tiles(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    player, rules = state.players[seat], state.rules
    if TECH_TILE in player.follow_ups:
        yield from (tile(state, seat, name) for name, row in rules.standard_tiles.items() if not row.held_from_start)
        for name in rules.advanced_tiles:
            if fits(tile(state, seat, name), "cover-not-held", "not-logged"):
                yield from (tile(state, seat, name, held) for held in player.tiles if held in rules.standard_tiles)


def tile_purchases(state: GaiaState, seat: int) -> list[Offer]:
    """The Itars', in their Gaia phase."""
    buy = entry("power", seat, move="tech", amount=TOKENS_FOR_A_TILE)
    return [move] if state.players[seat].back_from_gaia and (move := fits(offer(state, buy))) else []
