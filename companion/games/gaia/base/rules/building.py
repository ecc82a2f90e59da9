"""Mines, upgrades and the corrections of them."""

from companion.core.entry import entry
from companion.core.messages import Message, Term, Text, joined
from companion.core.prices import Price, costs, in_all
from companion.core.refusal import Fix, Refusal, fix
from companion.core.rules import Warn
from companion.core.state import Outcome
from companion.games.gaia.base import entries, sources
from companion.games.gaia.base.components.effects import ANY_STEP, LOST_PLANET
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.phrases import all_of, in_tokens
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import priced
from companion.games.gaia.base.components.structures import SPACE_STATIONS, STRUCTURES
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.counts import figure, off_the_board, spare_gaiaformers
from companion.games.gaia.base.income import as_received
from companion.games.gaia.base.mines import bill, grant_for, mine_terms, places_lost_planet
from companion.games.gaia.base.rules.power import lacks_tokens, project_tokens
from companion.games.gaia.base.rules.rewards import gain_token, receive_gain, trigger
from companion.games.gaia.base.rules.turns import (
    Follows,
    act,
    carry_on,
    check_action,
    check_turn,
    placing,
    planet_on_map,
    spend_action,
    wrong_faction,
)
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


def _need_supply(state: GaiaState, seat: int, building: str) -> None:
    if in_supply(player := state.players[seat], building):
        return
    structure, name, fixes = STRUCTURES[building], state.name(seat), []
    for planet in (state.rules.planets[site] for site, standing in player.structures.items() if standing == building):
        if not planet.lost or planet.id in player.shared:
            becomes = next((to for to in upgrades_of(player, planet.id) if in_supply(player, to)), None)
            truth = (
                Message(
                    "{name} has {structure} on {planet}",
                    name=name,
                    structure=STRUCTURES[becomes].one,
                    planet=planet.name,
                )
                if becomes
                else Message("{name} has nothing on {planet}", name=name, planet=planet.name)
            )
            fixes.append(fix(truth, placing(seat, planet.id, becomes)))
    if player.extra.get(structure.figure, 0) > 0:
        one_fewer = entry("tally", seat, counts={structure.figure: figure(player, structure.figure) - 1})
        fixes.insert(0, fix(Message("The count had one too many"), one_fewer))
    if structure.supply == 1:
        raise Refusal(
            Message("{name} has the {structure} on the map already, by the log.", name=name, structure=structure.name),
            *fixes,
            code="none-left",
        )
    raise Refusal(
        Message(
            "{name} has all {structures} on the map already, by the log.",
            name=name,
            structures=structure.counted(structure.supply),
        ),
        *fixes,
        code="none-left",
    )


def planet_taken(state: GaiaState, seat: int, planet: Planet) -> Refusal:
    structure = STRUCTURES[state.players[seat].structures[planet.id]].one
    gone = fix(Message("{name} has nothing there", name=state.name(seat)), placing(seat, planet.id, None))
    return Refusal(
        Message(
            "{name} already has {structure} on {planet}.",
            name=state.name(seat),
            structure=structure,
            planet=planet.name,
        ),
        gone,
        code="planet-taken",
    )


def _need_room(state: GaiaState, seat: int, planet: Planet, building: str, may_share: bool = True) -> None:
    player, owner = state.players[seat], state.owner(planet.id)
    if planet.id in player.structures:
        raise planet_taken(state, seat, planet)
    if owner is not None and not (may_share and building == "mine" and player.can(Ability.SHARE)):
        raise planet_taken(state, owner, planet)
    if planet.lost and building != "mine":
        raise Refusal(Message("The Lost Planet holds a mine and nothing else."), code="only-a-mine")
    if owner is not None or not planet.lost:
        _need_supply(state, seat, building)


def _put(state: GaiaState, seat: int, planet: str, building: str) -> None:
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


