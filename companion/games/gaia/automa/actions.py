"""What the Automa does in a turn. An action says whether it could be done, and notes what to move on the table."""

from dataclasses import dataclass, field

from companion.core.kit import Message, Outcome, Term, Text, capital, joined
from companion.games.gaia.automa import choosing, components
from companion.games.gaia.automa.choosing import TieBreaker, choose, count_along
from companion.games.gaia.automa.components import AUTOMA, PLAYER, Card
from companion.games.gaia.automa.state import Deed, Reason, setup_of
from companion.games.gaia.base import sources
from companion.games.gaia.base.components.phrases import with_full_stop
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.components.tracks import TOP_LEVEL, TRACKS
from companion.games.gaia.base.counts import planet_types
from companion.games.gaia.base.rules.research import ADVANCED_LEVEL
from companion.games.gaia.base.rules.structures import in_supply, put
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import is_near
from companion.games.gaia.lost_fleet.components.actions import WRECKS
from companion.games.gaia.lost_fleet.rules.mines import measure_distance
from companion.games.gaia.lost_fleet.state import explorers
from companion.games.gaia.starmap.rules import offer_charges
from companion.games.gaia.starmap.screen import free_charge
from companion.games.gaia.starmap.state import galaxy_of, map_of, planets_near, sites

_ABILITY = Term("ability", "ability")


def with_its_bonus(state: GaiaState, vp: int) -> int:
    """A gain of 0 stays 0."""
    return vp and vp + setup_of(state).difficulty.bonus


@dataclass(frozen=True)
class Turn:
    state: GaiaState
    # The support card, which settles every choice of the turn.
    card: Card
    out: Outcome
    deeds: list[Deed] = field(default_factory=list)

    def plays(self, faction: str) -> bool:
        return self.state.players[AUTOMA].faction_id == faction

    def gain(self, vp: int, source: Text, label: Text) -> None:
        self.out.score(AUTOMA, with_its_bonus(self.state, vp), source, label)


def _offer_the_charge(turn: Turn, planet: str) -> Text:
    """Going on alone, it does not wait for a free charge. So one that is made on the cardboard stays in its list."""
    state = turn.state
    offer_charges(state, AUTOMA, planet, turn.out)
    is_free = map_of(state).players[PLAYER].latest_offer == 1
    if not (is_free and PLAYER in state.passed) or state.setup.options.track_bowls:
        return ""
    return with_full_stop(free_charge(state, PLAYER))


def mine(turn: Turn, reach: int, *first: TieBreaker) -> bool:
    state, automa, own = turn.state, turn.state.players[AUTOMA], list(sites(turn.state, AUTOMA))
    valid = planets_near(state, own, reach) & choosing.empty_planets(state)
    if not (valid and in_supply(automa, "mine")):
        return False
    chosen = choose(
        state,
        valid,
        Message("Empty planets within range {range}", range=reach),
        turn.card,
        *first,
        *choosing.for_the_final_tile(state, turn.card),
        choosing.fewest_steps(state),
        choosing.near_the_player(state),
    )
    planet, apart = state.rules.planets[chosen.planet], not is_near(chosen.at, own, 1)
    if turn.plays("geodens") and planet.type not in planet_types(automa):
        turn.gain(components.GEODENS_VP, sources.FACTION, _ABILITY)
    put(state, AUTOMA, planet.id, "mine")
    automa.add("satellites", apart)
    remark = joined(
        "sentences",
        Message("It is a Gaia planet now.") if planet.printed == "transdim" else None,
        Message("It gains a satellite.") if apart else None,
        _offer_the_charge(turn, planet.id),
    )
    turn.deeds.append(chosen.deed("mine", Message("Mine on {planet}", planet=planet.name), remark))
    return True


def upgrade(turn: Turn, kinds: tuple[tuple[str, str], ...] = components.UPGRADES) -> bool:
    state, automa = turn.state, turn.state.players[AUTOMA]
    for old, new in kinds:
        valid = [planet for planet in galaxy_of(state).hex_of if automa.structures.get(planet) == old]
        if valid and in_supply(automa, new):
            break
    else:
        return False
    names = {"old": STRUCTURES[old].one, "new": STRUCTURES[new].one}
    why = Message("Its first possible upgrade is {old} to {new}", **names)
    chosen = choose(
        state, valid, why, turn.card, *choosing.for_the_distance(state, new, old), choosing.near_the_player(state)
    )
    automa.structures[chosen.planet] = new
    if setup_of(state).lost_fleet:
        measure_distance(state, AUTOMA, chosen.planet)
    planet = state.rules.planets[chosen.planet].name
    text = Message("{structure:capital} on {planet}", structure=STRUCTURES[new].name, planet=planet)
    turn.deeds.append(chosen.deed(new, text, _offer_the_charge(turn, chosen.planet)))
    if turn.plays("hadsch-hallas") and new == "trading-station":
        turn.gain(components.HADSCH_HALLAS_VP, sources.FACTION, _ABILITY)
    if turn.plays("firaks") and new == "lab":
        research(turn, open_tracks(state), Message("The Firaks research after building a lab"))
    return True


def mine_or_upgrade(turn: Turn, reach: int, *first: TieBreaker) -> None:
    if mine(turn, reach, *first):
        return
    index = len(turn.deeds)
    if upgrade(turn):
        instead = Reason(Message("It cannot build a mine, so it upgrades"))
        turn.deeds[index] = turn.deeds[index]._replace(reasons=(instead, *turn.deeds[index].reasons))


