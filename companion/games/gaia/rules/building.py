"""Mines, upgrades and the corrections of them."""

from companion.core.entry import entry
from companion.core.refusal import Fix, Refusal, fix
from companion.core.state import Outcome
from companion.core.words import listing, plural, sentence_case, with_article
from companion.games.gaia import entries
from companion.games.gaia.components.effects import ANY_STEP, LOST_PLANET, When
from companion.games.gaia.components.factions import Ability
from companion.games.gaia.components.planets import PLANETS, Planet, terraforming_steps
from companion.games.gaia.components.structures import SPACE_STATIONS, STRUCTURES
from companion.games.gaia.components.tracks import TOP_LEVEL, TRACKS
from companion.games.gaia.counts import figure, has_institute, off_the_board, planet_types
from companion.games.gaia.income import as_received
from companion.games.gaia.rules.rewards import gain_token, pay, trigger
from companion.games.gaia.rules.trade import use_ship
from companion.games.gaia.rules.turns import act, need_ability, need_expansion, placing, planet_on_map, spend_action
from companion.games.gaia.state import GaiaState, Player


def in_supply(player: Player, building: str) -> bool:
    return off_the_board(player, building) < STRUCTURES[building].supply


def upgrades_of(player: Player, planet: str) -> list[str]:
    """What the structure on a planet can become, as far as the tree goes."""
    if planet in player.shared or PLANETS[planet].lost:
        return []
    standing = player.structures[planet]
    options = [building for building, source in player.faction.upgrades_from.items() if source == standing]
    return [*options, "trading-station"] if standing == "lab" and player.can(Ability.DOWNGRADE) else options


def _need_supply(state: GaiaState, seat: int, building: str) -> None:
    player, structure = state.players[seat], STRUCTURES[building]
    if in_supply(player, building):
        return
    fixes = []
    for planet, standing in player.structures.items():
        if standing == building and not (PLANETS[planet].lost and planet not in player.shared):
            becomes = next((to for to in upgrades_of(player, planet) if in_supply(player, to)), None)
            truth = with_article(STRUCTURES[becomes].name) if becomes else "nothing"
            fixes.append(
                fix(f"{state.name(seat)} has {truth} on {PLANETS[planet].name}", placing(seat, planet, becomes))
            )
    if player.extra.get(structure.figure, 0) > 0:
        one_fewer = entry("tally", seat, counts={structure.figure: figure(player, structure.figure) - 1})
        fixes.insert(0, fix("The count had one too many", one_fewer))
    built = f"all {plural(structure.supply, structure.name)}" if structure.supply > 1 else f"the {structure.name}"
    raise Refusal(f"{state.name(seat)} has {built} on the map already, by the log.", *fixes)


def _taken(state: GaiaState, seat: int, planet: Planet) -> Refusal:
    standing = STRUCTURES[state.players[seat].structures[planet.id]].name
    gone = fix(f"{state.name(seat)} has nothing there", placing(seat, planet.id, None))
    return Refusal(f"{state.name(seat)} already has {with_article(standing)} on {planet.name}.", gone)


def _need_room(state: GaiaState, seat: int, planet: Planet, building: str, may_share: bool = True) -> bool:
    """Checks that a new structure fits there. Returns whether it is a guest on another's planet."""
    player, owner = state.players[seat], state.owner(planet.id)
    if planet.id in player.structures:
        raise _taken(state, seat, planet)
    if owner is not None and not (may_share and building == "mine" and player.can(Ability.SHARE)):
        raise _taken(state, owner, planet)
    if planet.lost and building != "mine":
        raise Refusal("The Lost Planet holds a mine and nothing else.")
    if owner is not None or not planet.lost:
        _need_supply(state, seat, building)
    return owner is not None


def _put(player: Player, planet: str, building: str, shared: bool = False) -> None:
    player.structures[planet] = building
    if shared:
        player.shared.add(planet)


def start(state: GaiaState, sent: entries.Start, out: Outcome) -> None:
    player, planet = state.players[sent.seat], planet_on_map(state, sent.planet)
    faction = player.faction
    _need_room(state, sent.seat, planet, faction.starts[0], may_share=False)
    if planet.type != faction.home:
        out.warn(f"The {faction.name} start on {faction.home} planets.")
    if player.starts >= len(faction.starts):
        out.warn(f"The {faction.name} start with {plural(len(faction.starts), faction.starts[0])}.")
    _put(player, planet.id, faction.starts[0])
    player.starts += 1
    if player.starts == 1 and faction.track:
        level = TRACKS[faction.track].levels[1]
        if (
            gains := [words for _, words in as_received(player, level.once).parts()]
            + ["a gaiaformer"] * level.gaiaformers
        ):
            out.note(f"Starting on {TRACKS[faction.track].name} 1 brings {listing(gains)}.")


