"""Gaia Project, with or without the fan expansion Interplanetary Spaceships."""

from companion.core.game import Game
from companion.games.gaia import demo, final, reference
from companion.games.gaia.components.tiles import OPENING_POINTS
from companion.games.gaia.rules import RULES
from companion.games.gaia.setup import GaiaSetup
from companion.games.gaia.setup_form import GaiaSetupForm
from companion.games.gaia.state import GaiaState, new_state
from companion.games.gaia.view.screen import screen
from companion.games.gaia.view.sheets import SHEETS

GAIA: Game[GaiaState] = Game(
    id="gaia",
    title="Gaia Project",
    blurb="Two to four players, with or without Interplanetary Spaceships.",
    credit="Gaia Project is by Helge Ostertag and Jens Drögemüller; Interplanetary Spaceships is by JamesWolfPacker.",
    bgg_id=220308,
    setup_model=GaiaSetup,
    setup_form=GaiaSetupForm(),
    new_state=new_state,
    opening_points=OPENING_POINTS,
    rules=RULES,
    final_lines=final.final_lines,
    missing_figures=final.missing_figures,
    summary=final.summary,
    screen=screen,
    sheets=SHEETS,
    reference=reference.reference,
    printable=reference.printable,
    demo=demo.demo,
)
