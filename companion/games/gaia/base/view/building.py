"""Sheets for mines and upgrades."""

from collections.abc import Callable
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Group, Json, Message, Sheet, Text, capital, entry, link, of_kind
from companion.games.gaia.base import slots
from companion.games.gaia.base.asking import PLAINLY, Way, accepted, fits, to
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.entries import Start
from companion.games.gaia.base.offers.actions import action
from companion.games.gaia.base.offers.building import (
    granted_move,
    mine_on,
    opening,
    project_on,
    starts,
    swap_on,
    upgrades_on,
)
from companion.games.gaia.base.plans import Destination, paying, plans
from companion.games.gaia.base.rules.turns import placing
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.chart import lost_planet_choices, pick_planet

_CORRECT = Choice(Message("Correct a structure"), link("place"), Message("The table shows something else"), "edit")


def structure_choice(building: str, sent: Json | list[Json], detail: Text = "") -> Choice:
    return Choice(capital(STRUCTURES[building].name), sent, detail, building)


def start_choices(state: GaiaState, seat: int) -> list[Choice]:
    homes = ((state.rules.planets[one.move.planet], one.to) for one in of_kind(Start, starts(state, seat)))
    return [
        Choice(capital(planet.name), sent, icon=f"planet-{planet.printed}", tone=planet.type) for planet, sent in homes
    ]


def start(state: GaiaState, ask: Ask) -> Sheet:
    faction = state.players[ask.seat].faction
    title = Message(
        "Starting {structure} of the {faction}", structure=STRUCTURES[faction.starts[0]].name, faction=faction.name
    )
    return Sheet(title, [Group("", start_choices(state, ask.seat), "grid")])


class MineTab(NamedTuple):
    """Another way to build a mine."""

    id: str
    label: Text
    icon: str
    way: Callable[[GaiaState, int], Way]


def _way(state: GaiaState, ask: Ask) -> Way:
    chosen = (tab for tab in slots.MINE_TABS.gather(state.rules) if tab.id == ask.params.get("how"))
    return next((tab.way(state, ask.seat) for tab in chosen), PLAINLY)


def mine(state: GaiaState, ask: Ask) -> Sheet:
    how, ways, built = ask.params.get("how"), slots.MINE_TABS.gather(state.rules), _way(state, ask)

    def tap_on(planet: Planet) -> Destination:
        return paying(state, mine_on(state, ask.seat, planet.id, built))

    if how == "lost" and not state.lost_planet:
        return Sheet(Message("The Lost Planet"), [lost_planet_choices(state, tap_on)])
    tabs = [Choice(way.label, link("mine", how=way.id), icon=way.icon, primary=way.id == how) for way in ways]
    somewhere = next(planet.id for planet in state.setup.planets.values() if planet.lost)
    if not state.lost_planet and fits(mine_on(state, ask.seat, somewhere)):
        tabs.append(Choice(Message("Lost Planet"), link("mine", how="lost")))
    return pick_planet(
        state,
        ask.seat,
        Message("Build a mine"),
        tap_on,
        if_none=Message("The log shows all eight mines on the map."),
        groups=[Group("", [_CORRECT])],
        tabs=[Choice(Message("In range"), link("mine"), primary=built is PLAINLY), *tabs] if tabs else (),
    )


def gaiaformer(state: GaiaState, ask: Ask) -> Sheet:
    way = _way(state, ask)

    def tap_on(planet: Planet) -> Destination:
        return paying(state, project_on(state, ask.seat, planet.id, way))

    none = Message("The log shows no planet for it.")
    return pick_planet(state, ask.seat, Message("Gaiaformer"), tap_on, if_none=none, takes_range=way is PLAINLY)


def _unlogged_upgrade(state: GaiaState, seat: int, planet: Planet) -> Sheet:
    choices = []
    for target, source in state.players[seat].faction.upgrades_from.items():
        both = [placing(seat, planet.id, source), entry("upgrade", seat, planet=planet.id, to=target)]
        if state.rules.book.doubts(state, *both) is not None:
            choices.append(
                structure_choice(target, both, Message("from {structure}", structure=STRUCTURES[source].one))
            )
    return Sheet(Message("Upgrade {planet} to", planet=planet.name), [Group("", choices)])


