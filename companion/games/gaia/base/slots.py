"""The named places of the base game that a module can add to, as in `Module(adds=[slots.INCOME.add(function)])`.

Each type gives a function's arguments and its answer. An `int` after the state is a seat.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.games.gaia.ruleset import Ruleset, Slot

if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping

    from companion.core.game import Demo
    from companion.core.kit import (
        Answerable,
        Calculator,
        Choice,
        ComputerMove,
        Entry,
        Feat,
        Group,
        Json,
        Luck,
        Offer,
        Outcome,
        Prompt,
        Region,
        ResourceLine,
        Screen,
        Sheet,
        Term,
        Text,
        Topic,
        Viewer,
        Warn,
    )
    from companion.games.gaia.base.asking import Lister, Way
    from companion.games.gaia.base.components.effects import Effect, Gain
    from companion.games.gaia.base.components.planets import Planet
    from companion.games.gaia.base.draft import ModuleForm
    from companion.games.gaia.base.mines import Terms
    from companion.games.gaia.base.plans import Payer
    from companion.games.gaia.base.state import GaiaState, Player
    from companion.games.gaia.base.view.building import MineTab
    from companion.games.gaia.base.view.chart import Mark
    from companion.games.gaia.base.view.faces import Shelf
    from companion.games.gaia.base.view.overview import Breakdown, LaidOut

# The rules.

# By kind of entry, the function that lists a seat's moves of that kind.
OFFERS: Slot[[], Mapping[str, Lister]] = Slot()
# Moves of the action phase that have too many ways to hold a sheet for each. Given the kinds that are wanted, and
# whether only the usual ones are.
TURNS: Slot[[GaiaState, int, Collection[str], bool], Iterable[Offer | None]] = Slot()
# The planets that a seat usually builds on, given so much more range. Without an answer, that is all of them.
NEARBY: Slot[[GaiaState, int, int], Collection[str]] = Slot()
# What works out how a seat can pay.
PAYER: Slot[[GaiaState, int], Payer] = Slot()
# The answer to another player's move, if it is so plain that nobody needs to be asked.
OBVIOUS_ANSWER: Slot[[GaiaState, Answerable], Json | None] = Slot()
# A tap's entries without what an earlier tap of the same move has paid. Each module gets the answer of the one before.
PAID_ONCE: Slot[[GaiaState, list[Json]], list[Json]] = Slot()
# For the result, by seat: what a module makes of the resources that were gained and paid.
ACCOUNTS: Slot[[GaiaState, Iterable[ResourceLine]], Iterable[object]] = Slot()
# Runs after every entry that is logged, but not when a picker tries one out.
AFTER_ENTRY: Slot[[GaiaState, Entry, Outcome], None] = Slot()
# Adds to what a mine on a planet costs, pays and sets off.
MINE_TERMS: Slot[[GaiaState, int, Planet, Terms], None] = Slot()
# Effects that hold for every player, each with the source and the label of its points.
EFFECTS: Slot[[], Iterable[tuple[Effect, Term, Text]]] = Slot()
# What is added to the power value of a building on a planet, and the highest value that this can lead to.
POWER_BONUS: Slot[[Player, str], int] = Slot()
HIGHEST_POWER: Slot[[], int] = Slot()
INCOME: Slot[[Player], Iterable[Gain]] = Slot()
# Cuts an income down to what the player has room for.
INCOME_LIMIT: Slot[[Player, Gain], Gain] = Slot()
# The ids of once-a-round actions that the player holds.
OWN_ACTIONS: Slot[[Player], Iterable[str]] = Slot()
# The planet types of the player's mines that stand on no planet of the map.
PLANET_TYPES: Slot[[Player], Iterable[str]] = Slot()
# Checks an advanced tile that lies elsewhere than above a track. It answers False for any other.
ADVANCED_TILE_CHECK: Slot[[GaiaState, int, str, Warn], bool] = Slot()
# Figures that even a log of every move cannot tell.
NOT_IN_THE_LOG: Slot[[GaiaState, int], Iterable[str]] = Slot()
# What else passing would score for a seat now.
FOR_PASSING: Slot[[GaiaState, int], int] = Slot()
# The move of a seat that the app plays, if one is due.
COMPUTER_MOVE: Slot[[GaiaState, int, Luck], ComputerMove | None] = Slot()
# What else counts as leftover resources at the end.
LEFTOVERS: Slot[[Player], int] = Slot()
# Adds fields to a player's summary. Modules that are off are asked too, for fields that every summary has.
SUMMARY: Slot[[GaiaState, int, Json], None] = Slot()

# The play screen.

# A screen in place of the base game's, made with `view.screen.compose`. None leaves it to the base game.
SCREEN: Slot[[GaiaState, Viewer], Screen | None] = Slot()
# Regions by name, for a seat that is playing or else for None. The frame places "art".
REGIONS: Slot[[GaiaState, int | None], Iterable[tuple[str, Region]]] = Slot()
# A player's resources: in the tray of their phone, and ahead of their points for anyone.
STOCK: Slot[[GaiaState, int], Region] = Slot()
# Prompts ahead of the base game's, and prompts after all others.
QUESTIONS: Slot[[GaiaState, Viewer], Iterable[Prompt]] = Slot()
REMINDERS: Slot[[GaiaState, Viewer], Iterable[Prompt]] = Slot()
# Seats that have a question to answer before their final count.
UNSETTLED: Slot[[GaiaState], Iterable[int]] = Slot()
# Seats that have something to do before the round's first move.
BEFORE_THE_FIRST_MOVE: Slot[[GaiaState], Iterable[int]] = Slot()
# Whether the log has all that the final count needs.
COUNTS_ITSELF: Slot[[GaiaState], bool] = Slot()
# In the dock, after Research.
DOCK_MOVES: Slot[[GaiaState], Iterable[Choice]] = Slot()
# Pieces that everyone places between the starting mines and the boosters, and whether a module prompts for them.
STARTING_PIECES: Slot[[], Iterable[Term]] = Slot()
ASKS_FOR_STARTING_PIECES: Slot[[GaiaState], bool] = Slot()

# Sheets.

# The names of those that the table's options leave nothing to offer.
IDLE_SHEETS: Slot[[GaiaState], Iterable[str]] = Slot()
# Draws any picker of planets in place of the star chart, given the choices by planet and whether range counts.
# The caller gives the sheet its title. None leaves it to the star chart.
PLANET_PICKER: Slot[[GaiaState, int, Mapping[str, Choice], bool], Sheet | None] = Slot()
# What the star chart shows on the planet of this id.
PLANET_MARKS: Slot[[GaiaState, str], Iterable[Mark]] = Slot()
MINE_TABS: Slot[[], Iterable[MineTab]] = Slot()
TECH_SHELVES: Slot[[GaiaState, int], Iterable[Shelf]] = Slot()
# Groups of buttons: after the player's own actions; under a granted move's picker; first under Power.
ACTION_GROUPS: Slot[[GaiaState, int], Group] = Slot()
GRANTED_GROUPS: Slot[[GaiaState, int, Way], Iterable[Group]] = Slot()
POWER_GROUPS: Slot[[GaiaState, int], Iterable[Group]] = Slot()
# What is drawn under the board of actions.
ACTION_PANELS: Slot[[GaiaState, int], Region] = Slot()
# What a booster's button says to a player who would take it by passing.
BOOSTER_REMARKS: Slot[[GaiaState, int, str], Text] = Slot()
# The ids of actions that would do nothing for the player now, of which passing does not remind them.
IDLE_ACTIONS: Slot[[Player], Iterable[str]] = Slot()
# On the sheet for passing, above the boosters.
BEFORE_PASSING: Slot[[GaiaState, int], Iterable[Group]] = Slot()
# In the menu, under By hand.
MORE_TO_LOG: Slot[[GaiaState, int], Iterable[Choice]] = Slot()
# Under Correct figures: the ids of figures, by the title of their section. The first section has no title.
FIGURES_TO_CORRECT: Slot[[GaiaState], Iterable[tuple[Text, list[str]]]] = Slot()
# The highest value that forms offer for a figure, where that depends on the table's options.
FIGURE_LIMITS: Slot[[GaiaState], Iterable[tuple[str, int]]] = Slot()
# A seat's board in place of the usual one.
OWN_BOARD: Slot[[GaiaState, int], Region | None] = Slot()
# On a player's board: the ids of figures that have an icon, and lists, each with its title.
COUNTERS: Slot[[], Iterable[str]] = Slot()
HOLDINGS: Slot[[GaiaState, int], Iterable[tuple[Text, list[Text]]]] = Slot()
# On the sheet of that name.
ON_THE_TABLE: Slot[[GaiaState], LaidOut] = Slot()
# Under the final tiles: what a count is made of.
BREAKDOWNS: Slot[[GaiaState], Iterable[Breakdown]] = Slot()

# Beside the table. Every module is asked, on or off.

SETUP_FORM: Slot[[], ModuleForm] = Slot()
# Topics of the rules page by id. Those of one id are shown as one.
REFERENCE: Slot[[Ruleset], Mapping[str, Topic]] = Slot()
CALCULATORS: Slot[[Ruleset], Mapping[str, Calculator]] = Slot()
# By id, what a group's statistics count beside the score.
FEATS: Slot[[], Mapping[str, Feat]] = Slot()
# The module's id, with what its `print.html` draws, or with the title of its demo and the demo.
PRINTABLE: Slot[[Ruleset], tuple[str, object]] = Slot()
DEMO: Slot[[], tuple[str, Text, Demo]] = Slot()
# The codes of warnings that the result leaves out.
OFF_THE_RESULT: Slot[[], Iterable[str]] = Slot()
