"""Exploring, and what only explorers may take: actions, tiles, tokens and artifacts."""

from collections.abc import Collection, Mapping
from enum import Enum

from companion.core.kit import Message, Outcome, Price, Refusal, Term, Warn, costs, in_all
from companion.games.gaia.base import entries
from companion.games.gaia.base.bowls import GAIA_AREA
from companion.games.gaia.base.components.effects import NOTHING, Gain, When, total
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.prices import range_qic
from companion.games.gaia.base.counts import has_institute, planet_types
from companion.games.gaia.base.rules.actions import check_token_held
from companion.games.gaia.base.rules.power import check_tokens, discard_tokens
from companion.games.gaia.base.rules.research import track_of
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
from companion.games.gaia.lost_fleet.components import actions, effects
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK, WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACT_TOKENS, ARTIFACTS, RESCORE
from companion.games.gaia.lost_fleet.components.effects import EXPLORING, Fleet
from companion.games.gaia.lost_fleet.components.tiles import (
    SEVENTH_NEEDS,
    SEVENTH_VP,
    SEVENTH_WRECKS,
    STANDARD_TILES,
    TOKENS,
)
from companion.games.gaia.lost_fleet.entries import Explore, TakeArtifact
from companion.games.gaia.lost_fleet.state import explored, explorers, holdings, setup_of
from companion.games.gaia.starmap.state import range_price


def exploring_cost(player: Player) -> int:
    return actions.DEARER_EXPLORING.get(player.faction_id, actions.EXPLORING_VP)


def price_of_explore(state: GaiaState, sent: Explore) -> Price:
    """Beside its VP."""
    at = next((at for at, tile in setup_of(state).galaxy.landmarks.items() if tile.id == sent.wreck), None)
    token = state.players[sent.seat].faction_id in actions.TOKEN_TO_EXPLORE
    return range_price(state, sent.seat, at, state.players[sent.seat].grant(sent.kind)) + costs(
        EXPLORING, tokens=int(token)
    )


def check_explore(state: GaiaState, sent: Explore, warn: Warn) -> None:
    seat, name, wreck = sent.seat, state.name(sent.seat), WRECKS[sent.wreck]
    if sent.wreck not in explorers(state):
        raise Refusal(Message("This game is played without the {wreck}.", wreck=wreck), code="not-in-play")
    if seat in explorers(state)[sent.wreck]:
        why = Message("{name} has a shuttle on the {wreck} already.", name=name, wreck=wreck)
        raise logged_before(why, "explored-before")
    if len(explored(state, seat)) >= (most := actions.shuttles_for(len(state.players))):
        raise logged_before(Message("{name} has placed all {most} shuttles.", name=name, most=most), "none-left")
    check_turn(state, seat, warn)
    player = state.players[seat]
    if state.setup.logs_moves and state.points[seat] < (cost := exploring_cost(player)):
        warn(
            Message(
                "Exploring costs {cost} VP, and the log shows {vp} for {name}.",
                cost=cost,
                vp=state.points[seat],
                name=name,
            ),
            "too-few-points",
        )
    check_tokens(state, seat, in_all(price_of_explore(state, sent))["tokens"], warn)
    if state.setup.options.track_bowls and player.can(Ability.BRAINSTONE) and player.bowls.stone in (0, GAIA_AREA):
        warn(Message("Exploring takes the brainstone, and {name}'s bowls did not hold it.", name=name), "no-brainstone")


def explore(state: GaiaState, sent: Explore, out: Outcome) -> None:
    seat, player = sent.seat, state.players[sent.seat]
    if qic := range_qic(out.paid):
        out.note(Term("pay-range", Message("Pay {qic} QIC for range.", qic=qic)))
    act(state, seat, lambda due: due.grants(sent.kind), late=False)
    out.score(seat, -exploring_cost(player), EXPLORING, "")
    aboard = explorers(state)[sent.wreck]
    out.note(Term("shuttle", Message("Put a shuttle on place {place}.", place=len(aboard) + 1)))
    if player.can(Ability.BRAINSTONE):
        player.bowls.stone = GAIA_AREA if player.bowls.stone else 0
        out.note(Term("stone-to-gaia-area", "The brainstone goes to the Gaia area."))
    discard_tokens(state, seat, out)
    receive_gain(state, seat, Gain(charge=actions.ARRIVAL_CHARGES[len(aboard)]), out, EXPLORING)
    aboard.append(seat)


def check_aboard(state: GaiaState, seat: int, wrecks: Collection[str], warn: Warn) -> None:
    """For what lies on one of these wrecks."""
    if set(wrecks).isdisjoint(explored(state, seat)):
        name, named = state.name(seat), map(WRECKS.get, wrecks)
        warn(Message("The log shows no shuttle of {name} on the {wrecks:or}.", name=name, wrecks=named), "not-explored")


def _check_lying(
    state: GaiaState, seat: int, name: str, drawn: Mapping[str, str], wrecks: list[str], warn: Warn
) -> None:
    """A tile or token is where the setup has it, or else on any of these wrecks for which it gives none."""
    known = [wreck for wreck, lying in drawn.items() if lying == name]
    if possible := known or [wreck for wreck in wrecks if wreck not in drawn]:
        check_aboard(state, seat, possible, warn)
    else:
        warn(Message("The setup has this on none of the ships."), "not-in-play")


def check_federation(state: GaiaState, sent: entries.Federation, warn: Warn) -> None:
    if sent.token in TOKENS:
        _check_lying(state, sent.seat, sent.token, setup_of(state).fleet_layout.tokens, setup_of(state).wrecks, warn)


def check_tech(state: GaiaState, sent: entries.Tech, warn: Warn) -> None:
    if sent.tile in STANDARD_TILES:
        wrecks = [wreck for wreck in setup_of(state).wrecks if wreck != ARTIFACT_WRECK]
        _check_lying(state, sent.seat, sent.tile, setup_of(state).fleet_layout.tiles, wrecks, warn)


def check_seventh(state: GaiaState, seat: int, tile: str, warn: Warn) -> bool:
    setup, needs = setup_of(state), setup_of(state).seventh_needs
    met = state.points[seat] >= SEVENTH_VP if needs == "points" else len(explored(state, seat)) >= SEVENTH_WRECKS
    if seventh := setup.fleet_layout.advanced:
        is_it = tile == seventh
    else:
        # The setup does not say which it is, so it can be any that lies at no track.
        is_it = not track_of(state, tile) and (met or len(setup.layout.advanced) == len(state.rules.tracks))
    if is_it and not met:
        warn(
            Message(
                "The seventh advanced tile needs {needs}, which the log does not show for {name}.",
                needs=SEVENTH_NEEDS[needs],
                name=state.name(seat),
            ),
            "level-missing",
        )
    return is_it


def check_action(state: GaiaState, sent: entries.ActionEntry, warn: Warn) -> None:
    if sent.action == actions.COVERED_ACTION:
        warn(Message("The Lost Fleet covers this action. The Rebellion has a tech tile for 3 QIC."), "not-in-play")
    elif wreck := state.rules.actions[sent.action].lies_on:
        check_aboard(state, sent.seat, [wreck], warn)


def scoring_action(state: GaiaState, sent: entries.ScoringAction, out: Outcome) -> None:
    if state.rules.actions[sent.action].qic:
        trigger(state, sent.seat, Fleet.QIC_ACTION, out)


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
    return [When.MINE] if planet_type in planet_types(player) else [When.MINE, Fleet.NEW_TYPE]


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
        if when is Fleet.NEW_TYPE and has_institute(player):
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
