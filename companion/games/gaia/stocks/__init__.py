"""Resources in the app: each player's stock, conversions, and the ways to pay."""
