"""The Automa as a module."""

from companion.core.kit import Message
from companion.games.gaia.automa import playing, reference, rules, screens, setup_form, state
from companion.games.gaia.base import slots
from companion.games.gaia.ruleset import BEFORE_CHECKS, Module

THE_AUTOMA = Module(
    id=state.ID,
    title=Message("The Automa"),
    on=lambda chosen: chosen.alone,
    needs=Message("This belongs to the Automa, which does not play at this table."),
    pieces=rules.PIECES,
    rules=rules.RULES,
    begin=state.begin,
    sheets=screens.SHEETS,
    adds=[
        BEFORE_CHECKS.add(rules.check_seat),
        slots.AFTER_ENTRY.add(rules.after_entry),
        slots.FOR_PASSING.add(rules.passing_points),
        slots.SUMMARY.add(rules.summarise),
        slots.COMPUTER_MOVE.add(playing.next_move),
        slots.QUESTIONS.add(screens.news),
        slots.REMINDERS.add(screens.waiting),
        slots.REGIONS.add(screens.callouts),
        slots.OWN_BOARD.add(screens.holdings),
        slots.SETUP_FORM.add(setup_form.AutomaForm),
        slots.REFERENCE.add(reference.reference),
    ],
)
