"""Table Companion: a scorekeeper for physical board games."""

__version__ = "3.0.0"
