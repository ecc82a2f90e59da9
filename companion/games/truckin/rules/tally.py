"""Counting a player's routes and sales. It replaces what scores, and leaves the map alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from companion.core.kit import Message, Outcome, Refusal, Warn
from companion.games.truckin.components import ROUTES, SALES
from companion.games.truckin.entries import Counts, Tally, difference
from companion.games.truckin.setup import MOST_CHIPS, MOST_ROUTES
from companion.games.truckin.state import Player, Sale, TruckinState

Item = TypeVar("Item")
Line = TypeVar("Line")


class _Recount(NamedTuple):
    lengths: list[int]
    sales: list[Sale]
    # Whether it takes out a line that is no longer there.
    outdated: bool


def _edited(
    held: list[Item],
    was: Sequence[Line] | None,
    now: Sequence[Line] | None,
    line_of: Callable[[Item], Line],
    item_of: Callable[[Line], Item],
) -> tuple[list[Item], bool]:
    """The list after a player changed its lines from `was` to `now`, and whether one to take out was gone."""
    if now is None:
        return held, False
    if was is None:
        return list(map(item_of, now)), False
    removed, added = difference(was, now)
    to_remove, kept = Counter(removed), []
    for item in reversed(held):
        if to_remove[line_of(item)]:
            to_remove[line_of(item)] -= 1
        else:
            kept.append(item)
    return kept[::-1] + list(map(item_of, added)), to_remove.total() > 0


def _recount(player: Player, sent: Tally) -> _Recount:
    was, now = sent.was or Counts(), sent.counts
    lengths, route_gone = _edited(player.lengths, was.routes, now.routes, int, int)
    sales, sale_gone = _edited(
        player.sales, was.sales, now.sales, lambda sale: (sale.demand, sale.cargo), lambda line: Sale(*line)
    )
    return _Recount(lengths, sales, route_gone or sale_gone)


def check_tally(state: TruckinState, sent: Tally, warn: Warn) -> None:
    player = state.players[sent.seat]
    lengths, sales, outdated = _recount(player, sent)
    if len(lengths) > max(MOST_ROUTES, len(player.lengths)) or len(sales) > max(MOST_CHIPS, len(player.sales)):
        why = Message(
            "A player can have {routes} routes and {sales} sales at most.", routes=MOST_ROUTES, sales=MOST_CHIPS
        )
        raise Refusal(why, code="too-many-lines")
    if outdated:
        warn(Message("A line that this removes was gone already."), "line-gone")


def tally(state: TruckinState, sent: Tally, out: Outcome) -> None:
    player = state.players[sent.seat]
    lengths, sales, _ = _recount(player, sent)
    out.score(sent.seat, sum(lengths) - sum(player.lengths), ROUTES, "")
    out.score(sent.seat, sum(sale.points for sale in sales) - sum(sale.points for sale in player.sales), SALES, "")
    player.lengths, player.sales = lengths, sales
