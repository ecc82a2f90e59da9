"""Federations and once-a-round actions."""

from companion.core.refusal import Refusal
from companion.core.state import Outcome
from companion.core.words import quoted
from companion.games.gaia import entries
from companion.games.gaia.components.actions import ACTIONS
from companion.games.gaia.components.effects import TRACK_TOKEN, FollowUp, Gain
from companion.games.gaia.components.factions import FACTIONS, Ability
from companion.games.gaia.components.tiles import FEDERATION_TOKENS, TOKEN_COPIES
from companion.games.gaia.counts import count, power_per_token
from companion.games.gaia.rules.power import end_purchases
from companion.games.gaia.rules.rewards import gain_token, pay
from companion.games.gaia.rules.turns import act, need_in_box, spend_action
from companion.games.gaia.state import GaiaState


def tokens_left(state: GaiaState, token: str) -> int:
    return TOKEN_COPIES - sum(player.tokens.count(token) for player in state.players)


def federation(state: GaiaState, sent: entries.Federation, out: Outcome) -> None:
    player, token = state.players[sent.seat], FEDERATION_TOKENS[sent.token]
    need_in_box(state, token)
    if token.comes_with:
        raise Refusal(f"That token comes by itself with {token.comes_with}, and needs no entry.")
    if not tokens_left(state, sent.token):
        raise Refusal(
            f"All three tokens {quoted(token.name)} are taken. If not, change one of those entries in the log."
        )
    act(state, sent.seat, out, lambda offer: offer == TRACK_TOKEN)
    satellites = sent.satellites or 0
    player.add("satellites", satellites)
    player.add("federated-structures", sent.structures or 0)
    if satellites and player.can(Ability.SPACE_STATIONS):
        out.note(f"Pay {satellites} QIC.")
    elif satellites and not state.setup.options.track_bowls:
        out.note(f"Discard {Gain(tokens=satellites)}.")
    elif satellites:
        player.settle_income()
        if player.bowls.remove(satellites) < satellites:
            out.warn(f"{state.name(sent.seat)}'s bowls held too few tokens for these satellites.")
    gain_token(state, sent.seat, sent.token, out)
    end_purchases(player)


def _take(state: GaiaState, seat: int, name: str, out: Outcome, with_stone: bool | None = None) -> None:
    player, action = state.players[seat], ACTIONS[name]
    act(state, seat, out)
    spend_action(state, seat, name, out)
    if action.power and state.setup.options.track_bowls:
        if player.bowls.power(power_per_token(player), with_stone is not False) < action.power:
            out.warn(f"{state.name(seat)}'s bowls held less than {action.power} power.")
        player.bowls.spend(action.power, power_per_token(player), with_stone)
    bonus = count(state, seat, action.vp_per) if action.vp_per else 0
    gain = player.faction.academy_action if name == "academy" else action.gain
    pay(state, seat, gain._replace(vp=gain.vp + bonus), out, "Actions", "action")
    if action.brings:
        player.follow_ups.append(action.brings)


def scoring_action(state: GaiaState, sent: entries.ScoringAction, out: Outcome) -> None:
    need_in_box(state, ACTIONS[sent.action])
    if (sent.action == "rescore") != (sent.token is not None):
        raise Refusal("A “token” goes with the action “rescore”, and with no other.")
    if sent.token:
        need_in_box(state, FEDERATION_TOKENS[sent.token])
    _take(state, sent.seat, sent.action, out)
    if sent.token:
        if sent.token not in state.players[sent.seat].tokens:
            out.warn(f"The log does not show that federation token for {state.name(sent.seat)}.")
        pay(state, sent.seat, FEDERATION_TOKENS[sent.token].gain, out, "Actions", "token scored again")


def use(state: GaiaState, sent: entries.Use, out: Outcome) -> None:
    player = state.players[sent.seat]
    need_in_box(state, ACTIONS[sent.action])
    for faction in FACTIONS.values():
        if faction.action == sent.action and faction is not player.faction:
            raise Refusal(f"Only the {faction.name} have that action.")
    _take(state, sent.seat, sent.action, out, sent.brainstone)
    if sent.action == "lowest-step":
        lowest = min(player.research.values())
        tracks = tuple(track for track, level in player.research.items() if level == lowest)
        player.follow_ups.append(FollowUp("research", tracks))
