"""What can be done on a planet, with its price, its points and who may charge."""

from enum import Enum

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Group, Sheet, link
from companion.core.words import listing, plural, sentence_case, signed
from companion.games.gaia.base.components.effects import Gain, total
from companion.games.gaia.base.components.factions import Ability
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
from companion.games.gaia.starmap.state import charges_offered, hex_of, qic_to_reach

_NEIGHBOUR_DISCOUNT = 3


def _points(state: GaiaState, seat: int, events: list[tuple[Enum, int]]) -> str:
    vp = sum(vp * times for when, times in events for vp, _, _ in triggered(state, seat, when))
    return f" {signed(vp)} VP" if vp else ""


def mine_choice(state: GaiaState, seat: int, planet: Planet, sent: Json, qic: int, label: str = "Mine") -> Choice:
    terms = mine_terms(state, seat, planet)
    label += _points(state, seat, terms.triggers)
    if planet.printed == "transdim" and not terms.shared and planet.id not in state.players[seat].gaiaformers:
        return Choice(label, sent, f"{str(terms.price) or 'free'}, after a gaiaformer", "mine")
    price = str(total(terms.price, Gain(qic=qic))) or "free"
    if planet.id in state.players[seat].forming:
        return Choice(label, sent, f"{price}, not before the next round", "mine")
    extras = terms.remarks + [f"{qic} QIC for range"] * bool(qic)
    return Choice(label, sent, f"{price} ({', '.join(extras)})" if extras else price, "mine", primary=True)


def _project_price(state: GaiaState, seat: int) -> str:
    tokens, bowls = project_tokens(state.players[seat]), state.players[seat].bowls
    if not tokens:
        return "no tokens"
    price = f"{plural(tokens, 'token')} to the Gaia area"
    if state.setup.options.track_bowls and bowls.in_bowls < tokens:
        return f"{price}, but the bowls hold only {bowls.in_bowls}"
    return f"{price}, with the brainstone" if bowls.needs_stone(tokens) else price


def gaiaformer_choice(state: GaiaState, seat: int, sent: Json, qic: int, label: str = "Gaiaformer") -> Choice:
    price = _project_price(state, seat) + (f", {qic} QIC for range" if qic else "")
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
        "free, once a round; with a research step"
        if back
        else "paid for by the action"
        if player.grant("upgrade", sent["to"])
        else f"{price}; with a tech tile"
        if structure.brings
        else str(price)
    )
    points = _points(state, seat, [(structure.scores, 1)] if structure.scores else [])
    return Choice(sentence_case(structure.name) + points, sent, detail, sent["to"], primary=True)


def _choices(state: GaiaState, seat: int, planet: Planet, at: Hex, has_neighbour: bool) -> list[Choice]:
    choices = [_upgrade_choice(state, seat, sent, has_neighbour) for sent in upgrades(state, seat, planet.id)]
    if planet.id in state.players[seat].structures:
        swap = state.players[seat].can(Ability.SWAP) and fitting(state, entry("swap", seat, planet=planet.id))
        return choices + ([Choice("Swap with the institute", swap, "once a round", "swap")] if swap else [])
    qic = 0 if planet.id in state.players[seat].gaiaformers else qic_to_reach(state, seat, at)
    if planet.printed == "transdim" and (sent := accepted(state, entry("gaiaformer", seat, planet=planet.id))):
        choices.append(gaiaformer_choice(state, seat, sent, qic))
    if sent := accepted(state, entry("mine", seat, planet=planet.id)):
        choices.append(mine_choice(state, seat, planet, sent, qic))
    return choices


def planet(state: GaiaState, ask: Ask) -> Sheet:
    """A module can add to its first group."""
    picked = state.setup.planets[ask.maybe("planet", state.setup.planets) or next(iter(state.setup.planets))]
    correct = Group("", [Choice("Correct what stands here", link("place", planet=picked.id), icon="edit")])
    title = sentence_case(disc_of(state, picked).choice.label)
    if not (at := hex_of(state, picked.id)):
        return Sheet(title, [Group("", []), correct])
    offered = charges_offered(state, ask.seat, at)
    choices = _choices(state, ask.seat, picked, at, bool(offered))
    note = (
        f"May charge: {listing(f'{state.name(seat)} {power}' for seat, power in offered.items())}."
        if offered and choices
        else ""
    )
    return Sheet(title, [Group("", choices), correct], note)