def _tile_above(state: GaiaState, track: str) -> str | None:
    """While it still lies there."""
    tile = state.setup.layout.advanced[track]
    return None if any(tile in player.tiles + player.covered for player in state.players) else tile


def open_tracks(state: GaiaState) -> list[str]:
    def is_open(track: str) -> bool:
        level, top_is_free = state.players[AUTOMA].research[track], TOP_LEVEL not in _levels(state, track)
        return level < ADVANCED_LEVEL or (level == ADVANCED_LEVEL and (top_is_free or bool(_tile_above(state, track))))

    return list(filter(is_open, TRACKS))


def _levels(state: GaiaState, track: str) -> list[int]:
    return [player.research[track] for player in state.players]


def highest_tracks(state: GaiaState) -> list[str]:
    levels = {track: state.players[AUTOMA].research[track] for track in open_tracks(state)}
    return [track for track, level in levels.items() if level == max(levels.values())]


def research(turn: Turn, valid: list[str], why: Text) -> None:
    if not valid:
        return
    state, automa = turn.state, turn.state.players[AUTOMA]
    track, counted = count_along(valid, turn.card)
    name, reasons = TRACKS[track].name, (Reason(why), counted) if len(valid) > 1 else (Reason(why),)
    if automa.research[track] == ADVANCED_LEVEL and (tile := _tile_above(state, track)):
        # A covered tile is out of the game, and counts for nothing.
        automa.covered.append(tile)
        text = Message("Remove the advanced tile above {track}", track=name)
        turn.deeds.append(Deed("tile", text, (*reasons, Reason(Message("On level 4 it takes the tile, and stays")))))
    else:
        automa.research[track] += 1
        text = Message("{track} to level {level}", track=name, level=automa.research[track])
        turn.deeds.append(Deed(f"track-{track}", text, reasons))


def _to_cover(state: GaiaState) -> list[str]:
    """From the left. A wreck that it has not explored is one choice, in place of its actions."""
    choices = list(components.POWER_ACTIONS)
    if not setup_of(state).lost_fleet:
        choices += components.QIC_ACTIONS
    else:
        for wreck, actions in components.WRECK_ACTIONS.items():
            choices += actions if AUTOMA in explorers(state)[wreck] else [wreck]
    return [choice for choice in choices if choice not in state.taken]


def _cover(turn: Turn, name: str, *reasons: Reason) -> None:
    action = turn.state.rules.actions[name]
    turn.state.taken[name] = AUTOMA
    if action.lies_on:
        where = Message("On the {wreck}, for {cost}.", wreck=WRECKS[action.lies_on], cost=action.cost)
    else:
        where = Message("For {cost}.", cost=action.cost)
    text = Message("Cover “{action}”", action=capital(action.name))
    turn.deeds.append(Deed("action", text, reasons, where, lapses=True))


def cover(turn: Turn) -> None:
    if not (valid := _to_cover(state := turn.state)):
        return
    choice, counted = count_along(valid, turn.card)
    reasons = Reason(Message("The actions that are still free")), counted
    if choice in WRECKS:
        explorers(state)[choice].append(AUTOMA)
        at = next((at for at, tile in galaxy_of(state).landmarks.items() if tile.id == choice), None)
        first = Reason(Message("It explores a ship before it covers an action there"))
        text = Message("Shuttle to the {wreck}", wreck=WRECKS[choice])
        place = Message("On place {place}.", place=len(explorers(state)[choice]))
        turn.deeds.append(Deed(choice, text, (*reasons, first), place, at))
        return
    _cover(turn, choice, *reasons)
    aboard = components.WRECK_ACTIONS.get(state.rules.actions[choice].lies_on, ())
    if choice in aboard[1:] and (beside := aboard[aboard.index(choice) - 1]) not in state.taken:
        _cover(turn, beside, Reason(Message("On a ship it also covers the action to the left")))


_ANY_TRACK = Message("The tracks on which it can advance")


def faction_action(turn: Turn) -> None:
    state, faction = turn.state, turn.state.players[AUTOMA].faction_id
    match faction:
        case "terrans":
            gaia = [track for track in open_tracks(state) if track == "gaia"]
            research(turn, gaia, Message("The Terrans research only this track"))
            mine_or_upgrade(turn, 4, choosing.transdim(state))
        case "xenos":
            mine_or_upgrade(turn, 2)
            cover(turn)
        case "taklons":
            mine_or_upgrade(turn, 3, choosing.near_the_player(state))
            cover(turn)
        case "hadsch-hallas":
            if not upgrade(turn):
                mine(turn, 3)
        case "geodens":
            research(turn, open_tracks(state), _ANY_TRACK)
            cover(turn)
        case "firaks":
            upgrade(turn, components.FIRAKS_UPGRADES)
        case "itars":
            cover(turn)
            cover(turn)
    turn.gain(components.FACTIONS[faction].vp, sources.FACTION, Term("faction-action", "faction action"))


def take(turn: Turn, action: Term) -> None:
    match action:
        case components.MINE:
            mine_or_upgrade(turn, turn.card.range)
        case components.UPGRADE:
            upgrade(turn)
        case components.ANY_RESEARCH:
            research(turn, open_tracks(turn.state), _ANY_TRACK)
        case components.HIGHEST_RESEARCH:
            research(turn, highest_tracks(turn.state), Message("The highest tracks on which it can advance"))
        case components.COVER:
            cover(turn)
            if turn.plays("xenos"):
                cover(turn)
        case components.FACTION_ACTION:
            faction_action(turn)
