"""Artifacts, and tokens that come into bowl III."""

from enum import Enum

from companion.core.kit import Message, Outcome, Price, Refusal, Term, Warn, costs
from companion.games.gaia.base.components.effects import NOTHING, Gain, When, total
from companion.games.gaia.base.counts import has_institute, planet_types
from companion.games.gaia.base.rules.actions import check_token_held
from companion.games.gaia.base.rules.power import check_tokens, discard_tokens
from companion.games.gaia.base.rules.rewards import (
    check_count_known,
    into_the_bowls,
    receive_gain,
    receive_token,
    to_take,
    trigger,
    yield_of,
)
from companion.games.gaia.base.rules.turns import act, check_turn, logged_before
from companion.games.gaia.base.sources import A_TOKEN_AGAIN, FACTION
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.lost_fleet.components import effects
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACT_TOKENS, ARTIFACTS, RESCORE
from companion.games.gaia.lost_fleet.entries import TakeArtifact
from companion.games.gaia.lost_fleet.rules.wrecks import check_aboard
from companion.games.gaia.lost_fleet.state import holdings, setup_of


def check_artifact(state: GaiaState, sent: TakeArtifact, warn: Warn) -> None:
    for_nothing = not (sent.token or state.players[sent.seat].tokens)
    if (sent.artifact == RESCORE) != (sent.token is not None) and not for_nothing:
        raise Refusal(Message("A “token” goes with the artifact “rescore”, and with no other."), code="wrong-fields")
    for seat, player in enumerate(state.players):
        if sent.artifact in holdings(player).artifacts:
            name, artifact = state.name(seat), ARTIFACTS[sent.artifact].name
            why = Message("{name} already has the artifact “{artifact}”.", name=name, artifact=artifact)
            raise logged_before(why, "artifact-taken")
    check_turn(state, sent.seat, warn)
    check_aboard(state, sent.seat, [ARTIFACT_WRECK], warn)
    check_tokens(state, sent.seat, ARTIFACT_TOKENS, warn)
    if sent.artifact not in (setup_of(state).fleet_layout.artifacts or ARTIFACTS):
        warn(Message("The setup does not have this artifact in play."), "not-in-play")
    if effect := ARTIFACTS[sent.artifact].effect:
        check_count_known(state, sent.seat, effect.per, warn)
    check_token_held(state, sent, warn)


def worth(state: GaiaState, seat: int, name: str) -> Gain:
    """What an artifact itself pays at once."""
    row = ARTIFACTS[name]
    return total(yield_of(state, seat, row.effect) if row.effect else NOTHING, row.bonus)


def _sets_off(player: Player, name: str) -> list[Enum]:
    if not (planet_type := ARTIFACTS[name].mine):
        return []
    return [When.MINE] if planet_type in planet_types(player) else [When.MINE, effects.Fleet.NEW_TYPE]


def price_of_artifact(state: GaiaState, sent: TakeArtifact) -> Price:
    return costs(effects.ARTIFACTS, tokens=ARTIFACT_TOKENS)


def artifact(state: GaiaState, sent: TakeArtifact, out: Outcome) -> None:
    seat, player, row = sent.seat, state.players[sent.seat], ARTIFACTS[sent.artifact]
    act(state, seat)
    discard_tokens(state, seat, out)
    receive_gain(state, seat, worth(state, seat, sent.artifact), out, effects.ARTIFACTS, Term("artifact", "artifact"))
    if sent.token:
        receive_token(state, seat, sent.token, out, effects.ARTIFACTS, A_TOKEN_AGAIN)
    if any(row.income):
        out.note(Term("more-income", Message("Each income brings {income} more.", income=row.income.words)))
    for when in _sets_off(player, sent.artifact):
        trigger(state, seat, when, out)
        if when is effects.Fleet.NEW_TYPE and has_institute(player):
            receive_gain(state, seat, player.faction.for_new_type, out, FACTION)
    holdings(player).artifacts.append(sent.artifact)


def add_to_bowl_3(player: Player, count: int) -> None:
    for bowls in player.income_orders or [player.bowls]:
        bowls.tokens[3] += count


def gain_ready_tokens(state: GaiaState, seat: int, count: int, out: Outcome) -> int:
    if state.setup.options.track_bowls:
        add_to_bowl_3(state.players[seat], count)
        out.note(into_the_bowls(effects.ready_tokens(count)))
    else:
        out.note(to_take(effects.ready_tokens(count)))
    return count
