"""What single factions can do, and what a round brings."""

from companion.core.kit import Message, Outcome, Price, Refusal, Term, Warn, costs, fix, joined
from companion.games.gaia.base import entries, sources
from companion.games.gaia.base.components.effects import TECH_TILE
from companion.games.gaia.base.components.phrases import payment
from companion.games.gaia.base.components.prices import price_words
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.rules.rewards import receive_gain
from companion.games.gaia.base.rules.structures import what_stands
from companion.games.gaia.base.rules.turns import (
    act,
    check_action,
    check_turn,
    need_ability,
    need_faction,
    none_left,
    placing,
    planet_on_map,
    spend_action,
)
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.lost_fleet.components.actions import TINKERING
from companion.games.gaia.lost_fleet.components.effects import READY_TOKENS, ready_tokens
from companion.games.gaia.lost_fleet.components.factions import RING_POWER, RINGS, Trait
from companion.games.gaia.lost_fleet.entries import OreForToken, Ring
from companion.games.gaia.lost_fleet.rules import wrecks
from companion.games.gaia.lost_fleet.rules.mines import measure_distance
from companion.games.gaia.lost_fleet.rules.wrecks import add_to_bowl_3
from companion.games.gaia.lost_fleet.state import holdings, setup_of

_TINKERING_TILES = {name for half in TINKERING for name in half}


def check_ring(state: GaiaState, sent: Ring, warn: Warn) -> None:
    seat, player, planet = sent.seat, state.players[sent.seat], planet_on_map(state, sent.planet)
    need_ability(state, seat, Trait.RINGS)
    if planet.id not in player.structures:
        why = joined("sentences", Message("A ring goes under a structure."), what_stands(state, seat, planet))
        stood = fix(Message("A mine stood there (no points)"), placing(seat, planet.id, "mine"))
        raise Refusal(why, stood, code="structure-missing")
    if planet.id in holdings(player).rings:
        raise Refusal(
            Message("A planet holds one ring, and {planet} has one already.", planet=planet.name), code="ring-there"
        )
    if figure(player, "rings") >= RINGS:
        raise none_left(Message("All {most} rings are placed already.", most=RINGS), seat, "rings", RINGS)
    check_turn(state, seat, warn)
    check_action(state, seat, "ring", warn)


def ring(state: GaiaState, sent: Ring, out: Outcome) -> None:
    act(state, sent.seat)
    spend_action(state, sent.seat, "ring")
    holdings(state.players[sent.seat]).rings.append(sent.planet)
    out.note(Term("ring", Message("Its power value is {power} more.", power=RING_POWER)))


def check_use(state: GaiaState, sent: entries.Use, warn: Warn) -> None:
    if sent.action in _TINKERING_TILES:
        need_ability(state, sent.seat, Trait.TINKERING)
    wrecks.check_action(state, sent, warn)


def use(state: GaiaState, sent: entries.Use, out: Outcome) -> None:
    """The log learns which tile the Tinkeroids have picked when they use it."""
    if sent.action in _TINKERING_TILES:
        own = holdings(state.players[sent.seat])
        own.tinkering = [sent.action]
        own.tinkered.add(sent.action)


def upgrade(state: GaiaState, sent: entries.Upgrade, out: Outcome) -> None:
    player = state.players[sent.seat]
    if sent.to == "institute" and player.can(Trait.GIANTS):
        player.follow_ups.append(TECH_TILE)
    measure_distance(state, sent.seat, sent.planet)


def check_ore_for_token(state: GaiaState, sent: OreForToken, warn: Warn) -> None:
    need_faction(state, sent.seat, "xenos")


def price_of_token(state: GaiaState, sent: OreForToken) -> Price:
    return costs(sources.FACTION, ore=1)


def ore_for_token(state: GaiaState, sent: OreForToken, out: Outcome) -> None:
    out.note(payment(price_words(out.paid)))
    receive_gain(state, sent.seat, ready_tokens(1), out, sources.FACTION)


def check_round(state: GaiaState, sent: entries.Round, warn: Warn) -> None:
    overlaid = any(player.research["economy"] in (3, 4) for player in state.players)
    if overlaid and not setup_of(state).economy and sent.number > state.round:
        warn(
            Message("The setup lacks the side of the Economy overlay, so this income is the printed one."),
            "setup-lacks",
        )


def begin_round(state: GaiaState, sent: entries.Round, out: Outcome) -> None:
    for seat, player in enumerate(state.players):
        own = holdings(player)
        out.gain(seat, READY_TOKENS.id, player.received.of(READY_TOKENS), sources.INCOME)
        if player.can(Trait.TINKERING):
            own.tinkering = [name for name in TINKERING[state.round > ROUNDS // 2] if name not in own.tinkered]
        if state.setup.options.track_bowls and (count := player.received.of(READY_TOKENS)):
            add_to_bowl_3(player, count)
            others = tuple(pair for pair in player.received.others if pair[0] != READY_TOKENS)
            player.received = player.received._replace(tokens=player.received.tokens + count, others=others)
