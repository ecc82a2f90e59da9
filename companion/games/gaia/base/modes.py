"""How much a table logs. Each mode but the first is an option of the setup."""

from typing import NamedTuple

from companion.core.messages import Message, Text


class Mode(NamedTuple):
    option: str
    name: Text
    # Whether mines, upgrades and the like are logged, so that the app always knows the players' boards.
    logs_moves: bool
    # Whether passing is logged, so that it knows their boosters and income.
    logs_passing: bool


EVERY_MOVE = Mode("", Message("every move"), logs_moves=True, logs_passing=True)
# The marker on the cardboard is the score, and each board is read when its player passes.
BY_ROUND = Mode("by_round", Message("once a round"), logs_moves=False, logs_passing=True)
# It begins with the final count. A table can go over to it in mid-game, so the moves logged until then still count.
SCORE_SHEET = Mode("score_sheet", Message("only the end"), logs_moves=True, logs_passing=True)
