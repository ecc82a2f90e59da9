"""The models that several modules add fields to. A record can have any of the fields, whichever modules are on."""

from typing import Annotated

from pydantic import Field

from companion.games.gaia.automa.setup import AutomaPlayer, AutomaSetup
from companion.games.gaia.flights.rules import DeliverFrom, FlightOptions, Fly, GaiaformerFrom, MineFrom
from companion.games.gaia.lost_fleet.entries import MineByEclipse
from companion.games.gaia.spaceships.state import TradeOptions, TradeSetup
from companion.games.gaia.starmap.entries import ChargeFor, FederationOf, MineAt, StationAt
from companion.games.gaia.stocks.entries import BoostedDeliver, BoostedFly, BoostedGaiaformer, BoostedMine, StockSetup


class FullOptions(FlightOptions, TradeOptions):
    titles = {**TradeOptions.titles, **FlightOptions.titles}


class FullSetup(AutomaSetup, StockSetup, TradeSetup):
    players: Annotated[tuple[AutomaPlayer, ...], Field(min_length=2, max_length=4)]
    options: FullOptions = FullOptions()


class FullMine(MineByEclipse, MineFrom, MineAt, BoostedMine): ...


class FullGaiaformer(GaiaformerFrom, BoostedGaiaformer): ...


class FullDeliver(DeliverFrom, BoostedDeliver): ...


class FullFly(Fly, BoostedFly): ...


# Each is read in place of the model that first brought its kind.
EXTENDED_ENTRIES = (FullMine, FullGaiaformer, FullDeliver, FullFly, StationAt, FederationOf, ChargeFor)
