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
