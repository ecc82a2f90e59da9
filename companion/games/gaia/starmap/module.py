"""The map as a module."""

from companion.core.kit import Message, Topic
from companion.games.gaia.base import slots
from companion.games.gaia.ruleset import Module, Ruleset
from companion.games.gaia.starmap import rules, screen, setup_form, sheets, state
from companion.games.gaia.starmap.offers import OFFERS, turns


def _reference(all_rules: Ruleset) -> dict[str, Topic]:
    paragraphs = [
        Message(
            "Range runs from your structures and space stations, and each QIC adds 2. A terraforming step costs 3 "
            "ore, 2 from Terraforming 2, and 1 from Terraforming 3. A trading station costs 3 credits instead of 6 "
            "within two hexes of an opponent's structure."
        ),
        Message(
            "A mine or an upgrade offers each opponent the highest power value that they have within two hexes. "
            "Starting mines, gaiaformers, space stations and the Ambas' swap offer nothing."
        ),
        Message(
            "A federation is one connected group of your structures, space stations and new satellites, with a power "
            "value of 7, or 6 for the Xenos with their institute. It may not touch an earlier one of yours, and uses "
            "no more satellites than it needs. The Ivits extend their one federation, by 7 for each token. Whatever "
            "of yours touches a federation is part of it."
        ),
    ]
    return {"map": Topic(Message("Range, charges and federations"), paragraphs)}


STARMAP = Module(
    id="starmap",
    title=Message("The map"),
    on=lambda chosen: bool(chosen.map),
    needs=Message("This gives a position, and the table has no map. One can be added in the setup."),
    rules=rules.RULES,
    begin=state.begin,
    sheets=sheets.SHEETS,
    adds=[
        slots.OFFERS.add(lambda: OFFERS),
        slots.TURNS.add(turns),
        slots.NEARBY.add(state.nearby),
        slots.MINE_TERMS.add(rules.amend_mine),
        slots.AFTER_ENTRY.add(rules.lapse_offers),
        slots.SUMMARY.add(rules.summarise),
        slots.SCREEN.add(screen.screen),
        slots.ON_THE_TABLE.add(screen.as_laid),
        slots.PLANET_PICKER.add(sheets.pick_on_the_map),
        slots.MORE_TO_LOG.add(sheets.by_hand),
        slots.SETUP_FORM.add(setup_form.MapForm),
        slots.REFERENCE.add(_reference),
    ],
)
