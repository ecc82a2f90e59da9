"""Gaia Project: the base game, and a module for each expansion."""

from companion.games.gaia import demo
from companion.games.gaia.base.module import BASE
from companion.games.gaia.game import build_game
from companion.games.gaia.spaceships.module import SPACESHIPS

MODULES = (BASE, SPACESHIPS)
GAIA = build_game(MODULES, demo.demo)
