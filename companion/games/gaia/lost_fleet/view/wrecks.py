"""Sheets for the wrecks: exploring, their actions and the artifacts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Group, Message, Offer, Sheet, Text, in_all, joined, link
from companion.games.gaia.base.asking import PLAINLY, Way
from companion.games.gaia.base.components.phrases import all_of, in_vp
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import price_words
from companion.games.gaia.base.counts import count
from companion.games.gaia.base.plans import Destination, Plan, pay_otherwise, paying, plan, plans
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.actions import Space, planned_action, shown_space, space_of
from companion.games.gaia.base.view.chart import pick_planet
from companion.games.gaia.base.view.faces import Glyph, Pictured, Shelf, pictured, tile_face
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK, ECLIPSE_MINE, WRECKS
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACT_TOKENS, ARTIFACTS, RESCORE
from companion.games.gaia.lost_fleet.entries import TakeArtifact
from companion.games.gaia.lost_fleet.offers import artifacts, artifacts_left, eclipse_mine, exploration
from companion.games.gaia.lost_fleet.setup import FleetLayout
from companion.games.gaia.lost_fleet.state import explorers, setup_of
from companion.games.gaia.ruleset import Ruleset


def pictured_artifact(rules: Ruleset, name: str, to: Destination = None, detail: Text = "") -> Pictured:
    return Pictured(tile_face(rules, ARTIFACTS[name], "artifact"), Choice(ARTIFACTS[name].name, to, detail))


def laid_out(rules: Ruleset, drawn: FleetLayout) -> list[Shelf]:
    def on_wrecks(table: str, lying: dict[str, str]) -> list[Pictured]:
        return [pictured(rules, table, name, place=WRECKS[wreck]) for wreck, name in lying.items()]

    return [
        Shelf(Message("Gold tokens, on the ships"), on_wrecks("tokens", drawn.tokens), 4),
        Shelf(Message("Tech tiles, on the ships"), on_wrecks("tech_tiles", drawn.tiles)),
        Shelf(Message("Artifacts, on the Twilight"), [pictured_artifact(rules, name) for name in drawn.artifacts], 4),
        Shelf(
            Message("The seventh advanced tile"),
            [pictured(rules, "tech_tiles", drawn.advanced)] if drawn.advanced else [],
        ),
    ]


def _explore_choice(wreck: str, move: Plan) -> Choice:
    charge = in_all(move.outcome.resources)["charge"]
    terms = in_vp(move.points), price_words(move.price), Message("charge {power}", power=charge) if charge else None
    to = move.ways_to_pay if move.payment.missing else move.to
    return Choice(WRECKS[wreck], to, joined("commas", *terms, move.payment.words), wreck)


def exploring(state: GaiaState, seat: int, way: Way = PLAINLY) -> Group:
    moves = {wreck: plan(state, exploration(state, seat, wreck, way)) for wreck in explorers(state)}
    choices = [_explore_choice(wreck, move) for wreck, move in moves.items() if move]
    return Group(Message("Explore a ship"), choices, "row")


def _planned(state: GaiaState, seat: int, name: str) -> tuple[Choice, Plan | None]:
    (choice, whole), action = planned_action(state, seat, name), state.rules.actions[name]
    if seat not in explorers(state)[action.lies_on]:
        return replace(choice, to=None), None
    if choice.to and name == ECLIPSE_MINE:
        choice.to = link("eclipse")
    if choice.to and action.vp_per:
        vp = action.gain.vp + count(state, seat, action.vp_per)
        choice.label = Message("{action}: {vp} VP", action=choice.label, vp=vp)
    return choice, whole


def _artifact_space(state: GaiaState, seat: int) -> Space:
    to = link("artifact") if seat in explorers(state)[ARTIFACT_WRECK] else None
    lit = bool(to) and any(whole.can_pay for whole in plans(state, artifacts(state, seat)[:1]))
    price = Message("discard {count} tokens", count=ARTIFACT_TOKENS)
    choice = Choice(Message("An artifact"), to, price, primary=lit)
    return Space(choice, "own", (Glyph("artifact"),), {"tokens": ARTIFACT_TOKENS}, caption=Message("Artifact"))


class Deck(NamedTuple):
    """A wreck's actions."""

    wreck: str
    title: Text
    aboard: list[int]
    spaces: list[Space]
    otherwise: Sequence[Choice] = ()


