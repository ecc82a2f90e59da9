"""How much a table logs. Each mode but the first is an option of the setup."""

from typing import NamedTuple

from companion.core.kit import Message, Text


class Mode(NamedTuple):
    option: str
    name: Text
    # Whether mines, upgrades and passing are logged, so that the app always knows the players' boards and scores.
    logs_moves: bool


EVERY_MOVE = Mode("", Message("everything"), logs_moves=True)
# Only stored tables and records have it. Their logs hold a tally of each board at each pass.
BY_ROUND = Mode("by_round", Message("once a round"), logs_moves=False)
# It begins with the final count. A table can go over to it in mid-game, so the moves logged until then still count.
SCORE_SHEET = Mode("score_sheet", Message("only the end"), logs_moves=True)
