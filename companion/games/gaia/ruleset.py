"""What a module is, and the ruleset that joins the modules of one setup."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, ParamSpec, TypeVar, cast

from companion.core.kit import (
    Ask,
    Checked,
    Entry,
    Message,
    Outcome,
    Price,
    Refusal,
    Rulebook,
    Sheet,
    Term,
    Text,
    Warn,
    capital,
    joined,
    nothing,
)
from companion.core.prices import netted
from companion.core.rules import free

if TYPE_CHECKING:
    from companion.games.gaia.base.components.actions import Action
    from companion.games.gaia.base.components.effects import Resource
    from companion.games.gaia.base.components.factions import Faction
    from companion.games.gaia.base.components.figures import Figure, Sum
    from companion.games.gaia.base.components.planets import Planet
    from companion.games.gaia.base.components.tiles import FinalTile, Tile, Token
    from companion.games.gaia.base.components.tracks import Track
    from companion.games.gaia.base.setup import GaiaSetup
    from companion.games.gaia.base.state import GaiaState, Player

P = ParamSpec("P")
T = TypeVar("T")
Answer = TypeVar("Answer", covariant=True)
# By the id of a row, a function that takes the row and returns it changed.
Amendments = Mapping[str, Callable[[Any], object]]


class Addition(NamedTuple):
    slot: object
    function: Callable[..., object]


class Slot(Generic[P, Answer]):
    """A named place in the rules or on a screen. Modules add functions to it, and its owner calls them."""

    def add(self, function: Callable[P, Answer]) -> Addition:
        return Addition(self, function)

    def functions(self, rules: Ruleset) -> Sequence[Callable[P, Answer]]:
        return cast("Sequence[Callable[P, Answer]]", rules.additions.get(self, ()))

    def ask(self, rules: Ruleset, /, *args: P.args, **kwargs: P.kwargs) -> list[Answer]:
        """Each module's answer, in the order of the modules."""
        return [function(*args, **kwargs) for function in self.functions(rules)]

    def first(self, rules: Ruleset, /, *args: P.args, **kwargs: P.kwargs) -> Answer | None:
        """The answer of the first module that has one."""
        return next(filter(None, (function(*args, **kwargs) for function in self.functions(rules))), None)

    def gather(self: Slot[P, Iterable[T]], rules: Ruleset, /, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        """The items of all answers, as one list."""
        return [item for function in self.functions(rules) for item in function(*args, **kwargs)]


# It can refuse an entry of any kind, ahead of that kind's own checks.
BEFORE_CHECKS: Slot[[GaiaState, Entry], None] = Slot()
# These run around the effects of every rule, also when a picker tries an entry out.
BEFORE_EFFECTS: Slot[[GaiaState, Entry, Outcome], None] = Slot()
AFTER_EFFECTS: Slot[[GaiaState, Entry, Outcome], None] = Slot()


@dataclass(frozen=True, kw_only=True, eq=False)
class Components:
    """The game's tables, each with its rows by id. A later module's row replaces an earlier one's."""

    factions: Mapping[str, Faction] = field(default_factory=dict)
    planets: Mapping[str, Planet] = field(default_factory=dict)
    # What each type of planet is called.
    type_names: Mapping[str, Term] = field(default_factory=dict)
    tracks: Mapping[str, Track] = field(default_factory=dict)
    boosters: Mapping[str, Tile] = field(default_factory=dict)
    round_tiles: Mapping[str, Tile] = field(default_factory=dict)
    final_tiles: Mapping[str, FinalTile] = field(default_factory=dict)
    standard_tiles: Mapping[str, Tile] = field(default_factory=dict)
    advanced_tiles: Mapping[str, Tile] = field(default_factory=dict)
    tokens: Mapping[str, Token] = field(default_factory=dict)
    actions: Mapping[str, Action] = field(default_factory=dict)
    # What a tally can give a number for, and how to count each from the logged pieces.
    figures: Mapping[str, Figure] = field(default_factory=dict)
    pieces: Mapping[str, Callable[[Player], int]] = field(default_factory=dict)
    # For each thing that a tile pays per: how to count it, if not as the sum of the figures that it rests on.
    per: Mapping[Enum, Callable[[GaiaState, int], int]] = field(default_factory=dict)

    # For a module's own resource: gives a seat so many, and says how many it could take.
    takes: Mapping[Resource, Callable[[GaiaState, int, int, Outcome], int]] = field(default_factory=dict)
    sheets: Mapping[str, Callable[[GaiaState, Ask], Sheet]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, eq=False)
class Module(Components):
    id: str
    title: Text
    # A sign that stands beside the names of its components.
    mark: str = ""
    # Whether a setup plays with it. Without this, the setup has a switch named by `id`.
    on: Callable[[Any], bool] | None = None
    # For one without a switch: the sentence that refuses its entries while it is off.
    needs: Text = ""
    refusal_code: str = "module-off"
    # By table, how it changes rows of other modules.
    amends: Mapping[str, Amendments] = field(default_factory=dict)
    # Where several modules have a rule for one kind, all checks run, the prices add up, and then all effects run.
    # An effect that finds its entry redundant is the last.
    rules: Mapping[type[Entry], Checked[GaiaState]] = field(default_factory=dict)
    # Makes its own part of a new state, which is kept in `state.parts[id]`.
    begin: Callable[[GaiaState], object] = nothing
    # What it adds to the slots of `base/slots.py`, and to those of other modules.
    adds: Sequence[Addition] = ()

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
        return Refusal(self.needs or why, code=self.refusal_code)


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Components):
    modules: tuple[Module, ...]
    # The model of each kind of entry, with the fields of every module.
    kinds: Mapping[str, type[Entry]]
    # See `all_rules`. It is None in that ruleset itself.
    whole: Ruleset | None = None
    _subsets: dict[tuple[Module, ...], Ruleset] = field(default_factory=dict)

    @property
    def all_rules(self) -> Ruleset:
        """The ruleset of every module, on or off, with no row amended."""
        return self.whole or self

    def only(self, modules: Iterable[Module]) -> Ruleset:
        if (chosen := tuple(modules)) not in self._subsets:
            self._subsets[chosen] = join(chosen, self.kinds, self.all_rules)
        return self._subsets[chosen]

    @cached_property
    def tech_tiles(self) -> Mapping[str, Tile]:
        return {**self.standard_tiles, **self.advanced_tiles}

    @cached_property
    def dealt_standard_tiles(self) -> list[str]:
        return [name for name, tile in self.standard_tiles.items() if not (tile.held_from_start or tile.apart)]

    @cached_property
    def supply_tokens(self) -> Mapping[str, Token]:
        return {name: token for name, token in self.tokens.items() if not (token.comes_with or token.apart)}

    @cached_property
    def additions(self) -> Mapping[object, list[Callable[..., object]]]:
        found: dict[object, list[Callable[..., object]]] = {}
        for slot, function in (addition for module in self.modules for addition in module.adds):
            found.setdefault(slot, []).append(function)
        return found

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

    def rows(self, table: str) -> Mapping[str, Any]:
        """A table by its name, for code that treats all of them alike."""
        rows: Mapping[str, Any] = getattr(self, table)
        return rows

    def origin(self, table: str, name: str) -> Module:
        """The module that brings a row."""
        return next(module for module in self.all_rules.modules if name in self.all_rules.only([module]).rows(table))

    def is_amended(self, table: str, name: str) -> bool:
        return any(name in module.amends.get(table, ()) for module in self.modules)

    def marked(self, table: str, name: str) -> Text:
        return joined("sentences", capital(self.all_rules.rows(table)[name].name), self.origin(table, name).mark)

    def need(self, table: str, name: str) -> None:
        if name not in self.rows(table):
            raise self.origin(table, name).is_off(self.all_rules.rows(table)[name].name)

    @cached_property
    def rules(self) -> Mapping[type[Entry], Checked[GaiaState]]:
        return {model: self._joined_rule(model) for model in self.kinds.values()}

    @cached_property
    def book(self) -> Rulebook[GaiaState]:
        return Rulebook(self.rules)

    def _joined_rule(self, model: type[Entry]) -> Checked[GaiaState]:
        found = [
            (module, own, rule)
            for module in self.all_rules.modules
            for own, rule in module.rules.items()
            if own.kind == model.kind
        ]
        in_force = [rule for module, _, rule in found if module in self.modules]
        fields_on = {name for module, own, _ in found if module in self.modules for name in own.model_fields}
        fields_off = [(module, name) for module, own, _ in found for name in own.model_fields if name not in fields_on]
        naming_rows: Mapping[str, str] = getattr(model, "names", {})
        first_checks = BEFORE_CHECKS.functions(self)

        def check(state: GaiaState, sent: Entry, warn: Warn) -> None:
            if not in_force:
                raise found[0][0].is_off()
            for ahead in first_checks:
                ahead(state, sent)
            given = vars(sent)
            for module, name in fields_off:
                if given[name] is not None and given[name] is not False:
                    raise module.is_off()
            for name, table in naming_rows.items():
                if given[name] is not None:
                    self.need(table, given[name])
            for rule in in_force:
                rule.check(state, sent, warn)

        effects: list[Callable[[GaiaState, Entry, Outcome], None]] = [
            *BEFORE_EFFECTS.functions(self),
            *(rule.effect for rule in in_force if rule.effect is not nothing),
            *AFTER_EFFECTS.functions(self),
        ]
        prices = [rule.price for rule in in_force if rule.price is not free]

        def effect(state: GaiaState, sent: Entry, out: Outcome) -> None:
            for one in effects:
                one(state, sent, out)
                if out.redundant:
                    return

        def price(state: GaiaState, sent: Entry) -> Price:
            parts = tuple(cost for one in prices for cost in one(state, sent))
            return netted(parts) if any(cost.amount < 0 for cost in parts) else parts

        return Checked(check, effect, price)


def join(modules: tuple[Module, ...], kinds: Mapping[str, type[Entry]], whole: Ruleset | None = None) -> Ruleset:
    tables: dict[str, Any] = {
        table: {name: row for module in modules for name, row in getattr(module, table).items()}
        for table in Components.__dataclass_fields__
    }
    for module in modules if whole else ():
        for table, changes in module.amends.items():
            tables[table] |= {
                name: change(tables[table][name]) for name, change in changes.items() if name in tables[table]
            }
    return Ruleset(modules=modules, kinds=kinds, whole=whole, **tables)
