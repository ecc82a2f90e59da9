"""Sheets for the wrecks: exploring, their actions and the artifacts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Group, Json, Link, Message, Offer, Sheet, Text, in_all, joined, link
from companion.games.gaia.base.asking import PLAINLY, Way
from companion.games.gaia.base.components.phrases import all_of, in_vp
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import price_words
from companion.games.gaia.base.counts import count
from companion.games.gaia.base.plans import paying, plan
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.actions import action_choice
from companion.games.gaia.base.view.chart import pick_planet
from companion.games.gaia.base.view.faces import Pictured, Shelf, pictured
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK, ECLIPSE_MINE, WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACT_TOKENS, RESCORE
from companion.games.gaia.lost_fleet.entries import TakeArtifact
from companion.games.gaia.lost_fleet.offers import artifacts, artifacts_left, eclipse_mine, exploration
from companion.games.gaia.lost_fleet.state import explorers, setup_of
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


def explore_choice(state: GaiaState, seat: int, wreck: str, way: Way = PLAINLY) -> Choice | None:
    if not (move := plan(state, exploration(state, seat, wreck, way))):
        return None
    charge = in_all(move.outcome.resources)["charge"]
    terms = in_vp(move.points), price_words(move.price), Message("charge {power}", power=charge) if charge else None
    return Choice(WRECKS[wreck], move.to, joined("commas", *terms, move.payment.words), wreck)


def exploring(state: GaiaState, seat: int, way: Way = PLAINLY) -> Group:
    choices = (explore_choice(state, seat, wreck, way) for wreck in explorers(state))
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


def actions_aboard(state: GaiaState, seat: int, wreck: str) -> list[Choice]:
    """In the order in which they are printed, which has the QIC action first."""
    choices = [_action(state, seat, name) for name, row in state.rules.actions.items() if row.lies_on == wreck]
    if wreck == ARTIFACT_WRECK and artifacts_left(state):
        choices.append(
            Choice(
                Message("An artifact"),
                link("artifact"),
                Message("discard {count} tokens", count=ARTIFACT_TOKENS),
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
        yield from (pictures.artifact(rules, name) for name in artifacts_left(state))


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


def _artifact_choice(state: GaiaState, taking: Offer[TakeArtifact]) -> Pictured:
    name, token = taking.move.artifact, taking.move.token
    detail = in_vp(taking.points)
    if name == RESCORE:
        detail = state.rules.tokens[token].name if token else Message("for nothing: no token in the log")
    return pictures.artifact(state.rules, name, paying(state, taking), detail)


def artifact_sheet(state: GaiaState, ask: Ask) -> Sheet:
    shown = [_artifact_choice(state, taking) for taking in artifacts(state, ask.seat)]
    note = (
        Message("Discard {count} power tokens for one.", count=ARTIFACT_TOKENS)
        if shown
        else Message("The log shows them all as taken.")
    )
    return Sheet(Message("An artifact"), note=note, template="tiles", data=[Shelf("", shown)])


def eclipse_sheet(state: GaiaState, ask: Ask) -> Sheet:
    def offer(planet: Planet) -> Json | list[Json] | Link | None:
        return paying(state, eclipse_mine(state, ask.seat, planet))

    none = Message("The log shows no free asteroid, or no mine left.")
    return pick_planet(state, ask.seat, Message("The Eclipse's mine"), offer, if_none=none, takes_range=True)
