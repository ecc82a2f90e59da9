"""Sheets for the wrecks: exploring, their actions and the artifacts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from companion.core.entry import entry
from companion.core.messages import Message, Text, joined
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Group, Sheet, link
from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.components.phrases import all_of, in_vp
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.counts import count
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.actions import action_choice
from companion.games.gaia.base.view.chart import pick_planet
from companion.games.gaia.base.view.faces import Pictured, Shelf, pictured
from companion.games.gaia.base.view.offers import accepted, fitting
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK, ECLIPSE_MINE, WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACT_TOKENS, ARTIFACTS, RESCORE
from companion.games.gaia.lost_fleet.rules.artifacts import points_for
from companion.games.gaia.lost_fleet.rules.wrecks import arrival_charge, exploring_cost, qic_to_explore
from companion.games.gaia.lost_fleet.state import explorers, holdings, setup_of
from companion.games.gaia.lost_fleet.view import pictures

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
    terms = (
        in_vp(-exploring_cost(state.players[seat])),
        Gain(qic=qic).words,
        Message("charge {power}", power=charge) if charge else None,
    )
    return Choice(WRECKS[wreck], sent, joined("commas", *terms), wreck)


def exploring(state: GaiaState, seat: int) -> Group:
    choices = (explore_choice(state, seat, wreck) for wreck in explorers(state))
    return Group(Message("Explore a ship"), [choice for choice in choices if choice], "row")


def _action(state: GaiaState, seat: int, name: str) -> Choice:
    choice, action = action_choice(state, seat, name), state.rules.actions[name]
    if choice.to and name == ECLIPSE_MINE:
        choice.to = link("eclipse")
    if choice.to and action.vp_per:
        vp = action.gain.vp + count(state, seat, action.vp_per)
        choice.label = Message("{action}: {vp} VP", action=choice.label, vp=vp)
    choice.icon = choice.icon or _ICONS[name]
    return choice


def _artifacts_left(state: GaiaState) -> list[str]:
    taken = [name for player in state.players for name in holdings(player).artifacts]
    return [name for name in setup_of(state).fleet_layout.artifacts or ARTIFACTS if name not in taken]


def actions_aboard(state: GaiaState, seat: int, wreck: str) -> list[Choice]:
    """In the order in which they are printed, which has the QIC action first."""
    choices = [_action(state, seat, name) for name, row in state.rules.actions.items() if row.lies_on == wreck]
    if wreck == ARTIFACT_WRECK and _artifacts_left(state):
        choices.append(
            Choice(
                Message("An artifact"),
                link("artifact"),
                Message("discard {artifact_tokens} tokens", artifact_tokens=ARTIFACT_TOKENS),
                "artifact",
            )
        )
    return choices if seat in explorers(state)[wreck] else [replace(choice, to=None) for choice in choices]


def who_is_aboard(state: GaiaState, wreck: str) -> Text:
    return all_of(*map(state.name, explorers(state)[wreck]))


def _lying_on(state: GaiaState, wreck: str) -> Iterator[Pictured]:
    drawn, rules = setup_of(state).fleet_layout, state.rules
    if (token := drawn.tokens.get(wreck)) and not any(token in player.tokens for player in state.players):
        yield pictured(rules, "tokens", token)
    if tile := drawn.tiles.get(wreck):
        yield pictured(rules, "tech_tiles", tile)
    if wreck == ARTIFACT_WRECK and drawn.artifacts:
        yield from (pictures.artifact(rules, name) for name in _artifacts_left(state))


class Wreck(NamedTuple):
    explore: Choice | None
    actions: list[Choice]
    lying: list[Shelf]


def wreck_sheet(state: GaiaState, ask: Ask) -> Sheet:
    wreck = ask.maybe("at", explorers(state)) or ARTIFACT_WRECK
    explore, aboard = explore_choice(state, ask.seat, wreck), who_is_aboard(state, wreck)
    data = Wreck(
        explore=explore and replace(explore, label=Message("Explore the {wreck}", wreck=WRECKS[wreck]), primary=True),
        actions=actions_aboard(state, ask.seat, wreck),
        lying=[Shelf(Message("Aboard"), list(_lying_on(state, wreck)), 4)],
    )
    note: Text = Message("Explored by {names}.", names=aboard) if aboard else Message("Nobody has explored it.")
    if not explore and ask.seat not in explorers(state)[wreck]:
        note = joined("sentences", note, Message("{name} has no shuttle left.", name=state.name(ask.seat)))
    return Sheet(Message("The {wreck}", wreck=WRECKS[wreck]), note=note, template="lost_fleet/wreck", data=data)


def _artifact_choices(state: GaiaState, seat: int, name: str) -> Iterator[Pictured]:
    if name != RESCORE:
        vp = points_for(state, seat, name)
        sent = accepted(state, entry("artifact", seat, artifact=name))
        yield pictures.artifact(state.rules, name, sent, in_vp(vp))
        return
    for token in dict.fromkeys(state.players[seat].tokens):
        sent = accepted(state, entry("artifact", seat, artifact=name, token=token))
        yield pictures.artifact(state.rules, name, sent, state.rules.tokens[token].name)
    if not state.players[seat].tokens:
        sent = accepted(state, entry("artifact", seat, artifact=name))
        yield pictures.artifact(state.rules, name, sent, Message("for nothing: no token in the log"))


def artifact_sheet(state: GaiaState, ask: Ask) -> Sheet:
    shown = [one for name in _artifacts_left(state) for one in _artifact_choices(state, ask.seat, name)]
    note = (
        Message("Discard {artifact_tokens} power tokens for one.", artifact_tokens=ARTIFACT_TOKENS)
        if shown
        else Message("The log shows them all as taken.")
    )
    return Sheet(Message("An artifact"), note=note, template="tiles", data=[Shelf("", shown)])


def eclipse_mine(state: GaiaState, seat: int, planet: Planet) -> Json | None:
    return fitting(state, entry("mine", seat, planet=planet.id, eclipse=True)) if planet.type == "asteroid" else None


def eclipse_sheet(state: GaiaState, ask: Ask) -> Sheet:
    offer, none = partial(eclipse_mine, state, ask.seat), Message("The log shows no free asteroid, or no mine left.")
    return pick_planet(state, ask.seat, Message("The Eclipse's mine"), offer, if_none=none, takes_range=True)
