"""Mines, upgrades and the corrections of them."""

from companion.core.entry import entry
from companion.core.refusal import Fix, Refusal, fix
from companion.core.rules import Warn
from companion.core.state import Outcome
from companion.core.words import listing, plural, sentence_case, with_article
from companion.games.gaia.base import entries
from companion.games.gaia.base.components.effects import ANY_STEP, LOST_PLANET
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.structures import SPACE_STATIONS, STRUCTURES
from companion.games.gaia.base.components.tracks import PROJECT_TOKENS, TOP_LEVEL
from companion.games.gaia.base.counts import figure, gaiaformers, off_the_board
from companion.games.gaia.base.income import as_received
from companion.games.gaia.base.mines import mine_terms, unpriced_terms
from companion.games.gaia.base.rules.power import check_tokens, project_tokens
from companion.games.gaia.base.rules.rewards import gain_token, pay, trigger
from companion.games.gaia.base.rules.turns import (
    Follows,
    act,
    check_action,
    check_turn,
    placing,
    planet_on_map,
    spend_action,
    wrong_faction,
)
from companion.games.gaia.base.state import GaiaState, Player


def _in_supply(player: Player, building: str) -> bool:
    structure = STRUCTURES[building]
    return off_the_board(player, building) - player.assumed.get(structure.figure, 0) < structure.supply


def _upgrades_of(player: Player, planet: str) -> list[str]:
    """What the structure on a planet can become, as far as the tree goes."""
    if planet in player.shared or player.rules.planets[planet].lost:
        return []
    standing = player.structures[planet]
    options = [building for building, source in player.faction.upgrades_from.items() if source == standing]
    return [*options, "trading-station"] if standing == "lab" and player.can(Ability.DOWNGRADE) else options


def _need_supply(state: GaiaState, seat: int, building: str) -> None:
    if _in_supply(player := state.players[seat], building):
        return
    structure, name, fixes = STRUCTURES[building], state.name(seat), []
    for planet in (state.rules.planets[site] for site, standing in player.structures.items() if standing == building):
        if not planet.lost or planet.id in player.shared:
            becomes = next((to for to in _upgrades_of(player, planet.id) if _in_supply(player, to)), None)
            truth = with_article(STRUCTURES[becomes].name) if becomes else "nothing"
            fixes.append(fix(f"{name} has {truth} on {planet.name}", placing(seat, planet.id, becomes)))
    if player.extra.get(structure.figure, 0) > 0:
        one_fewer = entry("tally", seat, counts={structure.figure: figure(player, structure.figure) - 1})
        fixes.insert(0, fix("The count had one too many", one_fewer))
    if structure.supply == 1:
        raise Refusal(f"{name} has the {structure.name} on the map already, by the log.", *fixes, code="none-left")
    raise Refusal(
        f"{name} has all {plural(structure.supply, structure.name)} on the map already, by the log.",
        *fixes,
        code="none-left",
    )


def planet_taken(state: GaiaState, seat: int, planet: Planet) -> Refusal:
    standing = STRUCTURES[state.players[seat].structures[planet.id]].name
    gone = fix(f"{state.name(seat)} has nothing there", placing(seat, planet.id, None))
    return Refusal(
        f"{state.name(seat)} already has {with_article(standing)} on {planet.name}.", gone, code="planet-taken"
    )


def _need_room(state: GaiaState, seat: int, planet: Planet, building: str, may_share: bool = True) -> None:
    player, owner = state.players[seat], state.owner(planet.id)
    if planet.id in player.structures:
        raise planet_taken(state, seat, planet)
    if owner is not None and not (may_share and building == "mine" and player.can(Ability.SHARE)):
        raise planet_taken(state, owner, planet)
    if planet.lost and building != "mine":
        raise Refusal("The Lost Planet holds a mine and nothing else.", code="only-a-mine")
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
        warn(f"The {faction.name} start on {faction.home} planets.", "not-home")
    if player.starts >= len(faction.starts):
        warn(f"The {faction.name} start with {plural(len(faction.starts), faction.starts[0])}.", "too-many-starts")


def start(state: GaiaState, sent: entries.Start, out: Outcome) -> None:
    player = state.players[sent.seat]
    _put(state, sent.seat, sent.planet, player.faction.starts[0])
    player.starts += 1
    if player.starts == 1 and (track := player.faction.track):
        level = state.rules.tracks[track].levels[1]
        if (
            gains := [words for _, words in as_received(player, level.once).parts()]
            + ["a gaiaformer"] * level.gaiaformers
        ):
            out.note(f"Starting on {state.rules.tracks[track].name} 1 brings {listing(gains)}.")