def check_start(state: GaiaState, sent: entries.Start, warn: Warn) -> None:
    player, planet = state.players[sent.seat], planet_on_map(state, sent.planet)
    faction = player.faction
    _need_room(state, sent.seat, planet, faction.starts[0], may_share=False)
    if planet.type != faction.home:
        warn(
            Message(
                "The {faction} start on {type} planets.",
                faction=faction.name,
                type=state.rules.type_names[faction.home],
            ),
            "not-home",
        )
    if player.starts >= len(faction.starts):
        structures = STRUCTURES[faction.starts[0]].counted(len(faction.starts))
        warn(
            Message("The {faction} start with {structures}.", faction=faction.name, structures=structures),
            "too-many-starts",
        )


def start(state: GaiaState, sent: entries.Start, out: Outcome) -> None:
    player = state.players[sent.seat]
    _put(state, sent.seat, sent.planet, player.faction.starts[0])
    player.starts += 1
    if player.starts == 1 and (track := player.faction.track):
        level = state.rules.tracks[track].levels[1]
        formers = [Term("gaiaformer", "a gaiaformer")] * level.gaiaformers
        if goods := all_of(*as_received(player, level.once).parts(), *formers):
            out.note(
                Term(
                    "starting-level",
                    Message("Starting on {track} 1 brings {goods}.", track=state.rules.tracks[track].name, goods=goods),
                )
            )


def _brings(state: GaiaState, sent: entries.Founding) -> Follows:
    if places_lost_planet(state, state.rules.planets[sent.planet]):
        return LOST_PLANET.__eq__
    return lambda offer: sent.takes_grants and offer.grants(sent.kind)


def _note_founding(state: GaiaState, sent: entries.Founding) -> None:
    if sent.is_carried:
        carry_on(state, sent.seat)
    else:
        act(state, sent.seat, _brings(state, sent), late=state.rules.planets[sent.planet].lost)


def check_mine(state: GaiaState, sent: entries.Mine, warn: Warn) -> None:
    seat, planet = sent.seat, planet_on_map(state, sent.planet)
    _need_room(state, seat, planet, "mine")
    check_turn(state, seat, warn, _brings(state, sent))
    for other in state.seats:
        if other != seat and planet.id in state.players[other].gaiaformers:
            warn(
                Message(
                    "The log shows a gaiaformer of {name} on {planet}.", name=state.name(other), planet=planet.name
                ),
                "other-owner",
            )
    if planet.id in state.players[seat].forming:
        warn(
            Message(
                "The gaiaformer came to {planet} in this round, and a mine must wait for the next.", planet=planet.name
            ),
            "not-formed",
        )
    if planet.lost and state.owner(planet.id) is None and state.players[seat].research["navigation"] < TOP_LEVEL:
        warn(
            Message(
                "The Lost Planet needs Navigation 5, which the log does not show for {name}.", name=state.name(seat)
            ),
            "level-missing",
        )


def mine(state: GaiaState, sent: entries.Mine, out: Outcome) -> None:
    seat, planet = sent.seat, state.rules.planets[sent.planet]
    terms = mine_terms(state, seat, planet, sent.takes_grants)
    if grant_for(state, sent):
        out.note(bill(terms, out.paid))
    _note_founding(state, sent)
    receive_gain(state, seat, terms.reward, out, sources.FACTION)
    _put(state, seat, planet.id, "mine")
    for when, times in terms.triggers:
        trigger(state, seat, when, out, times)


def check_gaiaformer(state: GaiaState, sent: entries.Gaiaformer, warn: Warn) -> None:
    player, planet = state.players[sent.seat], planet_on_map(state, sent.planet)
    if planet.printed != "transdim":
        raise Refusal(Message("A gaiaformer goes on a transdim planet."), code="not-transdim")
    for seat, other in enumerate(state.players):
        if planet.id in other.structures:
            raise planet_taken(state, seat, planet)
        if planet.id in other.gaiaformers:
            raise Refusal(
                Message("{name} has a gaiaformer on {planet} already.", name=state.name(seat), planet=planet.name),
                code="planet-taken",
            )
    check_turn(state, sent.seat, warn)
    if not spare_gaiaformers(player):
        warn(Message("The log shows no gaiaformer left for {name}.", name=state.name(sent.seat)), "no-gaiaformer")
    if lacks_tokens(state, sent.seat, project_tokens(player, sent.takes_grants)):
        warn(
            Message("{name}'s bowls held too few tokens for this Gaia project.", name=state.name(sent.seat)),
            "too-few-tokens",
        )


