"""What a button says of a whole move: its price, the conversions that pay for it, and what is missing or wasted."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.core.kit import Choice, Text, in_all
from companion.games.gaia.base.plans import Exchange, Plan
from companion.games.gaia.base.view.faces import Glyph

# Where a resource's icon has another name.
_ICONS = {"gaiaformers": "gaiaformer", "gaia-power": "leaf"}
_ORDER = ("credits", "ore", "knowledge", "qic", "power", "tokens")


def signs(amounts: Mapping[str, int]) -> tuple[Glyph, ...]:
    """In the order of the stock."""
    names = dict.fromkeys((*_ORDER, *amounts))
    return tuple(Glyph(_ICONS.get(name, name), str(amounts[name])) for name in names if amounts.get(name))


class Swap(NamedTuple):
    paid: tuple[Glyph, ...]
    got: tuple[Glyph, ...]


def swap_of(exchange: Exchange) -> Swap:
    return Swap(signs({exchange.pay: exchange.paid}), signs(exchange.got))


class Bill(NamedTuple):
    price: tuple[Glyph, ...]
    can_pay: bool = True
    # The tokens that are burned first, and then the conversions.
    burned: int = 0
    swaps: tuple[Swap, ...] = ()
    missing: tuple[Glyph, ...] = ()


def bill_of(plan: Plan) -> Bill:
    exchanges = plan.payment.exchanges
    return Bill(
        price=signs(in_all(plan.price)),
        can_pay=plan.can_pay,
        burned=sum(one.paid for one in exchanges if one.pay == "burn"),
        swaps=tuple(swap_of(one) for one in exchanges if one.pay != "burn"),
        missing=signs(plan.payment.missing),
    )


def pay_otherwise(moves: Iterable[tuple[Text, Plan | None]]) -> list[Choice]:
    """For each move that takes a conversion, the link to its other ways to pay."""
    return [
        Choice(name, plan.ways_to_pay, plan.payment.words) for name, plan in moves if plan and plan.payment.exchanges
    ]
