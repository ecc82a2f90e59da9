"""The stock in the tray, and converting and correcting it."""

from itertools import takewhile
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Json, Message, Region, Sheet, Text, entry, link
from companion.games.gaia.base.asking import offer
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.figures import BOWL_FIGURES, RESOURCES
from companion.games.gaia.base.components.prices import amounts_in_words
from companion.games.gaia.base.plans import Exchange, Payment, Plan, plan
from companion.games.gaia.base.rules.tallies import tracked
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.final_count import BRAINSTONE_PLACES
from companion.games.gaia.stocks.components import LIMITS
from companion.games.gaia.stocks.offers import conversions, exchange_of
from companion.games.gaia.stocks.outlook import Outlook, outlook

_MOST_TIMES = 6
# How far the keys go for a figure that has no limit.
_USUAL_MOST = 13
_BOWLS: dict[str, Text] = {"bowl-1": "I", "bowl-2": "II", "bowl-3": "III", "gaia-area": Message("Gaia")}


class Stock(NamedTuple):
    seat: int
    goods: Outlook
    bowls: Bowls


def stock_region(state: GaiaState, seat: int) -> Region:
    return Region("stocks/stock", Stock(seat, outlook(state, seat), state.players[seat].shown_bowls.copy()))


def _words(exchange: Exchange) -> Text:
    if exchange.pay == "burn":
        return Message("Burn {count}", count=exchange.paid)
    paid, got = amounts_in_words({exchange.pay: exchange.paid}), amounts_in_words(exchange.got)
    return Message("Convert {paid} into {got}", paid=paid, got=got)


class Converting(NamedTuple):
    choice: Choice
    exchange: Exchange
    # The burning that it takes first.
    payment: Payment


def _converting(one: Plan, stays: bool) -> Converting:
    exchange = exchange_of(one)
    # A conversion that cannot be paid is no move that the table could have made: its stock is corrected instead.
    choice = Choice(_words(exchange), one.to if one.can_pay else None, one.payment.words, stays=stays)
    return Converting(choice, exchange, one.payment)


def convert_shelf(state: GaiaState, seat: int) -> Region:
    return Region("stocks/convert", [_converting(one, stays=True) for one in conversions(state, seat)])


def _paid_as_it_is(state: GaiaState, sent: Json) -> Plan | None:
    found = plan(state, offer(state, sent))
    return found if found and found.can_pay and not (found.warnings or found.payment.exchanges) else None


def _multiples(state: GaiaState, once: Plan) -> list[Converting]:
    """The conversion, and as many of it at a time as the stock pays for as it is."""
    count = "times" if once.move.kind == "convert" else "amount"
    more = (_paid_as_it_is(state, once.entries[-1] | {count: times}) for times in range(2, _MOST_TIMES + 1))
    return [_converting(one, stays=False) for one in (once, *takewhile(bool, more)) if one]


def _keeping_the_stone(state: GaiaState, seat: int, usual: list[Plan]) -> list[Plan]:
    """Those for power once more, with tokens alone: left open, 3 power or more take the brainstone."""
    if state.players[seat].bowls.stone != 3:
        return []
    for_power = (one.entries[-1] for one in usual if exchange_of(one).pay == "power")
    return [found for sent in for_power if (found := _paid_as_it_is(state, sent | {"brainstone": False}))]


def _brings(exchange: Exchange, figure: str) -> bool:
    return figure in exchange.got or (
        figure in BOWL_FIGURES and not exchange.got.keys().isdisjoint(("power", "tokens"))
    )


class StockFigure(NamedTuple):
    """One figure of the stock: the conversions that raise it, and a key for each number that the table may show."""

    rows: list[list[Converting]]
    keeping_the_stone: list[list[Converting]]
    name: Text
    numbers: list[Choice]


def _keys(state: GaiaState, seat: int, figure: str) -> list[Choice]:
    now = tracked(state, seat, figure)
    numbers: list[tuple[Text, int]] = [(str(n), n) for n in range(max(LIMITS.get(figure, _USUAL_MOST), now + 1) + 1)]
    return [
        Choice(label, entry("tally", seat, counts={figure: number}), primary=number == now)
        for label, number in (BRAINSTONE_PLACES if figure == "brainstone" else numbers)
    ]


def stock_sheet(state: GaiaState, ask: Ask) -> Sheet:
    seat, names = ask.seat, state.rules.figures
    bowls = _BOWLS | ({"brainstone": Message("Stone")} if state.players[seat].can(Ability.BRAINSTONE) else {})
    figure = ask.maybe("of", (*RESOURCES, *bowls)) or RESOURCES[0]
    possible = [] if state.is_over else conversions(state, seat)
    usual = [once for once in possible if _brings(exchange_of(once), figure)]
    rows = [_multiples(state, once) for once in usual]
    keeping = [_multiples(state, once) for once in _keeping_the_stone(state, seat, usual)]
    tabbed = bowls if figure in bowls else {}
    if state.is_over:
        # The tray, which otherwise leads from figure to figure, is gone.
        tabbed = {name: names[name].name for name in RESOURCES} | bowls
    tabs = [Choice(label, link("stock", of=name), primary=name == figure) for name, label in tabbed.items()]
    title = Message("Power") if figure in bowls else names[figure].name
    data = StockFigure(rows, keeping, names[figure].name, _keys(state, seat, figure))
    return Sheet(title, tabs=tabs, template="stocks/figure", data=data, shape="board")
