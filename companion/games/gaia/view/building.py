"""Sheets for mines and upgrades."""

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Group, Link, Sheet, link
from companion.core.words import sentence_case, with_article
from companion.games.gaia.components.factions import Ability
from companion.games.gaia.components.planets import PLANETS, PLANETS_IN, Planet
from companion.games.gaia.components.structures import STRUCTURES
from companion.games.gaia.components.tracks import TOP_LEVEL
from companion.games.gaia.counts import has_institute
from companion.games.gaia.rules.building import in_supply, upgrades_of
from companion.games.gaia.rules.turns import placing
from companion.games.gaia.state import GaiaState
from companion.games.gaia.view.chart import Offer, chart, planets_on_map

_CORRECT = Group("", [Choice("Correct a structure", link("place"), "The table shows something else", "edit")])


def _free_for(state: GaiaState, seat: int, planet: Planet) -> bool:
    player = state.players[seat]
    return planet.id not in player.structures and (state.owner(planet.id) is None or player.can(Ability.SHARE))


def start_choices(state: GaiaState, seat: int) -> list[Choice]:
    faction = state.players[seat].faction
    if not in_supply(state.players[seat], faction.starts[0]):
        return []
    return [
        Choice(planet.name, entry("start", seat, planet=planet.id), icon=f"planet-{planet.printed}", tone=planet.type)
        for sector in state.setup.map
        for planet in PLANETS_IN[sector]
        if planet.type == faction.home and state.owner(planet.id) is None and _free_for(state, seat, planet)
    ]


def start(state: GaiaState, ask: Ask) -> Sheet:
    building = STRUCTURES[state.players[ask.seat].faction.starts[0]].name
    title = f"Starting {building} of the {state.players[ask.seat].faction.name}"
    return Sheet(title, [Group("", start_choices(state, ask.seat), "grid")])


def lost_planet_choices(state: GaiaState, offer: Offer) -> Group:
    sectors = state.setup.map
    choices = [Choice(f"Sector {s}", offer(PLANETS_IN[s][-1]), icon="planet-lost", tone="lost") for s in sectors]
    return Group("Where is the Lost Planet?", choices, "grid")


def mine(state: GaiaState, ask: Ask) -> Sheet:
    seat, player, how = ask.seat, state.players[ask.seat], ask.maybe("how", ("ship", "lost"))
    by_ship = (how == "ship" and state.setup.spaceships) or None

    def offer(planet: Planet) -> Json | None:
        from_supply = not planet.lost or state.owner(planet.id) is not None
        if not _free_for(state, seat, planet) or (from_supply and not in_supply(player, "mine")):
            return None
        return entry("mine", seat, planet=planet.id, by_ship=by_ship)

    if how == "lost" and not state.lost_planet:
        return Sheet("The Lost Planet", [lost_planet_choices(state, offer)])
    sheet = chart(state, "Build a mine", offer, if_none="The log shows all eight mines on the map.")
    tabs = [Choice("In range", link("mine"), primary=not by_ship)]
    if state.setup.spaceships:
        tabs.append(Choice("By ship", link("mine", how="ship"), icon="ships", primary=bool(by_ship)))
    if not state.lost_planet and player.research["navigation"] == TOP_LEVEL:
        tabs.append(Choice("Lost Planet", link("mine", how="lost")))
    sheet.tabs, sheet.groups = tabs if len(tabs) > 1 else (), [_CORRECT]
    return sheet


def _unlogged_upgrade(state: GaiaState, seat: int, planet: str) -> Sheet:
    player = state.players[seat]
    choices = [
        Choice(
            sentence_case(STRUCTURES[to].name),
            [placing(seat, planet, source), entry("upgrade", seat, planet=planet, to=to)],
            f"from {with_article(STRUCTURES[source].name)}",
            to,
        )
        for to, source in player.faction.upgrades_from.items()
        if in_supply(player, to) and in_supply(player, source) and planet not in player.structures
    ]
    return Sheet(f"Upgrade {PLANETS[planet].name} to", [Group("", choices)])


def upgrade(state: GaiaState, ask: Ask) -> Sheet:
    seat, player = ask.seat, state.players[ask.seat]

    def targets(planet: str) -> list[str]:
        possible = upgrades_of(player, planet) if planet in player.structures else []
        may_go_back = has_institute(player) or player.structures.get(planet) != "lab"
        return [to for to in possible if in_supply(player, to) and (may_go_back or to != "trading-station")]

    def offer(planet: Planet) -> Json | Link | None:
        if len(options := targets(planet.id)) == 1:
            return entry("upgrade", seat, planet=planet.id, to=options[0])
        return link("upgrade", planet=planet.id) if options else None

    free = [p.id for sector in state.setup.map for p in PLANETS_IN[sector][:-1] if state.owner(p.id) is None]
    if unlogged := ask.maybe("unlogged", ["", *free]):
        return _unlogged_upgrade(state, seat, unlogged)
    if unlogged == "":
        return chart(
            state,
            "Upgrade on",
            lambda p: link("upgrade", unlogged=p.id) if p.id in free and p.id not in player.structures else None,
        )
    if picked := ask.maybe("planet", player.structures):
        choices = [
            Choice(sentence_case(STRUCTURES[to].name), entry("upgrade", seat, planet=picked, to=to), icon=to)
            for to in targets(picked)
        ]
        return Sheet(f"Upgrade {PLANETS[picked].name} to", [Group("", choices)])
    sheet = chart(state, "Upgrade", offer, if_none="The log shows nothing that can be upgraded.")
    elsewhere = Choice("Another planet", link("upgrade", unlogged=""), "The structure there is not logged", "upgrade")
    sheet.groups = [Group("", [elsewhere, *_CORRECT.choices])]
    return sheet


def swap(state: GaiaState, ask: Ask) -> Sheet:
    player = state.players[ask.seat]

    def offer(planet: Planet) -> Json | None:
        possible = player.can(Ability.SWAP) and player.structures.get(planet.id) == "mine" and not planet.lost
        return entry("swap", ask.seat, planet=planet.id) if possible else None

    return chart(state, "Swap the institute with", offer, if_none="The log shows no mine to swap with.")


def place(state: GaiaState, ask: Ask) -> Sheet:
    seat, player = ask.seat, state.players[ask.seat]
    known = [planet.id for sector in state.setup.map for planet in planets_on_map(state, sector)]
    if not (picked := ask.maybe("planet", known)):
        note = "Pick the planet that the log has wrong. A correction scores no points."
        return chart(state, "Correct a structure", lambda planet: link("place", planet=planet.id), note)
    owner, planet = state.owner(picked), PLANETS[picked]
    guest = owner not in (None, seat) and player.can(Ability.SHARE)
    clear = [] if guest or owner is None or owner == seat else [placing(owner, picked, None)]
    choices = [
        Choice(sentence_case(STRUCTURES[building].name), [*clear, placing(seat, picked, building)], icon=building)
        for building in (("mine",) if guest or planet.lost else STRUCTURES)
        if building != player.structures.get(picked) and in_supply(player, building)
    ]
    if picked in player.structures:
        choices.append(Choice("Nothing", placing(seat, picked, None), icon="close"))
    note = f"This replaces {state.name(owner)}'s structure." if clear and owner is not None else ""
    return Sheet(f"On {planet.name}, {state.name(seat)} has", [Group("", choices)], note)


def star_chart(state: GaiaState, ask: Ask) -> Sheet:
    note = "A square at a planet's corner is a trade token." if state.setup.spaceships else ""
    return chart(state, "Star chart", None, note)
