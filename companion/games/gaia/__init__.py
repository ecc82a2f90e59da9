"""Gaia Project: the base game, and a module for each expansion."""

from companion.games.gaia import demo
from companion.games.gaia.automa.module import THE_AUTOMA
from companion.games.gaia.base.module import BASE
from companion.games.gaia.flights.module import FLIGHTS
from companion.games.gaia.game import build_game
from companion.games.gaia.lost_fleet.module import LOST_FLEET
from companion.games.gaia.spaceships.module import SPACESHIPS
from companion.games.gaia.starmap.module import STARMAP
from companion.games.gaia.stocks.module import STOCKS

MODULES = (BASE, SPACESHIPS, STARMAP, FLIGHTS, *LOST_FLEET, *STOCKS, THE_AUTOMA)
GAIA = build_game(MODULES, demo.demo)