def price_of_gaiaformer(state: GaiaState, sent: entries.Gaiaformer) -> Price:
    return costs(sources.PROJECTS, tokens=project_tokens(state.players[sent.seat], sent.takes_grants))


def gaiaformer(state: GaiaState, sent: entries.Gaiaformer, out: Outcome) -> None:
    player = state.players[sent.seat]
    grant = grant_for(state, sent)
    _note_founding(state, sent)
    player.gaiaformers.append(sent.planet)
    player.paid_to_gaia = 0
    if grant and grant.free:
        out.note(Term("instant-project", "It takes no tokens, and is a Gaia planet at once."))
        return
    player.forming.add(sent.planet)
    if not state.setup.options.track_bowls:
        tokens = in_tokens(in_all(out.paid)["tokens"])
        out.note(Term("to-gaia-area", Message("Move {tokens} to the Gaia area.", tokens=tokens)))


def _missing(state: GaiaState, seat: int, planet: Planet, needed: str, rule: Text) -> Refusal:
    """The log lacks the structure that a move needs: offers to set it as it really stands."""
    standing, owner = state.players[seat].structures.get(planet.id), state.owner(planet.id)
    name, structure = state.name(seat), STRUCTURES[needed].one
    fixes: list[Fix] = []
    if standing and needed in upgrades_of(state.players[seat], planet.id):
        missed = entry("upgrade", seat, planet=planet.id, to=needed)
        fixes.append(fix(Message("Log the missed upgrade to {structure}", structure=structure), missed))
    clear = [placing(owner, planet.id, None)] if owner is not None and owner != seat else []
    stood = Message("{structure:capital} stood there (no points)", structure=structure)
    fixes.append(fix(stood, *clear, placing(seat, planet.id, needed)))
    if standing:
        shown = Message(
            "The log shows {structure} for {name} on {planet}.",
            structure=STRUCTURES[standing].one,
            name=name,
            planet=planet.name,
        )
    else:
        shown = Message("The log shows nothing for {name} on {planet}.", name=name, planet=planet.name)
    return Refusal(joined("sentences", rule, shown), *fixes, code="structure-missing")


def is_downgrade(player: Player, sent: entries.Upgrade) -> bool:
    return player.structures[sent.planet] != player.faction.upgrades_from[sent.to]


def check_upgrade(state: GaiaState, sent: entries.Upgrade, warn: Warn) -> None:
    seat, player, planet = sent.seat, state.players[sent.seat], planet_on_map(state, sent.planet)
    if sent.to not in player.faction.upgrades_from:
        raise Refusal(Message("A mine is built, not upgraded to."), code="no-such-upgrade")
    if planet.lost:
        raise Refusal(Message("The Lost Planet cannot be upgraded."), code="only-a-mine")
    if planet.id in player.shared:
        host = state.owner(planet.id)
        alone = [*([] if host is None else [placing(host, planet.id, None)]), placing(seat, planet.id, "mine")]
        raise Refusal(
            Message("A mine on a shared planet cannot be upgraded."),
            fix(Message("Nobody else is there"), *alone),
            code="only-a-mine",
        )
    if planet.id not in player.structures or sent.to not in upgrades_of(player, planet.id):
        source = player.faction.upgrades_from[sent.to]
        rule = Message(
            "{target:capital} is an upgrade of {source}.", target=STRUCTURES[sent.to].one, source=STRUCTURES[source].one
        )
        raise _missing(state, seat, planet, source, rule)
    _need_supply(state, seat, sent.to)
    check_turn(state, seat, warn)
    if is_downgrade(player, sent):
        check_action(state, seat, "downgrade", warn)


