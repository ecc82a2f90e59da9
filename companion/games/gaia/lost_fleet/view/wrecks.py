"""Sheets for the wrecks: exploring, their actions and the artifacts."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Group, Sheet, link
from companion.core.words import listing, signed
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.counts import count
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.actions import action_choice
from companion.games.gaia.base.view.chart import chart
from companion.games.gaia.base.view.faces import Pictured, Shelf, pictured
from companion.games.gaia.base.view.offers import accepted, fitting
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK, ECLIPSE_MINE, WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACT_TOKENS, ARTIFACTS, RESCORE
from companion.games.gaia.lost_fleet.rules.artifacts import points_for
from companion.games.gaia.lost_fleet.rules.wrecks import arrival_charge, exploring_cost, qic_to_explore
from companion.games.gaia.lost_fleet.state import explorers, holdings, setup_of
from companion.games.gaia.lost_fleet.view import pictures
from companion.games.gaia.starmap.sheets import within_reach

_ICONS = {
    "rescore": "federation",
    "twilight-lab": "lab",
    "twilight-range": "range",
    "tech": "tile",
    "rebellion-station": "trading-station",
    "rebellion-goods": "qic",
    "standard-tiles": "tile",
    "tf-mars-project": "gaiaformer",
    "tf-mars-step": "step",
    "planet-types": "types",
    "eclipse-research": "research",
    ECLIPSE_MINE: "mine",
}


def explore_choice(state: GaiaState, seat: int, wreck: str) -> Choice | None:
    if not (sent := accepted(state, entry("explore", seat, wreck=wreck))):
        return None
    qic, charge = qic_to_explore(state, seat, wreck), arrival_charge(state, wreck)
    terms = [f"{signed(-exploring_cost(state.players[seat]))} VP", qic and f"{qic} QIC", charge and f"charge {charge}"]
    return Choice(WRECKS[wreck], sent, ", ".join(term for term in terms if term), wreck)


def exploring(state: GaiaState, seat: int) -> Group:
    choices = (explore_choice(state, seat, wreck) for wreck in explorers(state))
    return Group("Explore a ship", [choice for choice in choices if choice], "row")


def _action(state: GaiaState, seat: int, name: str) -> Choice:
    choice, action = action_choice(state, seat, name), state.rules.actions[name]
    if choice.to and name == ECLIPSE_MINE:
        choice.to = link("eclipse")
    if choice.to and action.vp_per:
        choice.label += f": {action.gain.vp + count(state, seat, action.vp_per)} VP"
    choice.icon = choice.icon or _ICONS[name]
    return choice


def _artifacts_left(state: GaiaState) -> list[str]:
    taken = [name for player in state.players for name in holdings(player).artifacts]
    return [name for name in setup_of(state).fleet_layout.artifacts or ARTIFACTS if name not in taken]


def actions_aboard(state: GaiaState, seat: int, wreck: str) -> list[Choice]:
    """In the order in which they are printed, which has the QIC action first."""
    choices = [_action(state, seat, name) for name, row in state.rules.actions.items() if row.lies_on == wreck]
    if wreck == ARTIFACT_WRECK and _artifacts_left(state):
        choices.append(Choice("An artifact", link("artifact"), f"discard {ARTIFACT_TOKENS} tokens", "artifact"))
    return choices if seat in explorers(state)[wreck] else [replace(choice, to=None) for choice in choices]


def who_is_aboard(state: GaiaState, wreck: str) -> str:
    return listing(map(state.name, explorers(state)[wreck]))


def _lying_on(state: GaiaState, wreck: str) -> Iterator[Pictured]:
    drawn, rules = setup_of(state).fleet_layout, state.rules
    if (token := drawn.tokens.get(wreck)) and not any(token in player.tokens for player in state.players):
        yield pictured(rules, "tokens", token)
    if tile := drawn.tiles.get(wreck):
        yield pictured(rules, "tech_tiles", tile)
    if wreck == ARTIFACT_WRECK and drawn.artifacts:
        yield from (pictures.artifact(rules, name) for name in _artifacts_left(state))


def wreck_sheet(state: GaiaState, ask: Ask) -> Sheet:
    wreck = ask.maybe("at", explorers(state)) or ARTIFACT_WRECK
    explore, aboard = explore_choice(state, ask.seat, wreck), who_is_aboard(state, wreck)
    data = {
        "explore": explore and replace(explore, label=f"Explore the {explore.label}", primary=True),
        "actions": actions_aboard(state, ask.seat, wreck),
        "lying": [Shelf("Aboard", list(_lying_on(state, wreck)), 4)],
    }
    note = f"Explored by {aboard}." if aboard else "Nobody has explored it."
    if not explore and ask.seat not in explorers(state)[wreck]:
        note += f" {state.name(ask.seat)} has no shuttle left."
    return Sheet(f"The {WRECKS[wreck]}", note=note, template="lost_fleet/wreck", data=data)


def _artifact_choices(state: GaiaState, seat: int, name: str) -> Iterator[Pictured]:
    if name != RESCORE:
        vp = points_for(state, seat, name)
        sent = accepted(state, entry("artifact", seat, artifact=name))
        yield pictures.artifact(state.rules, name, sent, f"{signed(vp)} VP" if vp else "")
        return
    for token in dict.fromkeys(state.players[seat].tokens):
        sent = accepted(state, entry("artifact", seat, artifact=name, token=token))
        yield pictures.artifact(state.rules, name, sent, state.rules.tokens[token].name)
    if not state.players[seat].tokens:
        sent = accepted(state, entry("artifact", seat, artifact=name))
        yield pictures.artifact(state.rules, name, sent, "for nothing: no token in the log")


def artifact_sheet(state: GaiaState, ask: Ask) -> Sheet:
    shown = [one for name in _artifacts_left(state) for one in _artifact_choices(state, ask.seat, name)]
    note = f"Discard {ARTIFACT_TOKENS} power tokens for one." if shown else "The log shows them all as taken."
    return Sheet("An artifact", note=note, template="tiles", data=[Shelf("", shown)])


def eclipse_mine(state: GaiaState, seat: int, planet: Planet) -> Json | None:
    return fitting(state, entry("mine", seat, planet=planet.id, eclipse=True)) if planet.type == "asteroid" else None


def eclipse_sheet(state: GaiaState, ask: Ask) -> Sheet:
    none = "The log shows no free asteroid, or no mine left."
    sheet = chart(state, "The Eclipse's mine", lambda planet: eclipse_mine(state, ask.seat, planet), if_none=none)
    if setup_of(state).galaxy.small:
        within_reach(state, ask, sheet)
    return sheet
