"""What can stand on a planet, and the corrections that make the log show what does."""

from collections.abc import Iterator

from companion.core.kit import Fix, Message, Outcome, Refusal, Term, Text, Warn, entry, fix, joined
from companion.games.gaia.base import entries
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.structures import STRUCTURES, a_structure
from companion.games.gaia.base.counts import figure, off_the_board
from companion.games.gaia.base.rules.turns import placing, planet_on_map
from companion.games.gaia.base.state import GaiaState, Player


def in_supply(player: Player, building: str) -> bool:
    structure = STRUCTURES[building]
    return off_the_board(player, building) - player.assumed.get(structure.figure, 0) < structure.supply


def upgrades_of(player: Player, planet: str) -> list[str]:
    """What the structure on a planet can become, as far as the tree goes."""
    if planet in player.shared or player.rules.planets[planet].lost:
        return []
    standing = player.structures[planet]
    options = [building for building, source in player.faction.upgrades_from.items() if source == standing]
    return [*options, "trading-station"] if standing == "lab" and player.can(Ability.DOWNGRADE) else options


def _corrections_of_the_supply(state: GaiaState, seat: int, building: str) -> Iterator[Fix]:
    player, counted_as = state.players[seat], STRUCTURES[building].figure
    if player.extra.get(counted_as, 0) > 0:
        one_fewer = entry("tally", seat, counts={counted_as: figure(player, counted_as) - 1})
        yield fix(Message("The count had one too many"), one_fewer)
    for planet in (state.rules.planets[site] for site, standing in player.structures.items() if standing == building):
        if not planet.lost or planet.id in player.shared:
            becomes = next((to for to in upgrades_of(player, planet.id) if in_supply(player, to)), None)
            name, structure = state.name(seat), a_structure(becomes)
            truth = Message("{name} has {structure} on {planet}", name=name, structure=structure, planet=planet.name)
            yield fix(truth, placing(seat, planet.id, becomes))


def need_supply(state: GaiaState, seat: int, building: str) -> None:
    if not in_supply(state.players[seat], building):
        name, structure = state.name(seat), STRUCTURES[building].name
        why = Message("{name} has no {structure} left, by the log.", name=name, structure=structure)
        raise Refusal(why, *_corrections_of_the_supply(state, seat, building), code="none-left")


def what_stands(state: GaiaState, seat: int, planet: Planet) -> Text:
    name, building = state.name(seat), a_structure(state.players[seat].structures.get(planet.id))
    return Message("The log shows {building} for {name} on {planet}.", building=building, name=name, planet=planet.name)


def planet_taken(state: GaiaState, seat: int, planet: Planet) -> Refusal:
    name, structure = state.name(seat), a_structure(state.players[seat].structures[planet.id])
    why = Message("{name} already has {structure} on {planet}.", name=name, structure=structure, planet=planet.name)
    gone = fix(Message("{name} has nothing there", name=name), placing(seat, planet.id, None))
    return Refusal(why, gone, code="planet-taken")


def need_room(state: GaiaState, seat: int, planet: Planet, building: str, may_share: bool = True) -> None:
    player, owner = state.players[seat], state.owner(planet.id)
    if planet.id in player.structures:
        raise planet_taken(state, seat, planet)
    if owner is not None and not (may_share and building == "mine" and player.can(Ability.SHARE)):
        raise planet_taken(state, owner, planet)
    if planet.lost and building != "mine":
        raise Refusal(Message("The Lost Planet holds a mine and nothing else."), code="only-a-mine")
    if owner is not None or not planet.lost:
        need_supply(state, seat, building)


def put(state: GaiaState, seat: int, planet: str, building: str) -> None:
    player = state.players[seat]
    if state.owner(planet) in (None, seat):
        player.shared.discard(planet)
    else:
        player.shared.add(planet)
    player.structures[planet] = building
    for other in state.players:
        if planet in other.gaiaformers:
            other.gaiaformers.remove(planet)
            other.forming.discard(planet)


def structure_missing(state: GaiaState, seat: int, planet: Planet, needed: str, rule: Text) -> Refusal:
    """The log lacks the structure that a move needs: offers to set it as it really stands."""
    standing, owner = state.players[seat].structures.get(planet.id), state.owner(planet.id)
    structure = STRUCTURES[needed].one
    fixes: list[Fix] = []
    if standing and needed in upgrades_of(state.players[seat], planet.id):
        missed = entry("upgrade", seat, planet=planet.id, to=needed)
        fixes.append(fix(Message("Log the missed upgrade to {structure}", structure=structure), missed))
    clear = [placing(owner, planet.id, None)] if owner is not None and owner != seat else []
    stood = Message("{structure:capital} stood there (no points)", structure=structure)
    fixes.append(fix(stood, *clear, placing(seat, planet.id, needed)))
    return Refusal(joined("sentences", rule, what_stands(state, seat, planet)), *fixes, code="structure-missing")


def check_place(state: GaiaState, sent: entries.StructureCorrection, warn: Warn) -> None:
    planet, standing = planet_on_map(state, sent.planet), state.players[sent.seat].structures.get(sent.planet)
    if sent.building is None or sent.building == standing:
        return
    if standing is None:
        need_room(state, sent.seat, planet, sent.building)
    elif planet.lost or state.owner(planet.id) not in (None, sent.seat):
        why = Message("{name} can have only a mine on {planet}.", name=state.name(sent.seat), planet=planet.name)
        raise Refusal(why, code="only-a-mine")
    else:
        need_supply(state, sent.seat, sent.building)


def place(state: GaiaState, sent: entries.StructureCorrection, out: Outcome) -> None:
    if sent.building:
        put(state, sent.seat, sent.planet, sent.building)
    else:
        if state.players[sent.seat].structures.pop(sent.planet, None) and state.round:
            out.note(Term("points-stay", "Any points for building it stay, until that move is undone in the log."))
        state.players[sent.seat].shared.discard(sent.planet)
