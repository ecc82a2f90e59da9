"""What every game shares. Pure: no web, database, clock or randomness of its own."""
