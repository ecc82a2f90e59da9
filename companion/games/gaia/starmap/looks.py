"""How a move on a planet is named and pictured on its card."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from companion.core.kit import Counted, Message, Price, Term, Text, capital, in_all, joined
from companion.games.gaia.base import sources
from companion.games.gaia.base.asking import fits
from companion.games.gaia.base.components.phrases import FREE, in_tokens, qic_for_range
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.components.prices import paid_for, price_words, range_qic
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.entries import Gaiaformer, Mine, Upgrade
from companion.games.gaia.base.mines import Terms, mine_terms
from companion.games.gaia.base.plans import SHORTAGES, Plan
from companion.games.gaia.base.rules.building import is_downgrade
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Glyph, action_band, action_kind
from companion.games.gaia.starmap import slots as map_slots


class Look(NamedTuple):
    # For a screen reader: the move, and all of its price.
    label: Text
    detail: Text
    # For the eye. `octagon` is the kind of the action that the picture shows, if it shows one.
    caption: Text
    picture: tuple[Glyph, ...]
    remark: Text = ""
    octagon: str = ""
    # False if the log speaks against the move, which can be logged all the same.
    fits: bool = True
    # Set for one that is seldom wanted, and so comes last.
    minor: bool = False
    # The same for moves that are sure to score alike, such as one for each reward. One trial then does for all.
    scores_as: Hashable = None


def plain_look(label: Text, icon: str, detail: Text = "", remark: Text = "", fits: bool = True) -> Look:
    return Look(label, joined("commas", detail, remark), label, (Glyph(icon),), remark, fits=fits)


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


def _mine(state: GaiaState, planet: Planet, mine: Mine, plan: Plan) -> Look:
    terms, player = mine_terms(state, mine.seat, planet, mine.takes_grants), state.players[mine.seat]
    name, price = Message("Mine"), price_words(plan.price) or FREE
    if planet.printed == "transdim" and not terms.shared and planet.id not in player.gaiaformers:
        return plain_look(name, "mine", price, Message("after a gaiaformer"), fits=False)
    if planet.id in player.forming:
        return plain_look(name, "mine", price, Message("not before the next round"), fits=False)
    # An action's free steps are not in these terms, and its name says them.
    if not plan.action or mine.is_carried:
        parts = joined("commas", *_parts(terms, plan.price))
        price = Message("{price} ({remarks})", price=price, remarks=parts) if parts else price
    return plain_look(name, "mine", price)._replace(remark=joined("commas", *terms.remarks))


def _project(state: GaiaState, seat: int, plan: Plan) -> Look:
    bowls, needed = state.players[seat].bowls, in_all(plan.price)["tokens"]
    tokens = Message("{tokens} to the Gaia area", tokens=in_tokens(needed)) if needed else Message("no tokens")
    price = joined("commas", price_words(paid_for(plan.price, sources.ACTIONS)), tokens)
    remark: Text = ""
    if "no-gaiaformer" in plan.warnings:
        remark = Message("none is left")
    elif needed and state.setup.options.track_bowls and not plan.payment.exchanges:
        if bowls.in_bowls < needed:
            remark = Message("the bowls hold only {held}", held=bowls.in_bowls)
        elif bowls.needs_stone(needed):
            remark = Term("with-stone", Message("with the brainstone"))
    detail = joined("commas", price, qic_for_range(range_qic(plan.price)))
    return plain_look(Message("Gaiaformer"), "gaiaformer", detail, remark, fits=bool(fits(plan, *SHORTAGES)))


def _upgrade(state: GaiaState, upgrade: Upgrade, price: Price) -> Look:
    structure, remark = STRUCTURES[upgrade.to], None
    if is_downgrade(state.players[upgrade.seat], upgrade):
        remark = Message("once a round; with a research step")
    elif structure.brings:
        remark = Message("with a tech tile")
    return plain_look(capital(structure.name), upgrade.to, price_words(price) or FREE, remark or "")


def _own_look(state: GaiaState, planet: Planet, plan: Plan) -> Look:
    match plan.move:
        case Upgrade():
            return _upgrade(state, plan.move, plan.price)
        case Mine():
            return _mine(state, planet, plan.move, plan)
        case Gaiaformer():
            return _project(state, plan.move.seat, plan)
    return plain_look(Message("Swap with the institute"), "swap", remark=Message("once a round"))


def look_of(state: GaiaState, planet: Planet, plan: Plan) -> Look:
    """A module names its own moves, and may build on the map's look for them."""
    look = _own_look(state, planet, plan)
    if of_a_module := map_slots.LOOKS.first(state.rules, state, plan, look):
        return of_a_module
    if not plan.action:
        return look
    action = state.rules.actions[plan.action]
    return look._replace(
        label=Message("{move}, with {action}", move=look.label, action=action.name),
        caption=Message("{move} by action", move=look.caption),
        picture=action_band(action).glyphs,
        octagon=action_kind(action),
    )
