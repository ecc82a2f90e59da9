"""Logging once a round as a module."""

from companion.core.messages import Message
from companion.games.gaia.by_round import check, rules, screen
from companion.games.gaia.ruleset import Module

BY_ROUND = Module(
    id="by_round",
    title=Message("Logging once a round"),
    on=lambda chosen: chosen.options.by_round,
    begin=rules.begin,
    after_entry=rules.after_entry,
    sheets={"pass": check.passing, "figures": check.correction},
    amend_sheets={"more": screen.more},
    amend_screen=screen.amend_screen,
)
