"""What players receive: points from tiles that trigger, and resources to take."""

from collections.abc import Iterator
from enum import Enum

from companion.core.kit import Message, Outcome, Term, Text, Warn, joined
from companion.games.gaia.base import slots, sources
from companion.games.gaia.base.components.effects import NOTHING, Effect, Gain, When, Worded
from companion.games.gaia.base.counts import as_received, count
from companion.games.gaia.base.state import GaiaState, Player


def to_take(gain: Gain) -> Term:
    return Term("take", Message("Take {goods}.", goods=gain.words))


def into_the_bowls(gain: Gain) -> Term:
    return Term("bowls-got", Message("The bowls got {goods}.", goods=gain.words))


def add_lines(seat: int, gain: Gain, out: Outcome, source: Text) -> None:
    """For the base game's resources. A module adds the lines for its own, since it may limit them."""
    for resource, amount in gain._replace(vp=0, others=()).amounts():
        out.gain(seat, resource.id, amount, source)


def receive_gain(state: GaiaState, seat: int, gain: Gain, out: Outcome, source: Text, label: Text = "") -> None:
    if gain == NOTHING:
        return
    player = state.players[seat]
    gain = as_received(player, gain)
    out.score(seat, gain.vp, source, label)
    add_lines(seat, gain, out, source)
    tracked = state.setup.keeps_bowls
    goods = Gain(gain.credits, gain.ore, gain.knowledge, gain.qic, tokens=0 if tracked else gain.tokens)
    if any(goods):
        out.note(to_take(goods))
    if state.setup.options.track_bowls and (gain.charge or gain.tokens):
        player.gain_power(gain.charge, gain.tokens)
    if tracked and (gain.charge or gain.tokens):
        out.note(into_the_bowls(Gain(charge=gain.charge, tokens=gain.tokens)))
    elif gain.charge:
        out.note(Term("charge", Message("Charge {power} power.", power=gain.charge)))
    for resource, amount in gain.others:
        out.gain(seat, resource.id, state.rules.takes[resource](state, seat, amount, out), source)


def yield_of(state: GaiaState, seat: int, effect: Effect) -> Gain:
    return effect.gain.times(count(state, seat, effect.per)) if effect.per else effect.gain


def _effects(state: GaiaState, player: Player) -> Iterator[tuple[Effect | None, Text, Text]]:
    if tile := state.round_tile:
        yield tile.effect, sources.ROUND_TILES, sources.A_ROUND_TILE
    if player.booster:
        yield state.rules.boosters[player.booster].effect, sources.BOOSTERS, sources.A_BOOSTER
    for name in player.tiles:
        yield state.rules.tech_tiles[name].effect, sources.TECH_TILES, sources.A_TECH_TILE
    for effect in player.faction.effects:
        yield effect, sources.FACTION, player.faction.name
    yield from slots.EFFECTS.gather(state.rules)


def triggered(state: GaiaState, seat: int, when: Enum) -> Iterator[tuple[int, Text, Text]]:
    """The points that this event would score, each with its source and label."""
    player = state.players[seat]
    for effect, source, label in _effects(state, player) if player.has_economy else ():
        if effect and effect.when is when:
            yield yield_of(state, seat, effect).vp, source, label


def trigger(state: GaiaState, seat: int, when: Enum, out: Outcome, times: int = 1) -> None:
    for vp, source, label in triggered(state, seat, when) if times else ():
        out.score(seat, vp * times, source, label)


def receive_token(state: GaiaState, seat: int, name: str, out: Outcome, source: Text, label: Text) -> None:
    token = state.rules.tokens[name]
    receive_gain(state, seat, token.gain, out, source, label)
    if token.brings:
        state.players[seat].follow_ups.append(token.brings)


def gain_token(state: GaiaState, seat: int, name: str, out: Outcome) -> None:
    player, token = state.players[seat], state.rules.tokens[name]
    player.tokens.append(name)
    player.green_tokens += token.green
    if token.comes_with:
        out.note(Term("take-token", Message("Take the federation token from {source}.", source=token.comes_with)))
    receive_token(state, seat, name, out, sources.FEDERATIONS, sources.A_FEDERATION)
    trigger(state, seat, When.FEDERATION, out)


def check_green_token(state: GaiaState, seat: int, warn: Warn) -> None:
    if state.setup.logs_moves and not state.players[seat].green_tokens:
        warn(
            Message("This flips a green federation token, and the log shows none for {name}.", name=state.name(seat)),
            "no-green-token",
        )


def check_count_known(state: GaiaState, seat: int, per: Worded | None, warn: Warn) -> None:
    player = state.players[seat]
    # A table that has gone over to a lighter way logged every move until then.
    was_logged = player.structures and "labs" not in player.counted_figures
    if per and per.figures is not None and not (state.setup.logs_moves or was_logged):
        unknown = Message("This pays per {thing}, which this table does not log.", thing=per.words)
        warn(joined("sentences", unknown, Message("Move the marker by the true count.")), "not-logged")


def flip_token(player: Player, out: Outcome) -> None:
    if player.green_tokens:
        player.green_tokens -= 1
        out.note(Term("flip-token", "Flip a green federation token."))
