"""Where points come from."""

from companion.core.messages import Term

ROUND_TILES = Term("round-tiles", "Round tiles")
BOOSTERS = Term("boosters", "Boosters")
TECH_TILES = Term("tech-tiles", "Tech tiles")
FACTION = Term("faction", "Faction")
FEDERATIONS = Term("federations", "Federations")
RESEARCH = Term("research", "Research")
ACTIONS = Term("actions", "Actions")
INCOME = Term("income", "Income")
CHARGES = Term("charges", "Power charges")
TRACK_READ = Term("track-read", "Score track as read")
TRACK_CORRECTED = Term("track-corrected", "Score track corrected")
FINAL_TILES = Term("final-tiles", "Final tiles")
RESEARCH_LEVELS = Term("research-levels", "Research levels")
LEFTOVERS = Term("leftovers", "Leftovers")
BID = Term("bid", "Bid")
MARKER = Term("marker", "Moves on the board")

# What a receipt calls a single line.
A_ROUND_TILE = Term("round-tile", "round tile")
A_BOOSTER = Term("booster", "booster")
A_TECH_TILE = Term("tech-tile", "tech tile")
A_FEDERATION = Term("federation", "federation")
AN_ACTION = Term("action", "action")
A_TOKEN_AGAIN = Term("token-again", "token scored again")
