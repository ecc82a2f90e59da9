"""Federations, once-a-round actions, boosters and passing."""

from collections.abc import Iterator

from companion.core.kit import Json, Offer, entry, link
from companion.games.gaia.base.asking import fits, offer, on_a_map
from companion.games.gaia.base.components.effects import TRACK_TOKEN
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.rules.rounds import boosters_in_play
from companion.games.gaia.base.rules.turns import own_actions
from companion.games.gaia.base.state import GaiaState


def tokens_in_reach(state: GaiaState, seat: int) -> list[str]:
    """For a federation that is formed: the supply's, and those lying apart that this player may take."""
    apart = (name for name, token in state.rules.tokens.items() if token.apart)
    return [*state.rules.supply_tokens, *(name for name in apart if fits(token_for(state, seat, name)))]


def token_for(state: GaiaState, seat: int, name: str, fields: Json | None = None) -> Offer | None:
    sent = entry("federation", seat, token=name) | (fields or {})
    return offer(state, sent, sheets=[link("federation")])


def federations(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    """Without a map, the log cannot tell whether one can be formed, nor with how many satellites."""
    if TRACK_TOKEN in state.players[seat].follow_ups:
        lying = [token] if (token := state.setup.layout.token) else state.rules.supply_tokens
        yield from (token_for(state, seat, name) for name in lying)
    elif not on_a_map(state):
        yield from (token_for(state, seat, name) for name in tokens_in_reach(state, seat))


def action(state: GaiaState, seat: int, name: str, **fields: object) -> Offer | None:
    sent = entry(state.rules.actions[name].kind, seat, action=name, **fields)
    sheets = [link("actions"), link("rescore")] if name == "rescore" else [link("actions")]
    return offer(state, sent, sheets=sheets)


def open_actions(state: GaiaState, seat: int, kind: str) -> list[str]:
    rows, player = state.rules.actions, state.players[seat]
    board = (name for name, row in rows.items() if row.on_board and name not in state.taken)
    return [name for name in (*own_actions(player), *board) if rows[name].kind == kind and name not in player.used]


def uses(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    """Where moves are logged, an action that brings one is offered only together with it."""
    for name in open_actions(state, seat, "use"):
        if not (state.rules.actions[name].grant and state.setup.logs_moves):
            yield action(state, seat, name)


def scoring_actions(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    for name in open_actions(state, seat, "action"):
        tokens = dict.fromkeys(state.players[seat].tokens) if name == "rescore" else [None]
        yield from (action(state, seat, name, token=token) for token in tokens)


def declining(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    """What cannot be declined is asked for again later."""
    if state.players[seat].follow_ups or state.players[seat].extra_turns:
        yield offer(state, entry("done", seat))


def booster(state: GaiaState, seat: int, kind: str, name: str | None) -> Offer | None:
    """By an entry of the kind "booster" or "pass"."""
    return offer(state, entry(kind, seat, booster=name), sheets=[link(kind)])


def first_boosters(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    if not (state.round or state.players[seat].booster):
        yield from (booster(state, seat, "booster", name) for name in boosters_in_play(state))


def passes(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    return (
        booster(state, seat, "pass", name) for name in (boosters_in_play(state) if state.round < ROUNDS else [None])
    )
