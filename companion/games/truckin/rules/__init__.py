"""The rule for each kind of entry. Here the app holds the board, so whatever is forbidden is refused."""

from companion.games.truckin.entries import Control, Move, Protect
from companion.games.truckin.rules.book import IN_ANY_ORDER
from companion.games.truckin.rules.order import in_order

RULES = {kind: in_order(rule) if kind in (Control, Move, Protect) else rule for kind, rule in IN_ANY_ORDER.items()}
