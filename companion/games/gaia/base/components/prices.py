"""Prices as goods and in words. Their resources are those of a `Gain`, power that is spent, and pieces."""

from collections.abc import Mapping
from functools import cache

from companion.core.kit import Cost, Counted, Price, Term, Text, costs, in_all
from companion.games.gaia.base import sources
from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.components.phrases import all_of, in_power, in_tokens

RANGE_A_QIC = 2


@cache
def priced(goods: Gain, source: Text) -> Price:
    return tuple(Cost(resource.id, amount, source) for resource, amount in goods.amounts())


def paid_for(price: Price, *wanted: Text) -> Price:
    return tuple(cost for cost in price if cost.source in wanted)


def goods_in(price: Price) -> Gain:
    """What comes from the player's stock."""
    total = in_all(price)
    return Gain(total["credits"], total["ore"], total["knowledge"], total["qic"])


def range_qic(price: Price) -> int:
    return sum(cost.amount for cost in price if cost.resource == "qic" and cost.source == sources.RANGE)


def price_words(price: Price) -> Text:
    """Its power and goods. Empty for neither."""
    power = in_all(price)["power"]
    return all_of(in_power(power) if power else None, *goods_in(price).parts())


def _amount(resource: str, count: int) -> Text:
    match resource:
        case "power":
            return in_power(count)
        case "tokens":
            return in_tokens(count)
        case "gaiaformers":
            return Term(resource, Counted("{count} gaiaformer", "{count} gaiaformers", count=count))
        case "gaia-power":
            return Term(resource, Counted("{count} Gaia power", "{count} Gaia power", count=count))
    return goods_in(costs("", **{resource: count})).words


def amounts_in_words(amounts: Mapping[str, int]) -> Text:
    """Of anything that can be paid or converted, by resource. Empty for nothing."""
    return all_of(*(_amount(resource, count) for resource, count in amounts.items() if count))
