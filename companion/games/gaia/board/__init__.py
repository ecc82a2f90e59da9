"""Hexes, sectors and federations as pure geometry. It knows no state and no rule of play."""
