"""Federations and once-a-round actions."""

from companion.core.kit import Message, Outcome, Price, Refusal, Warn, costs, in_all
from companion.games.gaia.base import entries, sources
from companion.games.gaia.base.components.effects import TRACK_TOKEN, FollowUp
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.phrases import payment
from companion.games.gaia.base.components.prices import goods_in, price_words
from companion.games.gaia.base.counts import count
from companion.games.gaia.base.rules.power import (
    check_spending,
    check_tokens,
    discard_tokens,
    end_purchases,
    spend_power,
)
from companion.games.gaia.base.rules.rewards import check_count_known, gain_token, receive_gain, receive_token
from companion.games.gaia.base.rules.turns import (
    act,
    check_action,
    check_turn,
    logged_before,
    need_faction,
    spend_action,
)
from companion.games.gaia.base.state import GaiaState


def price_of_federation(state: GaiaState, sent: entries.Federation) -> Price:
    resource = "qic" if state.players[sent.seat].can(Ability.SPACE_STATIONS) else "tokens"
    return costs(sources.SATELLITES, **{resource: sent.satellites_placed(state)})


def check_federation(state: GaiaState, sent: entries.Federation, warn: Warn) -> None:
    token = state.rules.tokens[sent.token]
    if token.comes_with:
        raise Refusal(
            Message("That token comes by itself with {source}, and needs no entry.", source=token.comes_with),
            code="needs-no-entry",
        )
    copies = 1 if token.apart else state.setup.token_copies
    if sum(player.tokens.count(sent.token) for player in state.players) >= copies:
        raise logged_before(Message("The last token “{token}” is taken.", token=token.name), "none-left")
    check_turn(state, sent.seat, warn, TRACK_TOKEN.__eq__)
    check_tokens(state, sent.seat, in_all(price_of_federation(state, sent))["tokens"], warn)


def federation(state: GaiaState, sent: entries.Federation, out: Outcome) -> None:
    player, satellites = state.players[sent.seat], sent.satellites_placed(state)
    act(state, sent.seat, TRACK_TOKEN.__eq__, late=not satellites)
    if satellites:
        player.add("satellites", satellites)
    if goods := goods_in(out.paid).words:
        out.note(payment(goods))
    discard_tokens(state, sent.seat, out)
    player.add("federated-structures", sent.structures or 0)
    gain_token(state, sent.seat, sent.token, out)
    end_purchases(player)


def _check_taking(state: GaiaState, seat: int, name: str, warn: Warn, with_stone: bool | None = None) -> None:
    check_turn(state, seat, warn)
    check_action(state, seat, name, warn)
    check_count_known(state, seat, state.rules.actions[name].vp_per, warn)
    check_spending(state, seat, state.rules.actions[name].power, warn, with_stone)


def price_of_action(state: GaiaState, sent: entries.ActionEntry) -> Price:
    return state.rules.actions[sent.action].whole_price


def _take(state: GaiaState, seat: int, name: str, out: Outcome, with_stone: bool | None = None) -> None:
    player, action = state.players[seat], state.rules.actions[name]
    paid_to_gaia = player.paid_to_gaia
    act(state, seat)
    spend_action(state, seat, name)
    spend_power(state, seat, out, with_stone)
    player.extra_turns += action.extra_turns
    if (action.lies_on or any(action.price)) and (
        due := goods_in(out.paid).words if state.setup.options.track_bowls else price_words(out.paid)
    ):
        out.note(payment(due))
    bonus = count(state, seat, action.vp_per) if action.vp_per else 0
    gain = player.faction.academy_action if name == "academy" else action.gain
    receive_gain(state, seat, gain._replace(vp=gain.vp + bonus), out, sources.ACTIONS, sources.AN_ACTION)
    if action.brings:
        player.follow_ups.append(action.brings)
        player.paid_to_gaia = paid_to_gaia  # the move that it brings may be the project that these pay for


def check_token_held(state: GaiaState, sent: entries.Rescoring, warn: Warn) -> None:
    if sent.token and sent.token not in state.players[sent.seat].tokens:
        why = Message("The log does not show that federation token for {name}.", name=state.name(sent.seat))
        warn(why, "token-not-held")


def check_scoring_action(state: GaiaState, sent: entries.ScoringAction, warn: Warn) -> None:
    # Where a module has moved the action off the research board, it can be taken for nothing.
    for_nothing = state.rules.actions[sent.action].lies_on and not (sent.token or state.players[sent.seat].tokens)
    if (sent.action == "rescore") != (sent.token is not None) and not for_nothing:
        raise Refusal(Message("A “token” goes with the action “rescore”, and with no other."), code="wrong-fields")
    _check_taking(state, sent.seat, sent.action, warn)
    check_token_held(state, sent, warn)


def scoring_action(state: GaiaState, sent: entries.ScoringAction, out: Outcome) -> None:
    _take(state, sent.seat, sent.action, out)
    if sent.token:
        receive_token(state, sent.seat, sent.token, out, sources.ACTIONS, sources.A_TOKEN_AGAIN)


def check_use(state: GaiaState, sent: entries.Use, warn: Warn) -> None:
    for name, faction in state.rules.factions.items():
        if faction.action == sent.action:
            need_faction(state, sent.seat, name)
    _check_taking(state, sent.seat, sent.action, warn, sent.brainstone)


def use(state: GaiaState, sent: entries.Use, out: Outcome) -> None:
    player = state.players[sent.seat]
    _take(state, sent.seat, sent.action, out, sent.brainstone)
    if sent.action == "lowest-step":
        lowest = min(player.research.values())
        tracks = tuple(track for track, level in player.research.items() if level == lowest)
        player.follow_ups.append(FollowUp("research", tracks))