def price_of_upgrade(state: GaiaState, sent: entries.Upgrade) -> Price:
    player = state.players[sent.seat]
    free = is_downgrade(player, sent) or player.grant(sent.kind, sent.to)
    return () if free else priced(STRUCTURES[sent.to].price, sources.BUILDING)


def upgrade(state: GaiaState, sent: entries.Upgrade, out: Outcome) -> None:
    seat, player, target = sent.seat, state.players[sent.seat], STRUCTURES[sent.to]
    act(state, seat, lambda offer: offer.grants(sent.kind, sent.to), late=False)
    if is_downgrade(player, sent):
        spend_action(state, seat, "downgrade")
        player.follow_ups.append(ANY_STEP)
    player.structures[sent.planet] = sent.to
    if target.scores:
        trigger(state, seat, target.scores, out)
    if target.brings:
        player.follow_ups.append(target.brings)
    if sent.to == "institute" and player.faction.institute_token:
        gain_token(state, seat, player.faction.institute_token, out)


def check_swap(state: GaiaState, sent: entries.Swap, warn: Warn) -> None:
    seat, player, planet = sent.seat, state.players[sent.seat], planet_on_map(state, sent.planet)
    if not player.can(Ability.SWAP):
        raise wrong_faction(state, seat, Message("Only the Ambas can swap their institute."))
    if planet.lost:
        raise Refusal(Message("The institute cannot move to the Lost Planet."), code="only-a-mine")
    if player.structures.get(planet.id) != "mine":
        raise _missing(state, seat, planet, "mine", Message("The institute swaps with a mine."))
    check_turn(state, seat, warn)
    check_action(state, seat, "swap", warn)


def swap(state: GaiaState, sent: entries.Swap, out: Outcome) -> None:
    player = state.players[sent.seat]
    act(state, sent.seat)
    spend_action(state, sent.seat, "swap")
    if former := next((site for site, building in player.structures.items() if building == "institute"), None):
        player.structures[former], player.structures[sent.planet] = "mine", "institute"


def check_place(state: GaiaState, sent: entries.StructureCorrection, warn: Warn) -> None:
    planet, standing = planet_on_map(state, sent.planet), state.players[sent.seat].structures.get(sent.planet)
    if sent.building is None or sent.building == standing:
        return
    if standing is None:
        _need_room(state, sent.seat, planet, sent.building)
    elif planet.lost or state.owner(planet.id) not in (None, sent.seat):
        raise Refusal(
            Message("{name} can have only a mine on {planet}.", name=state.name(sent.seat), planet=planet.name),
            code="only-a-mine",
        )
    else:
        _need_supply(state, sent.seat, sent.building)


def place(state: GaiaState, sent: entries.StructureCorrection, out: Outcome) -> None:
    if sent.building:
        _put(state, sent.seat, sent.planet, sent.building)
    else:
        if state.players[sent.seat].structures.pop(sent.planet, None) and state.round:
            out.note(Term("points-stay", "Any points for building it stay, until that move is undone in the log."))
        state.players[sent.seat].shared.discard(sent.planet)


def check_space_station(state: GaiaState, sent: entries.SpaceStation, warn: Warn) -> None:
    player = state.players[sent.seat]
    if not player.can(Ability.SPACE_STATIONS):
        raise wrong_faction(state, sent.seat, Message("Only the Ivits can place space stations."))
    if figure(player, "space-stations") >= SPACE_STATIONS:
        one_fewer = entry("tally", sent.seat, counts={"space-stations": SPACE_STATIONS - 1})
        raise Refusal(
            Message("All {space_stations} space stations are placed already.", space_stations=SPACE_STATIONS),
            fix(Message("One was still left"), one_fewer),
            code="none-left",
        )
    check_turn(state, sent.seat, warn)
    check_action(state, sent.seat, "space-station", warn)


def space_station(state: GaiaState, sent: entries.SpaceStation, out: Outcome) -> None:
    player = state.players[sent.seat]
    act(state, sent.seat)
    spend_action(state, sent.seat, "space-station")
    player.add("space-stations", 1)
