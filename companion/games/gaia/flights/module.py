"""Ships on the map as a module."""

from companion.core.kit import Message
from companion.games.gaia.base import slots
from companion.games.gaia.flights import offers, rules, screens
from companion.games.gaia.ruleset import Module
from companion.games.gaia.starmap import slots as map_slots

FLIGHTS = Module(
    id="flights",
    title=Message("Ships on the map"),
    on=lambda chosen: bool(chosen.map and chosen.spaceships),
    needs=Message(
        "This gives a ship's position, which needs a map and Interplanetary Spaceships. Both are in the setup."
    ),
    rules=rules.RULES,
    begin=lambda state: [[] for _ in state.seats],
    sheets={"fly": screens.fly, "trade": screens.trade, "place": screens.place},
    adds=[
        slots.OFFERS.add(lambda: offers.OFFERS),
        slots.TURNS.add(offers.turns),
        slots.PAID_ONCE.add(rules.qic_once),
        map_slots.FERRIES.add(offers.ferries),
        map_slots.MOVES_ON.add(offers.moves_on),
        slots.SUMMARY.add(rules.summarise),
        slots.OFF_THE_RESULT.add(lambda: ["not-a-site"]),
        slots.REGIONS.add(screens.regions),
        slots.IDLE_SHEETS.add(lambda state: [] if offers.ships_are_on_the_map(state) else ["fly"]),
        slots.ASKS_FOR_STARTING_PIECES.add(offers.ships_are_on_the_map),
        map_slots.PLACINGS.add(screens.placing_prompts),
        map_slots.PIECES.add(screens.pieces),
        map_slots.LOOKS.add(screens.look),
        map_slots.PLANET_CARD.add(screens.on_planet),
    ],
)
