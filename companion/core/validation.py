"""Strict models for what users send, and sentences for what is wrong with it."""

import unicodedata
from collections.abc import Collection
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from companion.core.messages import Message, Text
from companion.core.refusal import Refusal
from companion.core.words import quoted

MAX_NAME = 40
MAX_TITLE = 200
MAX_NOTE = 500


class Model(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Invalid(ValueError):
    """Raised by a validator, to give the refusal a code. `field` is for a fault in another field than its own."""

    def __init__(self, message: Text, code: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.field = field


M = TypeVar("M", bound=BaseModel)


def _readable_name(text: str) -> str:
    if not text.strip():
        raise Invalid(Message("A name cannot be blank."), "blank-name")
    if any(unicodedata.category(letter) == "Cc" for letter in text):
        raise Invalid(Message("A name cannot hold line breaks or control characters."), "unreadable-name")
    return text


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_readable_name)]
Title = Annotated[str, Field(max_length=MAX_TITLE), AfterValidator(_readable_name)]
Note = Annotated[str, Field(max_length=MAX_NOTE)]


def one_of(known: Collection[str], noun: Text) -> AfterValidator:
    """Accepts the ids of one table of components, and refuses any other by name."""

    def check(value: str) -> str:
        if value not in known:
            raise Invalid(Message("There is no {noun} {value}.", noun=noun, value=quoted(value)), "unknown-id")
        return value

    return AfterValidator(check)


# By pydantic's type of error.
_PROBLEMS = {
    "missing": Message("The field {field} is missing."),
    "extra_forbidden": Message("There is no field {field}."),
    "int_type": Message("{field} must be a whole number without quotes or a point, not {value}."),
    "int_parsing": Message("{field} must be a whole number, not {value}."),
    "bool_parsing": Message("{field} must be true or false, not {value}."),
    "bool_type": Message("{field} must be true or false, not {value}."),
    "string_type": Message("{field} must be text, not {value}."),
    "tuple_type": Message("{field} must be a list, not {value}."),
    "list_type": Message("{field} must be a list, not {value}."),
    "dict_type": Message("{field} must be an object, not {value}."),
    "model_type": Message("{field} must be an object, not {value}."),
    "literal_error": Message("{field} must be {expected}, not {value}."),
    "greater_than_equal": Message("{field} must be {ge} or more, not {value}."),
    "less_than_equal": Message("{field} must be {le} or less, not {value}."),
    "string_too_long": Message("{field} can be {max_length} characters long at most."),
    "string_too_short": Message("{field} cannot be empty."),
    "too_short": Message("{field} needs at least {min_length}, and has {actual_length}."),
    "too_long": Message("{field} can hold {max_length} at most."),
    "json_invalid": Message("This holds a character or a number that cannot be read."),
}


_CODES = {"missing": "missing-field", "extra_forbidden": "unknown-field"}


def _refusal(error: ErrorDetails) -> Refusal:
    path = ".".join(str(part) for part in error["loc"])
    context = error.get("ctx", {})
    if isinstance(cause := context.get("error"), Invalid):
        return Refusal(cause.message, field=cause.field or path, code=cause.code)
    if error["type"] == "value_error":
        return Refusal(str(cause), field=path, code="wrong-value")
    message = _PROBLEMS.get(error["type"], Message("{field} cannot be {value}.")).filled(
        **{name: str(limit) for name, limit in context.items()}
        | {"field": quoted(path) if path else Message("This"), "value": quoted(error["input"])}
    )
    return Refusal(message, field=path, code=_CODES.get(error["type"], "wrong-value"))


def refusals(invalid: ValidationError) -> list[Refusal]:
    return list(map(_refusal, invalid.errors(include_url=False)))


def validate(model: type[M], text: str) -> M:
    """The model that this JSON describes, or a refusal that names its first fault."""
    try:
        return model.model_validate_json(text)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)
        # A misspelt field is also a missing one; its own name is the better clue.
        raise _refusal(min(errors, key=lambda error: error["type"] != "extra_forbidden")) from None