def _actions_on(state: GaiaState, wreck: str) -> list[str]:
    """In the order in which they are printed, which has the QIC action first."""
    return [name for name, row in state.rules.actions.items() if row.lies_on == wreck]


def shown_deck(state: GaiaState, wreck: str) -> Deck:
    """Only to look at."""
    spaces = [shown_space(state, name) for name in _actions_on(state, wreck)]
    return Deck(wreck, Message("The {wreck}", wreck=WRECKS[wreck]), list(explorers(state)[wreck]), spaces)


def deck(state: GaiaState, seat: int, wreck: str) -> Deck:
    planned = {name: _planned(state, seat, name) for name in _actions_on(state, wreck)}
    spaces = [space_of(state, seat, name, *planned[name]) for name in planned]
    if wreck == ARTIFACT_WRECK and artifacts_left(state):
        spaces.append(_artifact_space(state, seat))
    otherwise = pay_otherwise((choice.label, whole) for choice, whole in planned.values() if choice.entries)
    return shown_deck(state, wreck)._replace(spaces=spaces, otherwise=otherwise)


def _lying_on(state: GaiaState, wreck: str) -> Iterator[Pictured]:
    drawn, rules = setup_of(state).fleet_layout, state.rules
    if (token := drawn.tokens.get(wreck)) and not any(token in player.tokens for player in state.players):
        yield pictured(rules, "tokens", token)
    if tile := drawn.tiles.get(wreck):
        yield pictured(rules, "tech_tiles", tile)
    if wreck == ARTIFACT_WRECK and drawn.artifacts:
        yield from (pictured_artifact(rules, name) for name in artifacts_left(state))


class Wreck(NamedTuple):
    explore: Choice | None
    deck: Deck
    lying: list[Shelf]


def wreck_sheet(state: GaiaState, ask: Ask) -> Sheet:
    wreck = ask.maybe("at", explorers(state)) or next(iter(explorers(state)))
    move, aboard = plan(state, exploration(state, ask.seat, wreck)), all_of(*map(state.name, explorers(state)[wreck]))
    label = Message("Explore the {wreck}", wreck=WRECKS[wreck])
    data = Wreck(
        explore=replace(_explore_choice(wreck, move), label=label, primary=move.can_pay) if move else None,
        deck=deck(state, ask.seat, wreck),
        lying=[Shelf(Message("Aboard"), list(_lying_on(state, wreck)), 4)],
    )
    note: Text = Message("Explored by {names}.", names=aboard) if aboard else Message("Nobody has explored it.")
    if not move and ask.seat not in explorers(state)[wreck]:
        note = joined("sentences", note, Message("{name} has no shuttle left.", name=state.name(ask.seat)))
    return Sheet(data.deck.title, note=note, template="lost_fleet/wreck", data=data, icon=wreck)


def _artifact_choice(state: GaiaState, taking: Offer[TakeArtifact]) -> Pictured:
    name, token = taking.move.artifact, taking.move.token
    detail = in_vp(taking.points)
    if name == RESCORE:
        detail = state.rules.tokens[token].name if token else Message("for nothing: no token in the log")
    return pictured_artifact(state.rules, name, paying(state, taking), detail)


def artifact_sheet(state: GaiaState, ask: Ask) -> Sheet:
    shown = [_artifact_choice(state, taking) for taking in artifacts(state, ask.seat)]
    note = (
        Message("Discard {count} power tokens for one.", count=ARTIFACT_TOKENS)
        if shown
        else Message("The log shows them all as taken.")
    )
    return Sheet(Message("An artifact"), note=note, template="tiles", data=[Shelf("", shown)])


def eclipse_sheet(state: GaiaState, ask: Ask) -> Sheet:
    def tap_on(planet: Planet) -> Destination:
        return paying(state, eclipse_mine(state, ask.seat, planet))

    none = Message("The log shows no free asteroid, or no mine left.")
    return pick_planet(state, ask.seat, Message("The Eclipse's mine"), tap_on, if_none=none, takes_range=True)
