"""Research steps and tech tiles."""

from companion.core.entry import entry
from companion.core.refusal import Json, Refusal, fix
from companion.core.state import Outcome
from companion.core.words import quoted
from companion.games.gaia import entries
from companion.games.gaia.components.effects import TECH_TILE, FollowUp, When
from companion.games.gaia.components.factions import Ability
from companion.games.gaia.components.tiles import ADVANCED_TILES, TECH_TILES
from companion.games.gaia.components.tracks import CHARGING_LEVEL, LEVEL_CHARGE, TOP_LEVEL, TRACKS, WILD_TOKENS
from companion.games.gaia.counts import count, has_institute
from companion.games.gaia.rules.power import end_purchases
from companion.games.gaia.rules.rewards import flip_token, gain_token, pay, trigger, yield_of
from companion.games.gaia.rules.turns import act, need_in_box
from companion.games.gaia.state import GaiaState, Player

ADVANCED_LEVEL = 4


def at_level(seat: int, track: str, level: int) -> Json:
    return entry("tally", seat, counts={"research": {track: level}})


def top_holder(state: GaiaState, track: str) -> int | None:
    return next((seat for seat, player in enumerate(state.players) if player.research[track] == TOP_LEVEL), None)


def can_advance(state: GaiaState, seat: int, track: str) -> bool:
    return state.players[seat].research[track] < TOP_LEVEL - 1 or top_holder(state, track) is None


def step_fits(offer: FollowUp, player: Player, track: str) -> bool:
    on_track = not offer.tracks or track in offer.tracks
    return offer.kind == "research" and on_track and not (offer.first_steps and player.research[track])


def research(state: GaiaState, sent: entries.Research, out: Outcome) -> None:
    seat, player, track = sent.seat, state.players[sent.seat], TRACKS[sent.track]
    need_in_box(state, track)
    if not can_advance(state, seat, sent.track):
        holder = seat if player.research[sent.track] == TOP_LEVEL else top_holder(state, sent.track) or 0
        rule = "there is no level 6" if holder == seat else "level 5 holds one player"
        lower = fix(f"{state.name(holder)} was on level 4", at_level(holder, sent.track, TOP_LEVEL - 1))
        raise Refusal(f"{state.name(holder)} is on level 5 of {track.name}, and {rule}.", lower)
    act(state, seat, out, lambda offer: step_fits(offer, player, sent.track))
    if sent.track == "navigation" and player.can(Ability.LATE_NAVIGATION) and not has_institute(player):
        out.warn(f"Navigation needs the institute of the {player.faction.name}, which the log does not show.")
    reached = player.research[sent.track] = player.research[sent.track] + 1
    level = track.levels[reached]
    out.note(f"Level {reached}.")
    if reached == TOP_LEVEL:
        flip_token(state, seat, out)
    bonus = count(state, seat, level.vp_per) if level.vp_per else 0
    pay(state, seat, level.once._replace(vp=level.once.vp + bonus), out, "Research", f"{track.name} {reached}")
    if level.gaiaformers > track.levels[reached - 1].gaiaformers:
        out.note("Take a gaiaformer.")
    if reached == CHARGING_LEVEL:
        pay(state, seat, LEVEL_CHARGE, out)
    trigger(state, seat, When.RESEARCH, out)
    if level.token:
        gain_token(state, seat, level.token, out)
        if state.setup.options.wild_tokens:
            out.note(f"Take {WILD_TOKENS} wild tokens.")
    if level.brings:
        player.follow_ups.insert(0, level.brings)
    end_purchases(player)


def track_of(state: GaiaState, tile: str) -> str | None:
    """The track that a tile lies at, if the table gave its layout."""
    layout = state.setup.layout
    places = layout.advanced if tile in ADVANCED_TILES else layout.tech
    return next((track for track, lying in places.items() if lying == tile), None)


def reaches(state: GaiaState, seat: int, advanced_tile: str) -> bool:
    levels, track = state.players[seat].research, track_of(state, advanced_tile)
    return (levels[track] if track else max(levels.values())) >= ADVANCED_LEVEL


def _check_tech(state: GaiaState, sent: entries.Tech) -> None:
    player, tile = state.players[sent.seat], TECH_TILES[sent.tile]
    need_in_box(state, tile)
    advanced = sent.tile in ADVANCED_TILES
    for seat in state.seats if advanced else (sent.seat,):
        if sent.tile in state.players[seat].tiles + state.players[seat].covered:
            raise Refusal(
                f"{state.name(seat)} already has the tile {quoted(tile.name)}. If not, change that entry in the log."
            )
    if sent.covers:
        need_in_box(state, TECH_TILES[sent.covers])
        if not advanced:
            raise Refusal("Only an advanced tile covers another tile.")
        if sent.covers in player.covered:
            raise Refusal(f"The tile {quoted(TECH_TILES[sent.covers].name)} is covered already. Pick another.")


def tech(state: GaiaState, sent: entries.Tech, out: Outcome) -> None:
    _check_tech(state, sent)
    seat, player, tile = sent.seat, state.players[sent.seat], TECH_TILES[sent.tile]
    act(state, seat, out, lambda offer: offer == TECH_TILE)
    under = None
    if sent.tile in ADVANCED_TILES:
        if not reaches(state, seat, sent.tile):
            out.warn(
                f"An advanced tile needs level 4 on its track, which the log does not show for {state.name(seat)}."
            )
        flip_token(state, seat, out)
        if sent.covers in player.tiles:
            player.tiles.remove(sent.covers)
        else:
            out.warn("An advanced tile covers a standard tile, and the log does not show this one.")
        if sent.covers:
            player.covered.append(sent.covers)
    else:
        under = track_of(state, sent.tile)
    player.tiles.append(sent.tile)
    if tile.effect and tile.effect.when is When.TAKEN:
        pay(state, seat, yield_of(state, seat, tile.effect), out, "Tech tiles", "tech tile")
    player.follow_ups[:0] = [*tile.brings, FollowUp("research", (under,) if under else ())]