def _brings_mine(planet: Planet) -> Follows:
    return lambda offer: offer == LOST_PLANET if planet.lost else offer.grants("mine")


def check_mine(state: GaiaState, sent: entries.Mine, warn: Warn) -> None:
    seat, planet = sent.seat, planet_on_map(state, sent.planet)
    _need_room(state, seat, planet, "mine")
    check_turn(state, seat, warn, _brings_mine(planet))
    for other in state.seats:
        if other != seat and planet.id in state.players[other].gaiaformers:
            warn(f"The log shows a gaiaformer of {state.name(other)} on {planet.name}.", "other-owner")
    if planet.id in state.players[seat].forming:
        warn(f"The gaiaformer came to {planet.name} in this round, and a mine must wait for the next.", "not-formed")
    if planet.lost and state.owner(planet.id) is None and state.players[seat].research["navigation"] < TOP_LEVEL:
        warn(
            f"The Lost Planet needs Navigation 5, which the log does not show for {state.name(seat)}.", "level-missing"
        )


def mine(state: GaiaState, sent: entries.Mine, out: Outcome) -> None:
    seat, player, planet = sent.seat, state.players[sent.seat], state.rules.planets[sent.planet]
    if not planet.lost and player.grant("mine"):
        terms = mine_terms(state, seat, planet)
        out.note(terms.bill)
    else:
        terms = unpriced_terms(state, seat, planet)
    act(state, seat, _brings_mine(planet), late=planet.lost)
    pay(state, seat, terms.reward, out)
    _put(state, seat, planet.id, "mine")
    for when, times in terms.triggers:
        trigger(state, seat, when, out, times)


def check_gaiaformer(state: GaiaState, sent: entries.Gaiaformer, warn: Warn) -> None:
    player, planet = state.players[sent.seat], planet_on_map(state, sent.planet)
    if planet.printed != "transdim":
        raise Refusal("A gaiaformer goes on a transdim planet.", code="not-transdim")
    for seat, other in enumerate(state.players):
        if planet.id in other.structures:
            raise planet_taken(state, seat, planet)
        if planet.id in other.gaiaformers:
            raise Refusal(f"{state.name(seat)} has a gaiaformer on {planet.name} already.", code="planet-taken")
    check_turn(state, sent.seat, warn)
    if len(player.gaiaformers) >= gaiaformers(player):
        warn(f"The log shows no gaiaformer left for {state.name(sent.seat)}.", "no-gaiaformer")
    check_tokens(state, sent.seat, project_tokens(player), "this Gaia project", warn)


def gaiaformer(state: GaiaState, sent: entries.Gaiaformer, out: Outcome) -> None:
    player = state.players[sent.seat]
    grant = player.grant(sent.kind)
    act(state, sent.seat, lambda offer: offer.grants(sent.kind), late=False)
    player.gaiaformers.append(sent.planet)
    player.paid_to_gaia = 0
    if grant and grant.free:
        out.note("It takes no tokens, and is a Gaia planet at once.")
        return
    player.forming.add(sent.planet)
    if not state.setup.options.track_bowls:
        out.note(f"Move {PROJECT_TOKENS[player.research['gaia']]} tokens to the Gaia area.")


def _missing(state: GaiaState, seat: int, planet: Planet, needed: str, rule: str) -> Refusal:
    """The log lacks the structure that a move needs: offers to set it as it really stands."""
    standing, owner = state.players[seat].structures.get(planet.id), state.owner(planet.id)
    shown = with_article(STRUCTURES[standing].name) if standing else "nothing"
    wanted = with_article(STRUCTURES[needed].name)
    fixes: list[Fix] = []
    if standing and needed in _upgrades_of(state.players[seat], planet.id):
        missed = entry("upgrade", seat, planet=planet.id, to=needed)
        fixes.append(fix(f"Log the missed upgrade to {wanted}", missed))
    clear = [placing(owner, planet.id, None)] if owner is not None and owner != seat else []
    fixes.append(fix(f"{sentence_case(wanted)} stood there (no points)", *clear, placing(seat, planet.id, needed)))
    return Refusal(
        f"{rule} The log shows {shown} for {state.name(seat)} on {planet.name}.", *fixes, code="structure-missing"
    )


