"""Table Companion: a scorekeeper for physical board games."""
