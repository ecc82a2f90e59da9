"""Looking ahead to the next income, and back over where the resources came from and went."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import Choice, Message, ResourceLine, Text, link
from companion.games.gaia.base.asking import has_offer
from companion.games.gaia.base.components.effects import NOTHING
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.counts import income
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.stocks.components import AT_THE_START
from companion.games.gaia.stocks.keeping import room_for
from companion.games.gaia.stocks.state import stock_of

# By kinds of entry, the button that leads to them.
_WORTH_A_TURN = {
    ("mine",): Choice(Message("A mine"), link("mine"), icon="mine"),
    ("gaiaformer",): Choice(Message("A Gaia project"), link("chart"), icon="gaiaformer"),
    ("upgrade",): Choice(Message("An upgrade"), link("upgrade"), icon="upgrade"),
    ("research",): Choice(Message("A research step"), link("research"), icon="research"),
    ("federation",): Choice(Message("A federation"), link("federation"), icon="federation"),
    ("use", "action"): Choice(Message("An action"), link("actions"), icon="star"),
}


class Outlook(NamedTuple):
    stock: dict[str, int]
    income: dict[str, int]
    # What the limits would cut off that income.
    wasted: dict[str, int]


def outlook(state: GaiaState, seat: int, booster: str | None = None) -> Outlook:
    """`booster` is the one that passing would take."""
    player = state.players[seat]
    stock, paid = stock_of(player), income(replace(player, booster=booster, booster_paid=False) if booster else player)
    coming = (NOTHING if state.round == ROUNDS or state.is_over else paid).goods
    lost = {name: amount - room_for(name, stock[name], amount) for name, amount in coming.items()}
    return Outlook(stock, coming, {name: amount for name, amount in lost.items() if amount})


def still_affordable(state: GaiaState, seat: int) -> list[Choice]:
    """The kinds of move that the player could make and pay for instead of passing."""
    return [choice for kinds, choice in _WORTH_A_TURN.items() if has_offer(state, seat, *kinds)]


class Accounts(NamedTuple):
    """By source, the largest first."""

    came: list[tuple[Text, dict[str, int]]]
    went: list[tuple[Text, dict[str, int]]]


def accounts(state: GaiaState, lines: Iterable[ResourceLine]) -> list[Accounts]:
    """By seat. What came, less what went, is the stock."""
    sums: dict[tuple[int, bool], dict[Text, Counter[str]]] = {}
    for seat, player in enumerate(state.players):
        sums[seat, True] = {AT_THE_START: +Counter(player.faction.stock.goods)} if player.has_economy else {}
        sums[seat, False] = {}
    for line in lines:
        if line.resource in RESOURCES:
            sums[line.seat, line.amount > 0].setdefault(line.source, Counter())[line.resource] += abs(line.amount)

    def listed(by_source: dict[Text, Counter[str]]) -> list[tuple[Text, dict[str, int]]]:
        return [(source, dict(goods)) for source, goods in sorted(by_source.items(), key=lambda row: -row[1].total())]

    return [Accounts(listed(sums[seat, True]), listed(sums[seat, False])) for seat in state.seats]
