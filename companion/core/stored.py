"""Reading a stored setup. It must open even if today's validators would refuse it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from companion.core.game import AnyGame
from companion.core.messages import Text
from companion.core.refusal import Json, Refusal
from companion.core.setup import NONE, Player, Setup, fact_changed
from companion.core.setup_form import flatten
from companion.core.validation import refusals
from companion.core.words import isolated


class StoredSetup(NamedTuple):
    setup: Setup
    # Why it would be refused if it were new.
    objection: Refusal | None = None

    @property
    def names_the_unknown(self) -> bool:
        """Whether it has a tile, a faction or the like that the game does not."""
        return self.objection is not None and self.objection.code == "unknown-id"


def read_stored(game: AnyGame, stored: Json) -> StoredSetup:
    try:
        return StoredSetup(game.setup_model.model_validate_json(json.dumps(stored)))
    except ValidationError as invalid:
        faults = refusals(invalid)
    # An unknown field is only dropped, so any other fault says more.
    worst = min(faults, key=lambda fault: (fault.code != "unknown-id", fault.code == "unknown-field"))
    return StoredSetup(_unvalidated(game.setup_model, stored), worst)


def _unvalidated(annotation: Any, value: object) -> Any:
    """The JSON value as the models and tuples that the annotation asks for, without fields that they lack."""
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Annotated, Union, UnionType):
        return _unvalidated(next(part for part in parts if part is not NoneType), value)
    if not isinstance(kind, type):
        return value
    if issubclass(kind, BaseModel) and isinstance(value, dict):
        known = {field.alias or name: field.annotation for name, field in kind.model_fields.items()}
        return kind.model_construct(**{name: _unvalidated(known[name], value[name]) for name in value if name in known})
    if issubclass(kind, Mapping) and isinstance(value, dict) and parts:
        return {name: _unvalidated(parts[1], item) for name, item in value.items()}
    if issubclass(kind, Iterable) and isinstance(value, list) and parts:
        each = parts if len(parts) == len(value) and ... not in parts else parts[:1] * len(value)
        container: Any = tuple if kind is Sequence else kind
        return container(map(_unvalidated, each, value))
    return value


def names_only(stored: Json) -> Setup:
    """Stands in for a setup that its game cannot work with."""
    names = (name for path, name in flatten(stored.get("players")).items() if path.partition(".")[2] == "name")
    return Setup.model_construct(players=tuple(Player.model_construct(name=name) for name in names))


def changes_between(game: AnyGame, was: Json, now: Json) -> list[Text]:
    """What a correction changed: in the game's words, or field by field if it has none for one of the setups."""
    old, new = read_stored(game, was), read_stored(game, now)
    if not (old.objection or new.objection):
        return new.setup.changes_from(old.setup)
    with suppress(Exception):  # the game's code may fail in any way on a setup that was not validated
        if changes := new.setup.changes_from(old.setup):
            return changes
    before, after = flatten(was), flatten(now)
    return [
        fact_changed(isolated(path), isolated(before.get(path, NONE)), isolated(after.get(path, NONE)))
        for path in before | after
        if before.get(path) != after.get(path) and game.setup_model.secret_fields.isdisjoint(path.split("."))
    ]
