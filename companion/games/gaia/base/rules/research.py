"""Research steps and tech tiles."""

from companion.core.kit import Json, Message, Outcome, Price, Refusal, Term, Warn, costs, entry, fix
from companion.games.gaia.base import entries, slots, sources
from companion.games.gaia.base.components.effects import TECH_TILE, FollowUp, When
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.tracks import CHARGING_LEVEL, LEVEL_CHARGE, STEP_KNOWLEDGE, TOP_LEVEL
from companion.games.gaia.base.counts import count
from companion.games.gaia.base.rules.power import end_purchases
from companion.games.gaia.base.rules.rewards import (
    check_count_known,
    check_green_token,
    flip_token,
    gain_token,
    receive_gain,
    trigger,
    yield_of,
)
from companion.games.gaia.base.rules.turns import Follows, act, check_institute, check_turn, logged_before
from companion.games.gaia.base.state import GaiaState, Player

ADVANCED_LEVEL = 4


def at_level(seat: int, track: str, level: int) -> Json:
    return entry("tally", seat, counts={"research": {track: level}})


def step_fits(due: FollowUp, player: Player, track: str) -> bool:
    on_track = not due.tracks or track in due.tracks
    return due.kind == "research" and on_track and not (due.first_steps and player.research[track])


def _brings_step(player: Player, sent: entries.Research) -> Follows:
    return lambda due: not sent.bought and step_fits(due, player, sent.track)


def _need_room_on_top(state: GaiaState, seat: int, track: str) -> None:
    for holder in (seat, *state.seats):
        if state.players[holder].research[track] == TOP_LEVEL:
            name, on = state.name(holder), state.rules.tracks[track].name
            why = Message("{name} is on the last level of {track}, which holds one player.", name=name, track=on)
            lower = fix(Message("{name} was on level 4", name=name), at_level(holder, track, TOP_LEVEL - 1))
            raise Refusal(why, lower, code="top-level" if holder == seat else "top-taken")


def check_research(state: GaiaState, sent: entries.Research, warn: Warn) -> None:
    seat, player = sent.seat, state.players[sent.seat]
    if sent.bought and sent.late:
        raise Refusal(Message("A step is either “bought” or “late”."), code="wrong-fields")
    to_the_top = player.research[sent.track] >= TOP_LEVEL - 1
    if to_the_top:
        _need_room_on_top(state, seat, sent.track)
    check_turn(state, seat, warn, _brings_step(player, sent))
    if sent.track == "navigation" and player.can(Ability.LATE_NAVIGATION):
        check_institute(state, seat, warn)
    if to_the_top:
        check_green_token(state, seat, warn)
    if per := state.rules.tracks[sent.track].levels[player.research[sent.track] + 1].vp_per:
        check_count_known(state, seat, per, warn)


def price_of_research(state: GaiaState, sent: entries.Research) -> Price:
    player = state.players[sent.seat]
    due = sent.late or any(map(_brings_step(player, sent), player.follow_ups))
    return () if due else costs(sources.RESEARCH, knowledge=STEP_KNOWLEDGE)


def research(state: GaiaState, sent: entries.Research, out: Outcome) -> None:
    seat, player, track = sent.seat, state.players[sent.seat], state.rules.tracks[sent.track]
    act(state, seat, _brings_step(player, sent), late=bool(sent.late))
    reached = player.research[sent.track] = player.research[sent.track] + 1
    level = track.levels[reached]
    out.note(Term("level", Message("Level {level}.", level=reached)))
    if reached == TOP_LEVEL:
        flip_token(player, out)
    once = level.once._replace(vp=level.once.vp + count(state, seat, level.vp_per)) if level.vp_per else level.once
    label = Term(sent.track, Message("{track} {level}", track=track.name, level=reached))
    receive_gain(state, seat, once, out, sources.RESEARCH, label)
    if level.gaiaformers > track.levels[reached - 1].gaiaformers:
        out.note(Term("take-gaiaformer", "Take a gaiaformer."))
    if reached == CHARGING_LEVEL:
        receive_gain(state, seat, LEVEL_CHARGE, out, sources.RESEARCH)
    trigger(state, seat, When.RESEARCH, out)
    if level.token:
        gain_token(state, seat, level.token, out)
    if level.brings:
        player.follow_ups.insert(0, level.brings)
    end_purchases(player)


def track_of(state: GaiaState, tile: str) -> str | None:
    """The track that a tile lies at, if the table gave its layout."""
    layout = state.setup.layout
    places = layout.advanced if tile in state.rules.advanced_tiles else layout.tech
    return next((track for track, lying in places.items() if lying == tile), None)


def _check_track_above(state: GaiaState, sent: entries.Tech, warn: Warn) -> None:
    player, track = state.players[sent.seat], track_of(state, sent.tile)
    if not state.setup.may_have_advanced(sent.tile):
        warn(Message("The setup does not have this advanced tile in play."), "not-in-play")
    if (player.research[track] if track else max(player.research.values())) < ADVANCED_LEVEL:
        warn(
            Message(
                "An advanced tile needs level 4 on its track, which the log does not show for {name}.",
                name=state.name(sent.seat),
            ),
            "level-missing",
        )


def _check_advanced(state: GaiaState, sent: entries.Tech, warn: Warn) -> None:
    if not any(slots.ADVANCED_TILE_CHECK.ask(state.rules, state, sent.seat, sent.tile, warn)):
        _check_track_above(state, sent, warn)
    check_green_token(state, sent.seat, warn)
    if sent.covers not in state.players[sent.seat].tiles:
        warn(Message("An advanced tile covers a standard tile, and the log does not show this one."), "cover-not-held")


def check_tech(state: GaiaState, sent: entries.Tech, warn: Warn) -> None:
    tiles, advanced = state.rules.tech_tiles, sent.tile in state.rules.advanced_tiles
    for seat in state.seats if advanced else (sent.seat,):
        if sent.tile in state.players[seat].tiles + state.players[seat].covered:
            why = Message("{name} already has the tile “{tile}”.", name=state.name(seat), tile=tiles[sent.tile].name)
            raise logged_before(why, "tile-taken")
    if sent.covers and not advanced:
        raise Refusal(Message("Only an advanced tile covers another tile."), code="wrong-fields")
    if sent.covers and sent.covers in state.players[sent.seat].covered:
        raise Refusal(
            Message("The tile “{tile}” is covered already. Pick another.", tile=tiles[sent.covers].name),
            code="tile-covered",
        )
    check_turn(state, sent.seat, warn, TECH_TILE.__eq__)
    if advanced:
        _check_advanced(state, sent, warn)
    if (effect := tiles[sent.tile].effect) and effect.when is When.TAKEN:
        check_count_known(state, sent.seat, effect.per, warn)


def tech(state: GaiaState, sent: entries.Tech, out: Outcome) -> None:
    seat, player, tile = sent.seat, state.players[sent.seat], state.rules.tech_tiles[sent.tile]
    advanced = sent.tile in state.rules.advanced_tiles
    act(state, sent.seat, TECH_TILE.__eq__)
    if advanced:
        flip_token(player, out)
    if sent.covers:
        player.tiles = [held for held in player.tiles if held != sent.covers]
        player.covered.append(sent.covers)
    player.tiles.append(sent.tile)
    if tile.effect and tile.effect.when is When.TAKEN:
        receive_gain(state, seat, yield_of(state, seat, tile.effect), out, sources.TECH_TILES, sources.A_TECH_TILE)
    under = None if advanced else track_of(state, sent.tile)
    player.follow_ups[:0] = [*tile.brings, FollowUp("research", (under,) if under else ())]
