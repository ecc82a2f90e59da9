"""Logging once a round: the marker on the cardboard is the score, and each board is read when its player passes."""
