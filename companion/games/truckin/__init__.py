"""Space Truckin'."""

from companion.core.kit import Game, Message
from companion.games.truckin import bots, dealer, demo, offers, printing, reference, summary
from companion.games.truckin.rules import order
from companion.games.truckin.setup import TruckinSetup
from companion.games.truckin.setup_form import TruckinSetupForm
from companion.games.truckin.state import TruckinState, new_state
from companion.games.truckin.view.layout import layout_of
from companion.games.truckin.view.screen import screen
from companion.games.truckin.view.sheets import SHEETS
from companion.games.truckin.view.tray import holdings

TRUCKIN: Game[TruckinState] = Game(
    id="truckin",
    title=Message("Space Truckin'"),
    blurb=Message("One to five players. The app is the board and the cards."),
    credit=Message("Space Truckin' is by marksim."),
    setup_model=TruckinSetup,
    setup_form=TruckinSetupForm(),
    new_state=new_state,
    rules=order.RULES,
    offers=offers.offers,
    lapsing=order.LAPSING,
    awaited=order.awaited,
    computer_move=bots.computer_move,
    dealer=dealer.dealer,
    conceal=dealer.conceal,
    summary=summary.summary,
    prepare=layout_of,
    screen=screen,
    sheets=SHEETS,
    holdings=holdings,
    reference=lambda: reference.TOPICS,
    printable=printing.printable,
    demo=demo.demo,
)
