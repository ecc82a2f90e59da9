"""Paying out: tiles that trigger, resources to take, ships to place."""

from collections.abc import Iterator

from companion.core.state import Outcome
from companion.core.words import plural
from companion.games.gaia.components.effects import Effect, Gain, When
from companion.games.gaia.components.factions import Ability
from companion.games.gaia.components.tiles import BOOSTERS, FEDERATION_TOKENS, TECH_TILES
from companion.games.gaia.counts import count, has_institute
from companion.games.gaia.income import as_received
from companion.games.gaia.state import GaiaState, Player


def has_ship_site(player: Player) -> bool:
    if not player.structures:
        return True  # the table does not log buildings
    return any(
        (building == "mine" and (planet not in player.shared or has_institute(player)))
        or (building == "institute" and player.can(Ability.SPACE_STATIONS))
        for planet, building in player.structures.items()
    )


def place_ships(player: Player, wanted: int) -> int:
    """Returns how many the fleet and the player's sites allowed."""
    room = player.level("trade-volume").fleet - player.ships
    placed = max(0, min(wanted, room)) if has_ship_site(player) else 0
    player.ships += placed
    return placed


def pay(state: GaiaState, seat: int, gain: Gain, out: Outcome, source: str = "", label: str = "") -> None:
    player = state.players[seat]
    out.score(seat, gain.vp, source, label)
    tracked = state.setup.options.track_bowls
    goods = Gain(gain.credits, gain.ore, gain.knowledge, gain.qic, tokens=0 if tracked else gain.tokens)
    if any(goods):
        out.note(f"Take {as_received(player, goods)}.")
    if tracked and (gain.charge or gain.tokens):
        player.gain_power(gain.charge, gain.tokens)
        out.note(f"The bowls got {Gain(charge=gain.charge, tokens=gain.tokens)}.")
    elif gain.charge:
        out.note(f"Charge {gain.charge} power.")
    if gain.ships:
        placed = place_ships(player, gain.ships)
        out.note(f"Place {plural(placed, 'ship')}." if placed else "No ship can be placed.")


def _in_force(state: GaiaState, player: Player) -> Iterator[tuple[Effect | None, str, str]]:
    if tile := state.round_tile:
        yield tile.effect, "Round tiles", "round tile"
    if player.booster:
        yield BOOSTERS[player.booster].effect, "Boosters", "booster"
    for name in player.tiles:
        yield TECH_TILES[name].effect, "Tech tiles", "tech tile"
    for effect in player.faction.effects:
        yield effect, "Faction", player.faction.name


def yield_of(state: GaiaState, seat: int, effect: Effect) -> Gain:
    return effect.gain.times(count(state, seat, effect.per)) if effect.per else effect.gain


def triggered(state: GaiaState, seat: int, when: When) -> Iterator[tuple[int, str, str]]:
    """The points that this event would score, each with its source and label."""
    for effect, source, label in _in_force(state, state.players[seat]):
        if effect and effect.when is when:
            yield yield_of(state, seat, effect).vp, source, label


def trigger(state: GaiaState, seat: int, when: When, out: Outcome, times: int = 1) -> None:
    for vp, source, label in triggered(state, seat, when):
        out.score(seat, vp * times, source, label)


def gain_token(state: GaiaState, seat: int, name: str, out: Outcome) -> None:
    player, token = state.players[seat], FEDERATION_TOKENS[name]
    player.tokens.append(name)
    player.green_tokens += token.green
    if token.comes_with:
        out.note(f"Take the federation {token.name}.")
    pay(state, seat, token.gain, out, "Federations", "federation")
    trigger(state, seat, When.FEDERATION, out)


def flip_token(state: GaiaState, seat: int, out: Outcome) -> None:
    player = state.players[seat]
    if player.green_tokens:
        player.green_tokens -= 1
        out.note("Flip a green federation token.")
    else:
        out.warn(f"This flips a green federation token, and the log shows none for {state.name(seat)}.")
