"""A module is data and a few functions. A ruleset joins the modules that a setup names, once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from companion.core.calculator import Calculator
from companion.core.entry import Entry
from companion.core.game import Demo
from companion.core.messages import Message, Term, Text, capital, joined
from companion.core.refusal import Json, Refusal
from companion.core.rules import Checked, Rulebook, Warn, nothing
from companion.core.screen import Ask, Screen, Sheet, Topic, Viewer
from companion.core.setup_form import Values
from companion.core.state import Outcome

if TYPE_CHECKING:
    from companion.games.gaia.base.components.actions import Action
    from companion.games.gaia.base.components.effects import Effect, Gain, Resource
    from companion.games.gaia.base.components.factions import Faction
    from companion.games.gaia.base.components.figures import Figure, Sum
    from companion.games.gaia.base.components.planets import Planet
    from companion.games.gaia.base.components.tiles import FinalTile, Tile, Token
    from companion.games.gaia.base.components.tracks import Track
    from companion.games.gaia.base.mines import Terms
    from companion.games.gaia.base.setup import GaiaOptions, GaiaPlayer, GaiaSetup
    from companion.games.gaia.base.state import GaiaState, Player
    from companion.games.gaia.base.view.chart import Disc
    from companion.games.gaia.board.galaxy import SmallTile


# By a row's id, what makes the changed row of it.
Amendments = Mapping[str, Callable[[Any], Any]]
T = TypeVar("T")
# A check, which is told how to warn, or an effect, which is told the outcome to fill.
_Step = Callable[["GaiaState", Any, T], None]


@dataclass(frozen=True, kw_only=True, eq=False)
class Tables:
    """Rows by id. A later module's row replaces an earlier one's."""

    factions: Mapping[str, Faction] = field(default_factory=dict)
    planets: Mapping[str, Planet] = field(default_factory=dict)
    # What each type of planet is called.
    type_names: Mapping[str, Term] = field(default_factory=dict)
    small_tiles: Mapping[str, SmallTile] = field(default_factory=dict)
    tracks: Mapping[str, Track] = field(default_factory=dict)
    boosters: Mapping[str, Tile] = field(default_factory=dict)
    round_tiles: Mapping[str, Tile] = field(default_factory=dict)
    final_tiles: Mapping[str, FinalTile] = field(default_factory=dict)
    standard_tiles: Mapping[str, Tile] = field(default_factory=dict)
    advanced_tiles: Mapping[str, Tile] = field(default_factory=dict)
    tokens: Mapping[str, Token] = field(default_factory=dict)
    actions: Mapping[str, Action] = field(default_factory=dict)
    figures: Mapping[str, Figure] = field(default_factory=dict)
    # What is in force for everyone, by the source of its points, with their label.
    effects: Mapping[Term, tuple[Effect, Text]] = field(default_factory=dict)
    # How a picture shows when a tile pays, or per what.
    icons: Mapping[Enum, str] = field(default_factory=dict)
    # What the logged pieces show of a figure; what a tile counts; what happens when a resource is gained.
    pieces: Mapping[str, Callable[[Player], int]] = field(default_factory=dict)
    per: Mapping[Enum, Callable[[GaiaState, int], int]] = field(default_factory=dict)
    # The figures that such a count is made of, where only a log of every move would know it.
    per_figures: Mapping[Enum, tuple[str, ...]] = field(default_factory=dict)
    takes: Mapping[Resource, Callable[[GaiaState, int, int, Outcome], None]] = field(default_factory=dict)
    sheets: Mapping[str, Callable[[GaiaState, Ask], Sheet]] = field(default_factory=dict)


class ModuleForm(Protocol):
    def act(self, values: Values, action: str, rules: Ruleset, players: int, rng: Random) -> Values: ...

    def to_setup(self, values: Values, setup: Json) -> Json: ...

    def from_setup(self, setup: Json) -> Values: ...

    def context(self, values: Values, rules: Ruleset) -> Json: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Module(Tables):
    id: str
    title: Text
    # Stands beside the names of its components.
    mark: str = ""
    # Whether a setup plays with it. Without this, the setup gains a switch named by `id`.
    on: Callable[[Any], bool] | None = None
    # Why its entries are refused while it is off, if not for a switch.
    needs: Text = ""
    # Subclasses with the fields that it adds.
    setup: type[GaiaSetup] | None = None
    options: type[GaiaOptions] | None = None
    player: type[GaiaPlayer] | None = None
    # By table and id, how it changes rows of other modules while both are on.
    amends: Mapping[str, Amendments] = field(default_factory=dict)
    # For a kind that an earlier module has, both checks run and then both effects. A subclass adds fields to it.
    rules: Mapping[type[Entry], Checked[GaiaState]] = field(default_factory=dict)

    # Its fields of the setup page. Each method takes what the base game has made, and adds to it.
    form: ModuleForm | None = None

    # The moments at which it has a say. What `begin` returns is its own part of the state: see `copied`.
    begin: Callable[[GaiaState], object] = nothing
    after_entry: Callable[[GaiaState, Entry, Outcome], None] = nothing
    power_bonus: Callable[[Player, str, str], int] = lambda player, building, planet: 0
    # How far its bonuses can take a power value.
    highest_power: int = 0
    amend_mine: Callable[[GaiaState, int, Planet, Terms], None] = nothing
    more_income: Callable[[Player], Iterable[Gain]] = lambda player: ()
    # An income, cut down to what the player could take of it now.
    limit_income: Callable[[Player, Gain], Gain] = lambda player, paid: paid
    more_actions: Callable[[Player], Iterable[str]] = lambda player: ()
    # The types of a player's mines that stand on no planet of the map.
    more_planets: Callable[[Player], Iterable[str]] = lambda player: ()
    # Figures that every reading of a board should have, and figures that even a log of every move lacks.
    always_read: Callable[[GaiaState], Iterable[str]] = lambda state: ()
    not_in_the_log: Callable[[GaiaState, int], Iterable[str]] = lambda state, seat: ()
    # True if the advanced tile lies at a place of its own, whose conditions it has then checked.
    check_advanced: Callable[[GaiaState, int, str, Warn], bool] = lambda state, seat, tile, warn: False
    # Called whether it is on or not, since a summary has the same fields in every game.
    summarise: Callable[[GaiaState, int, Json], None] = nothing
    # The codes of its warnings that the result leaves out.
    off_the_result: tuple[str, ...] = ()
    # Pieces that everyone places between the starting mines and the boosters.
    starting_pieces: tuple[Term, ...] = ()
    amend_screen: Callable[[GaiaState, Viewer, Screen], None] = nothing
    amend_sheets: Mapping[str, Callable[[GaiaState, Ask, Sheet], None]] = field(default_factory=dict)
    amend_disc: Callable[[GaiaState, Disc], None] = nothing
    # For a map: it is given each player's pieces.
    amend_pieces: Callable[[GaiaState, list[Any]], None] = nothing
    # Topics by id. One that an earlier module has is added to.
    reference: Callable[[Ruleset], Mapping[str, Topic]] = lambda box: {}
    demo: Demo | None = None
    calculators: Callable[[Ruleset], Mapping[str, Calculator]] = lambda box: {}
    # What its own `print.html` draws.
    printable: Callable[[Ruleset], object] | None = None

    def is_on(self, setup: GaiaSetup) -> bool:
        return self.on(setup) if self.on else bool(getattr(setup, self.id))

    def is_off(self, what: Text = "") -> Refusal:
        if what:
            why = Message(
                "“{what:capital}” belongs to {module}, which is off. It can be turned on in the setup.",
                what=what,
                module=self.title,
            )
        else:
            why = Message(
                "This belongs to {module}, which is off. It can be turned on in the setup.", module=self.title
            )
        return Refusal(self.needs or why, code="module-off")


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Tables):
    modules: tuple[Module, ...]
    # The model of each kind of entry, with the fields of every module.
    kinds: Mapping[str, type[Entry]]
    # The ruleset of every module that there is, with no row amended. It is None in that one itself.
    whole: Ruleset | None = None
    _parts: dict[tuple[Module, ...], Ruleset] = field(default_factory=dict)

    @property
    def box(self) -> Ruleset:
        return self.whole or self

    def only(self, modules: Iterable[Module]) -> Ruleset:
        if (chosen := tuple(modules)) not in self._parts:
            self._parts[chosen] = join(chosen, self.kinds, self.box)
        return self._parts[chosen]

    @cached_property
    def tech_tiles(self) -> Mapping[str, Tile]:
        return {**self.standard_tiles, **self.advanced_tiles}

    @cached_property
    def supply_tokens(self) -> Mapping[str, Token]:
        return {name: token for name, token in self.tokens.items() if not (token.comes_with or token.apart)}

    @cached_property
    def highest_power(self) -> int:
        return max(module.highest_power for module in self.modules)

    @cached_property
    def addends(self) -> Mapping[Sum, list[tuple[str, int]]]:
        found: dict[Sum, list[tuple[str, int]]] = {}
        for name, figure in self.figures.items():
            for total, each in figure.adds:
                found.setdefault(total, []).append((name, each))
        return found

    @cached_property
    def lost_planets(self) -> frozenset[str]:
        """The ids that the Lost Planet can have: one for each sector."""
        return frozenset(name for name, planet in self.planets.items() if planet.lost)

    @cached_property
    def sectors(self) -> Mapping[str, list[Planet]]:
        found: dict[str, list[Planet]] = {}
        for planet in self.planets.values():
            found.setdefault(planet.sector, []).append(planet)
        return found

    def origin(self, table: str, name: str) -> Module:
        """The module that brings a row."""
        return next(module for module in self.box.modules if name in getattr(self.box.only([module]), table))

    def is_amended(self, table: str, name: str) -> bool:
        return any(name in module.amends.get(table, ()) for module in self.modules)

    def marked(self, table: str, name: str) -> Text:
        return joined("sentences", capital(getattr(self.box, table)[name].name), self.origin(table, name).mark)

    def need(self, table: str, name: str) -> None:
        if name not in getattr(self, table):
            raise self.origin(table, name).is_off(getattr(self.box, table)[name].name)

    @cached_property
    def rules(self) -> Mapping[type[Entry], Checked[GaiaState]]:
        return {model: self._joined_rule(model) for model in self.kinds.values()}

    @cached_property
    def rules_in_play(self) -> Mapping[type[Entry], Checked[GaiaState]]:
        """Each with what the modules do after any entry, which a picker's trial leaves out."""
        after = [module.after_entry for module in self.modules]
        return {model: Checked(rule.check, _in_turn(rule.effect, *after)) for model, rule in self.rules.items()}

    @cached_property
    def book(self) -> Rulebook[GaiaState]:
        return Rulebook(self.rules)

    def _joined_rule(self, model: type[Entry]) -> Checked[GaiaState]:
        found = [
            (module, own, rule)
            for module in self.box.modules
            for own, rule in module.rules.items()
            if own.kind == model.kind
        ]
        halves = [rule for module, _, rule in found if module in self.modules]
        open_fields = {name for module, own, _ in found if module in self.modules for name in own.model_fields}
        closed = [(module, name) for module, own, _ in found for name in own.model_fields if name not in open_fields]
        absent = [
            (name, table, rows)
            for name, table in getattr(model, "names", {}).items()
            if (rows := getattr(self.box, table).keys() - getattr(self, table).keys())
        ]

        def check_modules(state: GaiaState, sent: Entry, warn: Warn) -> None:
            if not halves:
                raise found[0][0].is_off()
            for module, name in closed:
                if (given := getattr(sent, name)) is not None and given is not False:
                    raise module.is_off()
            for name, table, rows in absent:
                if getattr(sent, name) in rows:
                    self.need(table, getattr(sent, name))

        first = check_modules if closed or absent or not halves else nothing
        return Checked(_in_turn(first, *(half.check for half in halves)), _in_turn(*(half.effect for half in halves)))


def _in_turn(*steps: _Step[T]) -> _Step[T]:
    """Most kinds of entry have one such step, which then costs no further call."""
    needed = [step for step in steps if step is not nothing]

    def each(state: GaiaState, sent: Entry, told: T) -> None:
        for step in needed:
            step(state, sent, told)

    return needed[0] if len(needed) == 1 else each


def join(modules: tuple[Module, ...], kinds: Mapping[str, type[Entry]], whole: Ruleset | None = None) -> Ruleset:
    tables: dict[str, Any] = {
        table: {name: row for module in modules for name, row in getattr(module, table).items()}
        for table in Tables.__dataclass_fields__
    }
    for module in modules if whole else ():
        for table, changes in module.amends.items():
            tables[table] |= {
                name: change(tables[table][name]) for name, change in changes.items() if name in tables[table]
            }
    return Ruleset(modules=modules, kinds=kinds, whole=whole, **tables)
