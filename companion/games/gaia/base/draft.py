"""A setup while its page is open: who sits where, and the parts that lie on the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import ClassVar, NamedTuple, Self

from companion.core.kit import Counted, Json, Message, Refusal, Text, Values
from companion.games.gaia.base.components.planets import WHEEL
from companion.games.gaia.base.reference import what_sets_apart
from companion.games.gaia.base.view.faces import Face
from companion.games.gaia.ruleset import Ruleset

SEATS = 4
# The field that is set when one person plays against the app. A module then seats the opponent.
ALONE = "alone"


@dataclass(frozen=True)
class Part:
    """Places that are filled from one supply, such as the six rounds. The field `place` holds the marked one."""

    template: ClassVar[str] = "setup/part"
    id: str
    title: Text
    # By their path in the setup, which is also their field.
    places: Mapping[str, Text]
    supply: Mapping[str, Face] = field(default_factory=dict)
    # How many tiles it takes, unless it is left out altogether. With 0, any of its places may stay empty.
    size: int = 0
    needed: bool = False
    # The tiles that the box has more than one of.
    copies: Mapping[str, int] = field(default_factory=dict)
    # The part whose supply this one shares.
    shares: str = ""
    # Whether it depends on the factions, and so cannot be settled before them.
    by_factions: bool = False

    @property
    def seed_field(self) -> str:
        return f"seed.{self.shares or self.id}"

    def seed(self, values: Values) -> str:
        """What it is drawn from. A part that the players have entered or changed has none."""
        return values.get(self.seed_field, values.get("seed", ""))

    def lying(self, values: Values) -> dict[str, str]:
        """By place. A tile of an expansion that has been switched off leaves its place empty."""
        return {place: values[place] for place in self.places if values.get(place) in self.supply}

    def gaps(self, values: Values) -> list[str]:
        return [place for place in self.places if place not in self.lying(values)]

    def marked(self, values: Values) -> str:
        place = values.get("place", "")
        return place if place in self.places else [*self.gaps(values), *self.places][0]

    def left_out(self) -> Values:
        return dict.fromkeys(self.places, "")

    def to_enter(self) -> Values:
        return self.left_out()

    def act(self, draft: "Draft", verb: str, tile: str) -> Values:
        """The fields that a tap on a tile changes. One that lies elsewhere changes places with the marked one."""
        place, places = self.marked(draft.values), list(self.places)
        kin = (part.lying(draft.values) for part in draft.parts.values() if part.seed_field == self.seed_field)
        elsewhere = [at for lying in kin for at, name in lying.items() if name == tile and at != place]
        swapped = {elsewhere[-1]: draft.values.get(place, "")} if len(elsewhere) >= self.copies.get(tile, 1) else {}
        following = places[places.index(place) + 1 :]
        return swapped | {place: tile} | ({"place": following[0]} if following else {"part": ""})

    def fields(self, values: Values) -> Json:
        """What it puts into the setup, by path."""
        lying = self.lying(values)
        if self.size and len(lying) != self.size and (lying or self.needed):
            why = Counted(
                "“{part}” needs {count} choice, and has {has}.",
                "“{part}” needs {count} choices, and has {has}.",
                count=self.size,
                part=self.title,
                has=len(lying),
            )
            raise Refusal(why, field=self.id, code="tile-count")
        return lying


class ModuleForm:
    """What a module adds to the setup page. Every module is asked, on or off."""

    def seated(self, draft: "Draft") -> Values:
        """The fields of a player that it brings."""
        return {}

    def page(self, draft: "Draft") -> tuple[str, Json] | None:
        """A template in place of the page's first screen, and what that draws."""
        return None

    def act(self, draft: "Draft", verb: str, what: str, rng: Random) -> Values | None:
        """The fields that a button changes, if it is one of that screen's."""
        return None

    def parts(self, draft: "Draft") -> Sequence[Part]:
        """One with the id of an earlier module's takes its place."""
        return ()

    def deal(self, draft: "Draft", rng: Random) -> Values:
        """A draw for the places of its parts."""
        return {}

    def to_setup(self, draft: "Draft", setup: Json) -> Json:
        """The setup that the parts have made, checked and completed."""
        return setup

    def from_setup(self, setup: Json) -> Values:
        return {}

    def rematch(self, values: Values) -> Values:
        return {}


class Side(NamedTuple):
    faction: str
    name: Text
    says: Text


class ColourCard(NamedTuple):
    """The factions of one colour, and the row of the player who has taken one of them."""

    home: str
    sides: list[Side]
    row: int | None


@dataclass(frozen=True)
class Draft:
    values: Values
    # The base game and what is switched on.
    rules: Ruleset
    forms: Sequence[ModuleForm]
    # The option that says how much is logged; empty for everything.
    way: str

    def with_fields(self, changed: Values) -> Self:
        return replace(self, values=self.values | changed)

    @property
    def corrects(self) -> bool:
        return "corrections" in self.values

    @property
    def brief(self) -> bool:
        """Whether only the final count needs it. A table that goes over to that keeps all that its log refers to."""
        return self.way == "score_sheet" and not self.corrects

    @property
    def alone(self) -> bool:
        return bool(self.values.get(ALONE))

    @cached_property
    def rows(self) -> list[int]:
        """Those of the players. Until two are named, the table is laid for four."""
        if self.alone:
            return [0, 1]
        named = [row for row in range(SEATS) if self.values.get(f"players.{row}.name", "").strip()]
        return named if len(named) > 1 else list(range(SEATS))

    @cached_property
    def factions(self) -> dict[int, str]:
        chosen = {row: self.values.get(f"players.{row}.faction", "") for row in self.rows}
        return {row: faction for row, faction in chosen.items() if faction in self.rules.factions}

    @property
    def choosing(self) -> list[int]:
        return [row for row in self.rows if row not in self.factions]

    @cached_property
    def parts(self) -> dict[str, Part]:
        parts = {part.id: part for form in self.forms for part in form.parts(self)}
        if self.brief:
            return {"final_tiles": parts["final_tiles"]}
        return dict(sorted(parts.items(), key=lambda item: item[0] != "map"))  # it is laid out first

    @property
    def can_keep_stocks(self) -> bool:
        return bool(self.values.get("map")) and not self.way

    @property
    def cards(self) -> list[ColourCard]:
        rows = {self.rules.factions[name].home: row for row, name in self.factions.items()}
        sides: dict[str, list[Side]] = {home: [] for home in WHEEL}
        for name, faction in self.rules.factions.items():
            says = Message("{name}. {text}", name=faction.name, text=what_sets_apart(self.rules, faction))
            sides.setdefault(faction.home, []).append(Side(name, faction.name, says))
        return [ColourCard(home, own, rows.get(home)) for home, own in sides.items()]

    def dealt(self) -> Self:
        """With every part drawn from its seed, so that the draw follows the players and the expansions."""
        if self.brief:
            return self
        draft, seeds = self, {place: part.seed(self.values) for part in self.parts.values() for place in part.places}
        for number, form in enumerate(self.forms):
            for seed in set(seeds.values()) - {""}:
                drawn = form.deal(draft, Random(f"{seed} {number}"))
                draft = draft.with_fields({place: tile for place, tile in drawn.items() if seeds.get(place) == seed})
        return draft
