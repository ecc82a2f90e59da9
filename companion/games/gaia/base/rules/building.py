"""Moves that put something on the map, or change it."""

from companion.core.kit import Message, Outcome, Price, Refusal, Term, Warn, costs, fix, in_all
from companion.games.gaia.base import entries, sources
from companion.games.gaia.base.components.effects import ANY_STEP, LOST_PLANET, When
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.phrases import all_of, in_tokens
from companion.games.gaia.base.components.prices import priced
from companion.games.gaia.base.components.structures import SPACE_STATIONS, STRUCTURES
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.counts import as_received, figure, spare_gaiaformers
from companion.games.gaia.base.mines import bill, grant_for, mine_terms, places_lost_planet
from companion.games.gaia.base.rules.power import check_tokens, project_tokens
from companion.games.gaia.base.rules.rewards import gain_token, receive_gain, trigger
from companion.games.gaia.base.rules.structures import (
    need_room,
    need_supply,
    planet_taken,
    put,
    structure_missing,
    upgrades_of,
)
from companion.games.gaia.base.rules.turns import (
    Follows,
    act,
    carry_on,
    check_action,
    check_turn,
    need_ability,
    none_left,
    placing,
    planet_on_map,
    spend_action,
)
from companion.games.gaia.base.state import GaiaState, Player


def check_start(state: GaiaState, sent: entries.Start, warn: Warn) -> None:
    player, planet = state.players[sent.seat], planet_on_map(state, sent.planet)
    faction = player.faction
    need_room(state, sent.seat, planet, faction.starts[0], may_share=False)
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
        why = Message("The {faction} have placed all that they start with.", faction=faction.name)
        warn(why, "too-many-starts")


def start(state: GaiaState, sent: entries.Start, out: Outcome) -> None:
    player = state.players[sent.seat]
    put(state, sent.seat, sent.planet, player.faction.starts[0])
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
    return lambda due: sent.takes_grants and due.grants(sent.kind)


def _note_founding(state: GaiaState, sent: entries.Founding) -> None:
    if sent.is_carried:
        carry_on(state, sent.seat)
    else:
        act(state, sent.seat, _brings(state, sent), late=state.rules.planets[sent.planet].lost)


def check_mine(state: GaiaState, sent: entries.Mine, warn: Warn) -> None:
    seat, planet = sent.seat, planet_on_map(state, sent.planet)
    need_room(state, seat, planet, "mine")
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
    if places_lost_planet(state, planet) and state.players[seat].research["navigation"] < TOP_LEVEL:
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
    put(state, seat, planet.id, "mine")
    trigger(state, seat, When.MINE, out)
    trigger(state, seat, When.TERRAFORM, out, terms.steps)
    for event in terms.events:
        trigger(state, seat, event, out)


def check_spare_gaiaformers(state: GaiaState, seat: int, count: int, warn: Warn) -> None:
    if spare_gaiaformers(state.players[seat]) < count:
        warn(Message("The log shows no gaiaformer left for {name}.", name=state.name(seat)), "no-gaiaformer")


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
    check_spare_gaiaformers(state, sent.seat, 1, warn)
    check_tokens(state, sent.seat, project_tokens(player, sent.takes_grants), warn)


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
        raise structure_missing(state, seat, planet, source, rule)
    need_supply(state, seat, sent.to)
    check_turn(state, seat, warn)
    if is_downgrade(player, sent):
        check_action(state, seat, "downgrade", warn)


def price_of_upgrade(state: GaiaState, sent: entries.Upgrade) -> Price:
    player = state.players[sent.seat]
    free = is_downgrade(player, sent) or player.grant(sent.kind, sent.to)
    return () if free else priced(STRUCTURES[sent.to].price, sources.BUILDING)


def upgrade(state: GaiaState, sent: entries.Upgrade, out: Outcome) -> None:
    seat, player, target = sent.seat, state.players[sent.seat], STRUCTURES[sent.to]
    act(state, seat, lambda due: due.grants(sent.kind, sent.to), late=False)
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
    need_ability(state, seat, Ability.SWAP)
    if planet.lost:
        raise Refusal(Message("The institute cannot move to the Lost Planet."), code="only-a-mine")
    if player.structures.get(planet.id) != "mine":
        raise structure_missing(state, seat, planet, "mine", Message("The institute swaps with a mine."))
    check_turn(state, seat, warn)
    check_action(state, seat, "swap", warn)


def swap(state: GaiaState, sent: entries.Swap, out: Outcome) -> None:
    player = state.players[sent.seat]
    act(state, sent.seat)
    spend_action(state, sent.seat, "swap")
    if former := next((site for site, building in player.structures.items() if building == "institute"), None):
        player.structures[former], player.structures[sent.planet] = "mine", "institute"


def check_space_station(state: GaiaState, sent: entries.SpaceStation, warn: Warn) -> None:
    need_ability(state, sent.seat, Ability.SPACE_STATIONS)
    if figure(state.players[sent.seat], "space-stations") >= SPACE_STATIONS:
        why = Message("All {most} space stations are placed already.", most=SPACE_STATIONS)
        raise none_left(why, sent.seat, "space-stations", SPACE_STATIONS)
    check_turn(state, sent.seat, warn)
    check_action(state, sent.seat, "space-station", warn)


def space_station(state: GaiaState, sent: entries.SpaceStation, out: Outcome) -> None:
    player = state.players[sent.seat]
    act(state, sent.seat)
    spend_action(state, sent.seat, "space-station")
    player.add("space-stations", 1)
