"""Limits and conversions as tables."""

from typing import NamedTuple

from companion.core.kit import Term
from companion.games.gaia.base.components.effects import Gain

# QIC have no limit.
LIMITS = {"credits": 30, "ore": 15, "knowledge": 15}

CONVERSIONS_SOURCE = Term("conversions", "Conversions")
AT_THE_START = Term("start", "At the start")
UNPAID = Term("unpaid", "Not in the stock")
CORRECTED = Term("corrected", "Corrections")

_GETS = {
    "credits": Gain(credits=1),
    "ore": Gain(ore=1),
    "knowledge": Gain(knowledge=1),
    "qic": Gain(qic=1),
    "token": Gain(tokens=1),
    "ore-credit": Gain(credits=1, ore=1),
}
# What a record pays with, where a price has another name for it.
_PAID_AS = {"token": "tokens", "gaiaformer": "gaiaformers"}


class Conversion(NamedTuple):
    """`rate` of `pay` buy one `get`."""

    pay: str
    rate: int
    get: str
    # Empty if everyone has it.
    faction: str = ""
    needs_institute: bool = False

    @property
    def resource(self) -> str:
        """What a price calls `pay`."""
        return _PAID_AS.get(self.pay, self.pay)

    @property
    def gain(self) -> Gain:
        return _GETS[self.get]


CONVERSIONS = {
    (row.pay, row.get): row
    for row in (
        Conversion("power", 4, "qic"),
        Conversion("power", 3, "ore"),
        Conversion("power", 4, "knowledge"),
        Conversion("power", 1, "credits"),
        Conversion("qic", 1, "ore"),
        Conversion("ore", 1, "token"),
        Conversion("ore", 1, "credits"),
        Conversion("knowledge", 1, "credits"),
        Conversion("credits", 4, "qic", "hadsch-hallas", needs_institute=True),
        Conversion("credits", 3, "ore", "hadsch-hallas", needs_institute=True),
        Conversion("credits", 4, "knowledge", "hadsch-hallas", needs_institute=True),
        Conversion("gaia-power", 4, "qic", "terrans", needs_institute=True),
        Conversion("gaia-power", 3, "ore", "terrans", needs_institute=True),
        Conversion("gaia-power", 4, "knowledge", "terrans", needs_institute=True),
        Conversion("gaia-power", 1, "credits", "terrans", needs_institute=True),
        Conversion("token", 1, "knowledge", "nevlas"),
        Conversion("power", 4, "ore-credit", "nevlas", needs_institute=True),
        Conversion("gaiaformer", 1, "qic", "baltaks"),
    )
}
