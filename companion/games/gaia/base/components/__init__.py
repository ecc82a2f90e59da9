"""The game's pieces as tables. A tile or a faction is one row here, and nowhere else."""
