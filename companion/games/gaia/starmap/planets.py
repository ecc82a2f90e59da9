"""What can be done on a planet, with its price, its points and who may charge."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from companion.core.entry import entry
from companion.core.messages import Message, Term, Text, capital, joined
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Group, Sheet, link
from companion.games.gaia.base.components.effects import Gain, total
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.phrases import FREE, in_tokens, qic_for_range, with_points
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.mines import mine_terms
from companion.games.gaia.base.rules.power import project_tokens
from companion.games.gaia.base.rules.rewards import triggered
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.building import upgrades, with_project_tokens
from companion.games.gaia.base.view.chart import disc_of
from companion.games.gaia.base.view.offers import accepted, fitting
from companion.games.gaia.board.hexes import Hex
from companion.games.gaia.starmap import slots as map_slots
from companion.games.gaia.starmap.state import charges_offered, hex_of, qic_to_reach, who_may_charge

_NEIGHBOUR_DISCOUNT = 3


def _points(state: GaiaState, seat: int, events: list[tuple[Enum, int]]) -> int:
    return sum(vp * times for when, times in events for vp, _, _ in triggered(state, seat, when))


def mine_choice(state: GaiaState, seat: int, planet: Planet, sent: Json, qic: int, label: Text) -> Choice:
    terms = mine_terms(state, seat, planet)
    label = with_points(label, _points(state, seat, terms.triggers))
    if planet.printed == "transdim" and not terms.shared and planet.id not in state.players[seat].gaiaformers:
        return Choice(label, sent, Message("{price}, after a gaiaformer", price=terms.price.words or FREE), "mine")
    price = total(terms.price, Gain(qic=qic)).words or FREE
    if planet.id in state.players[seat].forming:
        return Choice(label, sent, Message("{price}, not before the next round", price=price), "mine")
    if remarks := joined("commas", *terms.remarks, qic_for_range(qic)):
        price = Message("{price} ({remarks})", price=price, remarks=remarks)
    return Choice(label, sent, price, "mine", primary=True)


def _project_price(state: GaiaState, seat: int) -> Text:
    needed, bowls = project_tokens(state.players[seat]), state.players[seat].bowls
    if not needed:
        return Message("no tokens")
    tokens = in_tokens(needed)
    if state.setup.options.track_bowls and bowls.in_bowls < needed:
        return Message("{tokens} to the Gaia area, but the bowls hold only {held}", tokens=tokens, held=bowls.in_bowls)
    if bowls.needs_stone(needed):
        return Term("with-stone", Message("{tokens} to the Gaia area, with the brainstone", tokens=tokens))
    return Message("{tokens} to the Gaia area", tokens=tokens)


def gaiaformer_choice(state: GaiaState, seat: int, sent: Json, qic: int, label: Text) -> Choice:
    price = joined("commas", _project_price(state, seat), qic_for_range(qic))
    return Choice(
        label, with_project_tokens(state, seat, sent), price, "gaiaformer", primary=bool(fitting(state, sent))
    )


def _upgrade_choice(state: GaiaState, seat: int, sent: Json, has_neighbour: bool) -> Choice:
    structure, player = STRUCTURES[sent["to"]], state.players[seat]
    price = structure.price
    if sent["to"] == "trading-station" and has_neighbour:
        price = price._replace(credits=price.credits - _NEIGHBOUR_DISCOUNT)
    back = player.structures[sent["planet"]] != player.faction.upgrades_from[sent["to"]]
    detail = (
        Message("free, once a round; with a research step")
        if back
        else Message("paid for by the action")
        if player.grant("upgrade", sent["to"])
        else Message("{price}; with a tech tile", price=price.words)
        if structure.brings
        else price.words
    )
    points = _points(state, seat, [(structure.scores, 1)] if structure.scores else [])
    return Choice(with_points(capital(structure.name), points), sent, detail, sent["to"], primary=True)


def _choices(state: GaiaState, seat: int, planet: Planet, at: Hex, has_neighbour: bool) -> list[Choice]:
    choices = [_upgrade_choice(state, seat, sent, has_neighbour) for sent in upgrades(state, seat, planet.id)]
    if planet.id in state.players[seat].structures:
        swap = state.players[seat].can(Ability.SWAP) and fitting(state, entry("swap", seat, planet=planet.id))
        return choices + (
            [Choice(Message("Swap with the institute"), swap, Message("once a round"), "swap")] if swap else []
        )
    qic = 0 if planet.id in state.players[seat].gaiaformers else qic_to_reach(state, seat, at)
    if planet.printed == "transdim" and (sent := accepted(state, entry("gaiaformer", seat, planet=planet.id))):
        choices.append(gaiaformer_choice(state, seat, sent, qic, Message("Gaiaformer")))
    if sent := accepted(state, entry("mine", seat, planet=planet.id)):
        choices.append(mine_choice(state, seat, planet, sent, qic, Message("Mine")))
    return choices


class OnPlanet(NamedTuple):
    """What a module adds to a planet's card, before and after the map's own choices."""

    before: Sequence[Choice] = ()
    after: Sequence[Choice] = ()
    tabs: Sequence[Choice] = ()
    # Set if the card was opened for a move of this module, and so should offer nothing else.
    alone: bool = False


def planet(state: GaiaState, ask: Ask) -> Sheet:
    picked = state.setup.planets[ask.maybe("planet", state.setup.planets) or next(iter(state.setup.planets))]
    correct = Group("", [Choice(Message("Correct what stands here"), link("place", planet=picked.id), icon="edit")])
    title = capital(disc_of(state, picked).choice.label)
    if not (at := hex_of(state, picked.id)):
        return Sheet(title, [correct])
    offered = charges_offered(state, ask.seat, at)
    own = _choices(state, ask.seat, picked, at, bool(offered))
    note = who_may_charge(state, offered) if offered and own else ""
    added = map_slots.PLANET_CARD.ask(state.rules, state, ask, picked, bool(own))
    if alone := [one for one in added if one.alone]:
        own, added = [], alone
    before, after = (
        (choice for one in added for choice in one.before),
        (choice for one in added for choice in one.after),
    )
    return Sheet(title, [Group("", [*before, *own, *after]), correct], note, [tab for one in added for tab in one.tabs])
