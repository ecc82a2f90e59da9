"""Space Truckin'."""

from companion.core.game import Game
from companion.games.truckin import dealer, demo, printing, reference, summary
from companion.games.truckin.rules import RULES, order
from companion.games.truckin.setup import TruckinSetup
from companion.games.truckin.setup_form import TruckinSetupForm
from companion.games.truckin.state import TruckinState, new_state
from companion.games.truckin.view.galaxy import layout_of
from companion.games.truckin.view.screen import screen
from companion.games.truckin.view.sheets import SHEETS

TRUCKIN: Game[TruckinState] = Game(
    id="truckin",
    title="Space Truckin'",
    blurb="Two to five players. The app is the board and the cards.",
    credit="Space Truckin' is by marksim.",
    setup_model=TruckinSetup,
    setup_form=TruckinSetupForm(),
    new_state=new_state,
    rules=RULES,
    lapsing=order.LAPSING,
    awaited=order.awaited,
    dealer=dealer.dealer,
    conceal=dealer.conceal,
    summary=summary.summary,
    prepare=layout_of,
    screen=screen,
    sheets=SHEETS,
    reference=reference.reference,
    printable=printing.printable,
    demo=demo.demo,
)