def upgrade(state: GaiaState, ask: Ask) -> Sheet:
    seat, planets = ask.seat, state.setup.planets

    def tap_on(planet: Planet) -> Destination:
        options = upgrades_on(state, seat, planet.id)
        return link("upgrade", planet=planet.id) if len(options) > 1 else paying(state, next(iter(options), None))

    built = state.built
    free = [planet.id for planet in planets.values() if planet.id not in built and not planet.lost]
    if unlogged := ask.maybe("unlogged", ["", *free]):
        return _unlogged_upgrade(state, seat, planets[unlogged])
    if unlogged == "":
        return pick_planet(
            state, seat, Message("Upgrade on"), lambda p: link("upgrade", unlogged=p.id) if p.id in free else None
        )
    if picked := ask.maybe("planet", state.players[seat].structures):
        choices = [
            structure_choice(one.move.to, one.to, one.payment.words)
            for one in plans(state, upgrades_on(state, seat, picked))
        ]
        return Sheet(Message("Upgrade {planet} to", planet=planets[picked].name), [Group("", choices)])
    elsewhere = Choice(
        Message("Another planet"), link("upgrade", unlogged=""), Message("The structure there is not logged"), "upgrade"
    )
    none = Message("The log shows nothing that can be upgraded.")
    return pick_planet(state, seat, Message("Upgrade"), tap_on, if_none=none, groups=[Group("", [elsewhere, _CORRECT])])


def granted(state: GaiaState, ask: Ask) -> Sheet:
    """For what is due or, given an `action`, for that together with the move that it brings."""
    seat, way, alone = ask.seat, PLAINLY, []
    grant = next((due.grant for due in state.players[seat].follow_ups if due.grant), None)
    granting = [name for name, row in state.rules.actions.items() if row.grant]
    if (name := ask.maybe("action", granting)) and (begun := opening(state, seat, name)):
        grant, way, cost = state.rules.actions[name].grant, begun, state.rules.actions[name].cost
        alone = [Group("", [Choice(Message("Only the action"), paying(state, action(state, seat, name)), cost)])]
    if not grant:
        return Sheet(Message("Nothing is due"), note=Message("That move is logged, or another has been made since."))
    return pick_planet(
        way.then(state),
        seat,
        capital(grant.words),
        lambda planet: paying(state, granted_move(state, seat, grant, planet, way)),
        if_none=Message("The log shows no planet for it."),
        groups=[*slots.GRANTED_GROUPS.gather(state.rules, state, seat, way), *alone],
        takes_range=True,
    )


def swap(state: GaiaState, ask: Ask) -> Sheet:
    title, none = Message("Swap the institute with"), Message("The log shows no mine to swap with.")
    return pick_planet(state, ask.seat, title, lambda planet: to(swap_on(state, ask.seat, planet.id)), if_none=none)


def _corrections(state: GaiaState, seat: int, planet: Planet) -> Sheet:
    owner, standing = state.owner(planet.id), state.players[seat].structures.get(planet.id)
    clear: list[Json] = []
    note: Text = ""
    if owner is not None and owner != seat and not accepted(state, placing(seat, planet.id, "mine")):
        clear = [placing(owner, planet.id, None)]
        note = Message("This replaces {name}'s structure.", name=state.name(owner))
    cleared = state.rules.book.after(state, *clear)
    choices = [
        structure_choice(building, [*clear, sent])
        for building in STRUCTURES
        if building != standing and (sent := accepted(cleared, placing(seat, planet.id, building)))
    ]
    if standing:
        choices.append(Choice(Message("Nothing"), placing(seat, planet.id, None), icon="close"))
    if owner is None and not standing:
        return Sheet(
            Message("On {planet}, {name} has", planet=planet.name, name=state.name(seat)), [Group("", choices)]
        )
    mistap = Choice(
        Message("Undo or change a move here"), link("log", about=planet.id), Message("Its points go with it"), "undo"
    )
    groups = [
        Group("", [mistap]),
        Group(Message("Or leave all points, and say what {name} has", name=state.name(seat)), choices),
    ]
    return Sheet(Message("Correct {planet}", planet=planet.name), groups, note)


def place(state: GaiaState, ask: Ask) -> Sheet:
    if picked := ask.maybe("planet", state.setup.planets):
        return _corrections(state, ask.seat, state.setup.planets[picked])
    if ask.maybe("among", ("lost",)):
        lost = lost_planet_choices(state, lambda planet: accepted(state, placing(ask.seat, planet.id, "mine")))
        return Sheet(Message("Correct a structure"), [lost])
    note = Message("Pick the planet that the log has wrong. A correction scores no points.")
    elsewhere = Group("", [Choice(Message("The Lost Planet"), link("place", among="lost"), icon="planet-lost")])
    return pick_planet(
        state,
        ask.seat,
        Message("Correct a structure"),
        lambda planet: link("place", planet=planet.id),
        note=note,
        groups=[] if state.lost_planet else [elsewhere],
    )
