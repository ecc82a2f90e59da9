"""The entry for a conversion, the boosts that a ship can name, and what the option needs of a setup."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from companion.core.kit import Invalid, Message, quoted
from companion.games.gaia.base.components.prices import amounts_in_words
from companion.games.gaia.base.entries import Move, about_the_stone
from companion.games.gaia.base.setup import GaiaSetup
from companion.games.gaia.starmap.setup import MapSetup
from companion.games.gaia.stocks.components import CONVERSIONS, Conversion


class StockSetup(MapSetup):
    @model_validator(mode="after")
    def _resources_need_a_map(self) -> Self:
        if self.options.track_resources and not self.map:
            raise Invalid(
                Message("Resources in the app need a map, since prices depend on it."), "missing-field", "map"
            )
        return self


class Convert(Move):
    kind = "convert"
    sheet = "stock"
    leads_in = True
    pay: str
    get: str
    times: Annotated[int, Field(ge=1, le=99)] = 1
    brainstone: bool | None = None

    @model_validator(mode="after")
    def _in_the_table(self) -> Self:
        if (self.pay, self.get) not in CONVERSIONS:
            why = Message("No conversion turns {pay} into {get}.", pay=quoted(self.pay), get=quoted(self.get))
            raise Invalid(why, "wrong-value")
        return self

    @property
    def row(self) -> Conversion:
        return CONVERSIONS[self.pay, self.get]

    @property
    def paid(self) -> int:
        return self.row.rate * self.times

    def sheet_params(self) -> dict[str, str]:
        return {"of": {"token": "bowl-3", "ore-credit": "ore"}.get(self.get, self.get)}

    def wording(self, setup: GaiaSetup) -> Message:
        paid, got = amounts_in_words({self.row.resource: self.paid}), self.row.gain.times(self.times).words
        return Message("{name} converted {paid} into {got}", paid=paid, got=got)

    def remarks(self) -> list[Message]:
        return about_the_stone(self.brainstone)


class Boosted(Move):
    boosts: tuple[Literal["qic", "power"], ...] | None = None

    @field_validator("boosts")
    @classmethod
    def _each_once(cls, boosts: tuple[str, ...] | None) -> tuple[str, ...] | None:
        if boosts and len(set(boosts)) < len(boosts):
            raise Invalid(Message("A ship can have each boost once."), "wrong-value")
        return boosts


class BoostedFly(Boosted):
    kind = "fly"


class BoostedDeliver(Boosted):
    kind = "deliver"


class BoostedMine(Boosted):
    kind = "mine"


class BoostedGaiaformer(Boosted):
    kind = "gaiaformer"
