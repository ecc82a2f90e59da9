"""A group's file: the format that a group is exported in, and that every import is read into."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Protocol, TypeVar

from pydantic import AfterValidator, BaseModel, Field, RootModel, StrictInt, ValidationError

from companion.core.contest import Wins
from companion.core.messages import Message, Text
from companion.core.refusal import Json, Refusal
from companion.core.sums import MAX_SCORE, exact
from companion.core.validation import Invalid, Model, refusals
from companion.core.words import quoted
from companion.groups.ledger import MAX_PLAYS
from companion.groups.people import MAX_PEOPLE
from companion.groups.text import MAX_LABEL, MAX_NOTE, one_line, paragraphs

M = TypeVar("M", bound=BaseModel)

FORMAT = 1
MAX_BYTES = 32_000_000
MAX_VALUES = 4_000_000
MAX_PLAYERS = 200
# A group that is too large for one file is exported as an archive of several. One import takes this many.
MAX_PARTS = 8
MAX_MARKS = 500


def no_date(typed: object) -> Message:
    return Message("{typed} is no date such as 2025-03-14 19:30:00.", typed=quoted(typed))


def wall_clock(text: str) -> str:
    try:
        return datetime.fromisoformat(text.strip()).replace(tzinfo=None).isoformat(timespec="seconds")
    except ValueError:
        raise Invalid(no_date(text), "wrong-value") from None


def _not_blank(text: str) -> str:
    if not text:
        raise Invalid(Message("A name cannot be blank."), "blank-name")
    return text


Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9-]{1,64}$")]
Label = Annotated[str, Field(max_length=MAX_LABEL), AfterValidator(one_line)]
Name = Annotated[Label, AfterValidator(_not_blank)]


class _Head(BaseModel):
    format: StrictInt


class FilePerson(Model):
    id: Id
    name: Name
    merged_into: Id | None = None
    hidden: bool = False


class FilePlayer(Model):
    name: Name
    place: Annotated[int, Field(ge=1, le=MAX_PLAYERS + 1)]
    score: Annotated[float, Field(ge=-MAX_SCORE, le=MAX_SCORE), AfterValidator(exact)] | None = None
    typed: Label = ""
    role: Label = ""
    team: Label = ""


class Result(Model):
    """A play that has no table."""

    title: Name
    players: Annotated[list[FilePlayer], Field(max_length=MAX_PLAYERS)]
    expansions: Annotated[list[Name], Field(max_length=MAX_PLAYERS)] = []
    wins: Wins = "highest"
    together: bool = False
    minutes: Annotated[int, Field(ge=0, le=MAX_SCORE)] = 0
    bgg_id: Annotated[int, Field(ge=0, le=MAX_SCORE)] = 0


class FilePlay(Model):
    id: Id
    played: Annotated[str, AfterValidator(wall_clock)]
    location: Label = ""
    note: Annotated[str, Field(max_length=MAX_NOTE), AfterValidator(paragraphs)] = ""
    ignored: bool = False
    # By seat; null for a guest.
    people: list[Id | None]
    result: Result | None = None
    record: Json | None = None
    demo: bool = False
    # The marks of its copies from other files: see `copies.py`.
    also: Annotated[list[Id], Field(max_length=MAX_MARKS)] = []
    # When it was last edited in BG Stats, if it has not been changed since.
    modified: Annotated[str, AfterValidator(wall_clock)] | None = None


@dataclass
class Contents:
    """A file's people and plays, whichever format it had."""

    people: list[FilePerson]
    plays: list[FilePlay] = field(default_factory=list)
    # In one part of several: the ids of the plays of all parts.
    all_parts: Sequence[str] = ()
    from_bg_stats: bool = False
    # By play: what could not be read of it, in sentences.
    unread: dict[str, list[Text]] = field(default_factory=dict)
    # The plays that BG Stats got from a table's link.
    sent_from_here: set[str] = field(default_factory=set)

    def marks(self) -> Iterator[str]:
        yield from self.all_parts
        for play in self.plays:
            yield from (play.id, *play.also)


def broken(where: str, what: Text, code: str = "broken-file") -> Refusal:
    return Refusal(
        Message("Nothing was added. At {where} (counting from 0): {reason}", where=where, reason=what), code=code
    )


def items(document: Json, name: str, model: type[M], most: int) -> list[M]:
    """One of a file's lists. Item by item, so that other threads get their turn."""
    listed = [] if document.get(name) is None else document[name]
    if not isinstance(listed, list):
        raise Refusal(
            Message(
                "Nothing was added: {field} must be a list, not {value}.", field=quoted(name), value=quoted(listed)
            ),
            code="broken-file",
        )
    if len(listed) > most:
        raise Refusal(
            Message("Nothing was added: {field} can hold {most:,} at most.", field=quoted(name), most=most),
            code="too-large",
        )
    found: list[M] = []
    try:
        for item in listed:
            found.append(model.model_validate(item))
    except ValidationError as invalid:
        raise broken(f"{name}.{len(found)}", refusals(invalid)[0].message) from None
    return found


class _HasId(Protocol):
    @property
    def id(self) -> int | str: ...


Item = TypeVar("Item", bound=_HasId)


def by_id(name: str, listed: Sequence[Item]) -> dict[int | str, Item]:
    found: dict[int | str, Item] = {}
    for index, item in enumerate(listed):
        if found.setdefault(item.id, item) is not item:
            raise broken(f"{name}.{index}", Message("The id {id} is taken by an earlier one.", id=quoted(item.id)))
    return found


def read_group(document: Json) -> Contents:
    try:
        found = _Head.model_validate(document).format
    except ValidationError as invalid:
        raise refusals(invalid)[0] from None
    if found != FORMAT:
        raise Refusal(
            Message(
                "This group's file has format {found}, and this version reads {known}.",
                found=quoted(found),
                known=FORMAT,
            ),
            code="unknown-format",
        )
    by_id("people", people := items(document, "people", FilePerson, MAX_PEOPLE))
    all_parts = [one.root for one in items(document, "all_parts", RootModel[Id], MAX_PLAYS)]
    return Contents(people, items(document, "plays", FilePlay, MAX_PLAYS), all_parts)