def mine(state: GaiaState, sent: entries.Mine, out: Outcome) -> None:
    seat, player, planet = sent.seat, state.players[sent.seat], planet_on_map(state, sent.planet)
    if sent.by_ship:
        need_expansion(state, "Building by ship")
    shared = _need_room(state, seat, planet, "mine")
    act(state, seat, out, lambda offer: planet.lost and offer == LOST_PLANET)
    if planet.lost and not shared and player.research["navigation"] < TOP_LEVEL:
        out.warn(f"The Lost Planet needs Navigation 5, which the log does not show for {state.name(seat)}.")
    if sent.by_ship:
        use_ship(state, seat, out)
    if has_institute(player) and (shared or planet.type not in planet_types(player)):
        pay(state, seat, player.faction.for_sharing if shared else player.faction.for_new_type, out)
    _put(player, planet.id, "mine", shared)
    trigger(state, seat, When.MINE, out)
    if not shared:
        trigger(state, seat, When.TERRAFORM, out, terraforming_steps(player.faction.home, planet))
        if planet.type == "gaia":
            trigger(state, seat, When.GAIA_MINE, out)


def _missing(state: GaiaState, seat: int, planet: Planet, needed: str, rule: str) -> Refusal:
    """The log lacks the structure that a move needs: offers to set it as it really stands."""
    standing, owner = state.players[seat].structures.get(planet.id), state.owner(planet.id)
    shown = with_article(STRUCTURES[standing].name) if standing else "nothing"
    wanted = with_article(STRUCTURES[needed].name)
    fixes: list[Fix] = []
    if standing and needed in upgrades_of(state.players[seat], planet.id):
        missed = entry("upgrade", seat, planet=planet.id, to=needed)
        fixes.append(fix(f"Log the missed upgrade to {wanted}", missed))
    clear = [placing(owner, planet.id, None)] if owner is not None and owner != seat else []
    fixes.append(fix(f"{sentence_case(wanted)} stood there (no points)", *clear, placing(seat, planet.id, needed)))
    return Refusal(f"{rule}, and the log shows {shown} for {state.name(seat)} on {planet.name}.", *fixes)


def upgrade(state: GaiaState, sent: entries.Upgrade, out: Outcome) -> None:
    seat, player, planet = sent.seat, state.players[sent.seat], planet_on_map(state, sent.planet)
    target = STRUCTURES[sent.to]
    if sent.to not in player.faction.upgrades_from:
        raise Refusal("A mine is built, not upgraded to.")
    if planet.lost:
        raise Refusal("The Lost Planet cannot be upgraded.")
    if planet.id in player.shared:
        host = state.owner(planet.id)
        alone = [*([] if host is None else [placing(host, planet.id, None)]), placing(seat, planet.id, "mine")]
        raise Refusal("A mine on a shared planet cannot be upgraded.", fix("Nobody else is there", *alone))
    if planet.id not in player.structures or sent.to not in upgrades_of(player, planet.id):
        source = player.faction.upgrades_from[sent.to]
        rule = f"{sentence_case(with_article(target.name))} is an upgrade of {with_article(STRUCTURES[source].name)}"
        raise _missing(state, seat, planet, source, rule)
    _need_supply(state, seat, sent.to)
    act(state, seat, out)
    if player.structures[planet.id] != player.faction.upgrades_from[sent.to]:
        spend_action(state, seat, "downgrade", out)
        player.follow_ups.append(ANY_STEP)
    _put(player, planet.id, sent.to)
    if target.scores:
        trigger(state, seat, target.scores, out)
    if target.brings:
        player.follow_ups.append(target.brings)
    if sent.to == "institute" and player.faction.institute_token:
        gain_token(state, seat, player.faction.institute_token, out)


def swap(state: GaiaState, sent: entries.Swap, out: Outcome) -> None:
    seat, player, planet = sent.seat, state.players[sent.seat], planet_on_map(state, sent.planet)
    need_ability(state, seat, Ability.SWAP, "swap their institute")
    if planet.lost:
        raise Refusal("The institute cannot move to the Lost Planet.")
    if player.structures.get(planet.id) != "mine":
        raise _missing(state, seat, planet, "mine", "The institute swaps with a mine")
    act(state, seat, out)
    spend_action(state, seat, "swap", out)
    if former := next((site for site, building in player.structures.items() if building == "institute"), None):
        player.structures[former], player.structures[planet.id] = "mine", "institute"


def place(state: GaiaState, sent: entries.Place, out: Outcome) -> None:
    player, planet = state.players[sent.seat], planet_on_map(state, sent.planet)
    if sent.building is None:
        player.structures.pop(planet.id, None)
        player.shared.discard(planet.id)
    elif planet.id not in player.structures:
        _put(player, planet.id, sent.building, _need_room(state, sent.seat, planet, sent.building))
    else:
        hosted = state.owner(planet.id) not in (None, sent.seat)
        if player.structures[planet.id] != sent.building:
            if planet.lost or hosted:
                raise Refusal(f"{state.name(sent.seat)} can have only a mine on {planet.name}.")
            _need_supply(state, sent.seat, sent.building)
        _put(player, planet.id, sent.building)
        if not hosted:
            player.shared.discard(planet.id)


def space_station(state: GaiaState, sent: entries.SpaceStation, out: Outcome) -> None:
    player = state.players[sent.seat]
    need_ability(state, sent.seat, Ability.SPACE_STATIONS, "place space stations")
    if figure(player, "space-stations") >= SPACE_STATIONS:
        one_fewer = entry("tally", sent.seat, counts={"space-stations": SPACE_STATIONS - 1})
        raise Refusal(f"All {SPACE_STATIONS} space stations are placed already.", fix("One was still left", one_fewer))
    act(state, sent.seat, out)
    spend_action(state, sent.seat, "space-station", out)
    player.add("space-stations", 1)
