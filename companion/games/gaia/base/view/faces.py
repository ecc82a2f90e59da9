"""Tiles, boosters and tokens as pictures, made from what each does."""

from functools import lru_cache
from typing import NamedTuple

from companion.core.kit import Choice, Message, Text, capital
from companion.games.gaia.base.components.actions import Action
from companion.games.gaia.base.components.effects import Effect, Gain, When
from companion.games.gaia.base.components.tiles import Tile
from companion.games.gaia.base.plans import Destination
from companion.games.gaia.ruleset import Ruleset


class Glyph(NamedTuple):
    icon: str = ""
    text: Text = ""


class Band(NamedTuple):
    """One line of a picture. Its `kind` gives it its frame: income, action, pass or none."""

    kind: str
    glyphs: tuple[Glyph, ...]


class Face(NamedTuple):
    # The table that it is from, which gives it its shape and colour.
    kind: str
    name: Text
    text: Text
    bands: tuple[Band, ...]

    @property
    def says(self) -> Text:
        if self.kind == "round":
            return self.text  # its name says the same
        return Message("{name}. {text}.", name=self.name, text=self.text) if self.text else self.name


def glyphs(gain: Gain) -> tuple[Glyph, ...]:
    return tuple(Glyph(resource.id, str(amount)) for resource, amount in gain.amounts())


def action_band(action: Action) -> Band:
    return Band("action", tuple(Glyph(*glyph) for glyph in action.picture) or glyphs(action.gain))


def action_kind(action: Action) -> str:
    """What gives its octagon its colour."""
    return "power" if action.power else "qic" if action.qic else "own"


def _effect(effect: Effect) -> Band:
    counted = effect.per or effect.when
    per = (Glyph(text="×"), Glyph(counted.icon)) if counted.icon else ()
    return Band(
        "pass" if effect.when is When.PASS else "now" if effect.when is When.TAKEN else "each",
        glyphs(effect.gain) + per,
    )


@lru_cache(maxsize=1024)
def face(rules: Ruleset, table: str, name: str) -> Face:
    if table == "tokens":
        token = rules.tokens[name]
        shown = [*sorted(glyphs(token.gain), key=lambda glyph: glyph.icon != "vp"), *map(Glyph._make, token.picture)]
        kind = "token apart" if token.apart else "token" if token.green else "token grey"
        return Face(kind, capital(token.name), "", tuple(Band("", (one,)) for one in shown or [Glyph("federation")]))
    kind = "advanced" if name in rules.advanced_tiles and table == "tech_tiles" else table.partition("_")[0]
    return tile_face(rules, rules.rows(table)[name], kind)


def tile_face(rules: Ruleset, tile: Tile, kind: str) -> Face:
    bands = []
    if tile.effect:
        bands.append(_effect(tile.effect))
    if tile.action:
        bands.append(action_band(rules.actions[tile.action]))
    if tile.picture:
        bands.append(Band("", tuple(Glyph(*glyph) for glyph in tile.picture)))
    if any(tile.income):
        bands.append(Band("income", glyphs(tile.income)))
    return Face(kind, tile.name, tile.text(rules.actions), tuple(bands))


class Pictured(NamedTuple):
    face: Face
    choice: Choice


class Shelf(NamedTuple):
    """Pictures side by side. A choice's detail says where its tile lies."""

    title: Text
    tiles: list[Pictured]
    columns: int = 3


def pictured(rules: Ruleset, table: str, name: str, to: Destination = None, place: Text = "") -> Pictured:
    shown = face(rules, table, name)
    return Pictured(shown, Choice(capital(shown.name), to, place))
