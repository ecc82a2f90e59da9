"""What can be done on a planet, with its price, its points and who may charge."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from companion.core.kit import (
    Ask,
    Choice,
    Counted,
    Group,
    Message,
    Offer,
    Price,
    Sheet,
    Term,
    Text,
    in_all,
    joined,
    link,
)
from companion.core.messages import capital
from companion.games.gaia.base import sources
from companion.games.gaia.base.asking import fits
from companion.games.gaia.base.components.phrases import FREE, in_tokens, qic_for_range, with_points
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import paid_for, price_words, range_qic
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.entries import Gaiaformer, Mine, Upgrade
from companion.games.gaia.base.mines import Terms, mine_terms
from companion.games.gaia.base.plans import Plan, plans
from companion.games.gaia.base.rules.building import is_downgrade
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.chart import disc_of
from companion.games.gaia.starmap import slots as map_slots
from companion.games.gaia.starmap.lights import card_spot
from companion.games.gaia.starmap.state import charges_offered, hex_of, who_may_charge
from companion.games.gaia.starmap.ways import own_moves_on


def _parts(terms: Terms, price: Price) -> Iterator[Text]:
    """What a mine's price is made of."""
    yield from terms.remarks
    if terms.free_steps:
        yield Term("free-steps", Counted("{count} free step", "{count} free steps", count=terms.free_steps))
    for cost in paid_for(price, sources.TERRAFORMING):
        each = cost.amount // (steps := terms.steps - terms.free_steps)
        yield Term("steps", Counted("{count} step at {ore} ore", "{count} steps at {ore} ore", count=steps, ore=each))
    if fee := price_words(paid_for(price, sources.GAIA_PLANETS)):
        yield Term("gaia-fee", Message("{fee} for a Gaia planet", fee=fee))
    yield qic_for_range(range_qic(price))


def _paid(state: GaiaState, choice: Choice, move: Offer) -> Choice:
    """With the conversions that pay for it, or with what is missing."""
    [whole] = plans(state, [move])
    detail, primary = joined("semicolons", choice.detail, whole.payment.words), choice.primary and whole.can_pay
    return replace(choice, to=whole.to, detail=detail, primary=primary and not (whole.action and choice.icon == "mine"))


def mine_choice(state: GaiaState, seat: int, planet: Planet, mine: Offer, label: Text) -> Choice:
    return _paid(state, _mine_choice(state, seat, planet, mine, label), mine)


def _mine_choice(state: GaiaState, seat: int, planet: Planet, mine: Offer, label: Text) -> Choice:
    before = state.rules.book.after(state, *(sent for sent in mine.entries if sent["kind"] == "use"))
    terms = mine_terms(before, seat, planet, not isinstance(mine.move, Mine) or mine.move.takes_grants)
    player = state.players[seat]
    label, price = with_points(label, mine.points), price_words(mine.price) or FREE
    if planet.printed == "transdim" and not terms.shared and planet.id not in player.gaiaformers:
        return Choice(label, mine.to, Message("{price}, after a gaiaformer", price=price), "mine")
    if planet.id in player.forming:
        return Choice(label, mine.to, Message("{price}, not before the next round", price=price), "mine")
    if remarks := joined("commas", *_parts(terms, mine.price)):
        price = Message("{price} ({remarks})", price=price, remarks=remarks)
    return Choice(label, mine.to, price, "mine", primary=True)


def _project_tokens(state: GaiaState, seat: int, needed: int) -> Text:
    bowls, tokens = state.players[seat].bowls, in_tokens(needed)
    if not needed:
        return Message("no tokens")
    if state.setup.options.track_bowls and bowls.in_bowls < needed:
        return Message("{tokens} to the Gaia area, but the bowls hold only {held}", tokens=tokens, held=bowls.in_bowls)
    if bowls.needs_stone(needed):
        return Term("with-stone", Message("{tokens} to the Gaia area, with the brainstone", tokens=tokens))
    return Message("{tokens} to the Gaia area", tokens=tokens)


def gaiaformer_choice(state: GaiaState, seat: int, project: Offer, label: Text) -> Choice:
    tokens = _project_tokens(state, seat, in_all(project.price)["tokens"])
    price = joined(
        "commas", price_words(paid_for(project.price, sources.ACTIONS)), tokens, qic_for_range(range_qic(project.price))
    )
    return _paid(state, Choice(label, project.to, price, "gaiaformer", primary=bool(fits(project))), project)


def _upgrade_choice(state: GaiaState, upgrade: Offer[Upgrade]) -> Choice:
    structure, detail = STRUCTURES[upgrade.move.to], price_words(upgrade.price)
    if is_downgrade(state.players[upgrade.move.seat], upgrade.move):
        detail = Message("free, once a round; with a research step")
    elif not upgrade.price:
        detail = Message("paid for by the action")
    elif structure.brings:
        detail = Message("{price}; with a tech tile", price=detail)
    label = with_points(capital(structure.name), upgrade.points)
    return Choice(label, upgrade.to, detail, upgrade.move.to, primary=True)


def _choice(state: GaiaState, seat: int, planet: Planet, whole: Plan) -> Choice:
    def called(move: Text) -> Text:
        return (
            Message("{move}, with {action}", move=move, action=state.rules.actions[whole.action].name)
            if whole.action
            else move
        )

    match whole.move:
        case Upgrade():
            return _paid(state, _upgrade_choice(state, cast("Plan[Upgrade]", whole)), whole)
        case Mine():
            return mine_choice(state, seat, planet, whole, called(Message("Mine")))
        case Gaiaformer():
            return gaiaformer_choice(state, seat, whole, called(Message("Gaiaformer")))
    return Choice(Message("Swap with the institute"), whole.to, Message("once a round"), "swap")


def _choices(state: GaiaState, seat: int, planet: Planet) -> Iterator[Choice]:
    """An action that cannot be paid for is left out."""
    found = plans(state, own_moves_on(state, seat, planet))
    return (_choice(state, seat, planet, whole) for whole in found if whole.can_pay or not whole.action)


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
    own = list(_choices(state, ask.seat, picked))
    note = who_may_charge(state, offered) if offered and own else ""
    added = map_slots.PLANET_CARD.ask(state.rules, state, ask, picked, bool(own))
    if alone := [one for one in added if one.alone]:
        own, added = [], alone
    before, after = (
        (choice for one in added for choice in one.before),
        (choice for one in added for choice in one.after),
    )
    groups, tabs = [Group("", [*before, *own, *after]), correct], [tab for one in added for tab in one.tabs]
    spot = card_spot(state, at, offered if note else ())
    return Sheet(title, groups, note, tabs, shape="card", spot=spot)