def _is_downgrade(player: Player, sent: entries.Upgrade) -> bool:
    return player.structures[sent.planet] != player.faction.upgrades_from[sent.to]


def check_upgrade(state: GaiaState, sent: entries.Upgrade, warn: Warn) -> None:
    seat, player, planet = sent.seat, state.players[sent.seat], planet_on_map(state, sent.planet)
    if sent.to not in player.faction.upgrades_from:
        raise Refusal("A mine is built, not upgraded to.", code="no-such-upgrade")
    if planet.lost:
        raise Refusal("The Lost Planet cannot be upgraded.", code="only-a-mine")
    if planet.id in player.shared:
        host = state.owner(planet.id)
        alone = [*([] if host is None else [placing(host, planet.id, None)]), placing(seat, planet.id, "mine")]
        raise Refusal(
            "A mine on a shared planet cannot be upgraded.", fix("Nobody else is there", *alone), code="only-a-mine"
        )
    if planet.id not in player.structures or sent.to not in _upgrades_of(player, planet.id):
        source = player.faction.upgrades_from[sent.to]
        target, needed = (with_article(STRUCTURES[building].name) for building in (sent.to, source))
        raise _missing(state, seat, planet, source, f"{sentence_case(target)} is an upgrade of {needed}.")
    _need_supply(state, seat, sent.to)
    check_turn(state, seat, warn)
    if _is_downgrade(player, sent):
        check_action(state, seat, "downgrade", warn)


def upgrade(state: GaiaState, sent: entries.Upgrade, out: Outcome) -> None:
    seat, player, target = sent.seat, state.players[sent.seat], STRUCTURES[sent.to]
    act(state, seat, lambda offer: offer.grants(sent.kind, sent.to), late=False)
    if _is_downgrade(player, sent):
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
        raise wrong_faction(state, seat, "Only the Ambas can swap their institute.")
    if planet.lost:
        raise Refusal("The institute cannot move to the Lost Planet.", code="only-a-mine")
    if player.structures.get(planet.id) != "mine":
        raise _missing(state, seat, planet, "mine", "The institute swaps with a mine.")
    check_turn(state, seat, warn)
    check_action(state, seat, "swap", warn)


def swap(state: GaiaState, sent: entries.Swap, out: Outcome) -> None:
    player = state.players[sent.seat]
    act(state, sent.seat)
    spend_action(state, sent.seat, "swap")
    if former := next((site for site, building in player.structures.items() if building == "institute"), None):
        player.structures[former], player.structures[sent.planet] = "mine", "institute"


def check_place(state: GaiaState, sent: entries.Place, warn: Warn) -> None:
    planet, standing = planet_on_map(state, sent.planet), state.players[sent.seat].structures.get(sent.planet)
    if sent.building is None or sent.building == standing:
        return
    if standing is None:
        _need_room(state, sent.seat, planet, sent.building)
    elif planet.lost or state.owner(planet.id) not in (None, sent.seat):
        raise Refusal(f"{state.name(sent.seat)} can have only a mine on {planet.name}.", code="only-a-mine")
    else:
        _need_supply(state, sent.seat, sent.building)


def place(state: GaiaState, sent: entries.Place, out: Outcome) -> None:
    if sent.building:
        _put(state, sent.seat, sent.planet, sent.building)
    else:
        if state.players[sent.seat].structures.pop(sent.planet, None) and state.round:
            out.note("Any points for building it stay, until that move is undone in the log.")
        state.players[sent.seat].shared.discard(sent.planet)


def check_space_station(state: GaiaState, sent: entries.SpaceStation, warn: Warn) -> None:
    player = state.players[sent.seat]
    if not player.can(Ability.SPACE_STATIONS):
        raise wrong_faction(state, sent.seat, "Only the Ivits can place space stations.")
    if figure(player, "space-stations") >= SPACE_STATIONS:
        one_fewer = entry("tally", sent.seat, counts={"space-stations": SPACE_STATIONS - 1})
        raise Refusal(
            f"All {SPACE_STATIONS} space stations are placed already.",
            fix("One was still left", one_fewer),
            code="none-left",
        )
    check_turn(state, sent.seat, warn)
    check_action(state, sent.seat, "space-station", warn)


def space_station(state: GaiaState, sent: entries.SpaceStation, out: Outcome) -> None:
    player = state.players[sent.seat]
    act(state, sent.seat)
    spend_action(state, sent.seat, "space-station")
    player.add("space-stations", 1)
