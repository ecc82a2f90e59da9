"""The record: a whole game as one JSON document."""

import json
from itertools import islice
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SkipValidation, ValidationError

from companion.core.game import AnyGame, Catalog
from companion.core.items import ENVELOPE, Item, entry_json, read_entry
from companion.core.messages import Message, Text, in_english
from companion.core.refusal import Json, Refusal
from companion.core.replay import Replay, fold
from companion.core.validation import Invalid, refusals
from companion.core.words import quoted

FORMAT = 1
MAX_ENTRIES = 20_000
# A full table takes this many more of the entries that correct, count and finish it.
RESERVE = 1_000
MAX_ID = 64
_FOLDED_AT_A_TIME = 1_000
_MOST_REASONS = 200


class Record(NamedTuple):
    """A document that the rules accept in full."""

    setup: Json
    entries: list[Json]
    replay: Replay
    demo: bool


def _known_format(number: int) -> int:
    if number != FORMAT:
        message = Message(
            "This record has format {found}, and this version reads format {known}.", found=quoted(number), known=FORMAT
        )
        raise Invalid(message, "unknown-format")
    return number


class _Shape(BaseModel):
    """The top of a record. Other keys are ignored, and the game checks the setup and each entry."""

    model_config = ConfigDict(strict=True)

    format: Annotated[int, AfterValidator(_known_format)]
    game: str
    setup: SkipValidation[Json]
    entries: list[object]
    demo: object = False


def _printable(text: str) -> str:
    if not text.isprintable():
        raise Invalid(_ENVELOPE_RULES["id"], "wrong-value")
    return text


_Short = Annotated[str, Field(max_length=MAX_ID)]
_Moderate = Field(gt=-(10**15), lt=10**15)


class _Envelope(BaseModel):
    """What any entry may carry beside its own fields."""

    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    id: Annotated[_Short, Field(min_length=1), AfterValidator(_printable)] | None = None
    at: Annotated[float, _Moderate] | _Short | None = None
    by: Annotated[int, _Moderate] | _Short | None = None


_ENVELOPE_RULES = {
    "id": Message("An entry's “id” must be text of 1 to {most} characters.", most=MAX_ID),
    "at": Message("An entry's “at” must be a time, in up to {most} characters.", most=MAX_ID),
    "by": Message("An entry's “by” must be a seat or a name, in up to {most} characters.", most=MAX_ID),
}


def check_envelope(sent: object) -> Json:
    """Returns the entry without an `id`, `at` or `by` that is null, which is the same as absent."""
    if not isinstance(sent, dict):
        message = Message("An entry must be an object with a “kind”, not {value}.", value=quoted(sent))
        raise Refusal(message, code="not-an-entry")
    try:
        _Envelope.model_validate(sent)
    except ValidationError as invalid:
        raise Refusal(_ENVELOPE_RULES[str(invalid.errors()[0]["loc"][0])], code="wrong-value") from None
    return {name: value for name, value in sent.items() if value is not None or name not in ENVELOPE}


def settles(game: AnyGame, sent: object) -> bool:
    kind = sent.get("kind") if isinstance(sent, dict) else None
    return isinstance(kind, str) and kind in game.kinds and game.kinds[kind].settles


def _check_length(game: AnyGame, entries: list[object]) -> None:
    # The extra one is `finish`, which even a table with its reserve used up accepts.
    if len(entries) > MAX_ENTRIES + RESERVE + 1 or sum(not settles(game, sent) for sent in entries) > MAX_ENTRIES:
        raise Refusal(
            Message(
                "A table holds {most:,} entries at most, and {reserve:,} more that correct or count it.",
                most=MAX_ENTRIES,
                reserve=RESERVE,
            ),
            code="too-many-entries",
        )


def _unknown_game(game: object, games: Catalog) -> Refusal:
    message = Message("There is no game {game}, only {known}.", game=quoted(game), known=map(quoted, games))
    return Refusal(message, code="unknown-game")


def _shape(document: object, games: Catalog) -> _Shape:
    try:
        return _Shape.model_validate(document)
    except ValidationError as invalid:
        faults = refusals(invalid)
    missing = [fault.field for fault in faults if fault.code == "missing-field"]
    if not isinstance(document, dict):
        message = Message("A record must be an object with “format”, “game”, “setup” and “entries”.")
    elif "plays" in document and "entries" in missing:
        message = Message(
            "This is a whole history of plays, and a table takes one game's record. Import it into a group."
        )
    elif missing:
        message = Message("This is not a game record: {field} is missing.", field=quoted(missing[0]))
    else:
        raise _unknown_game(document["game"], games) if faults[0].field == "game" else faults[0]
    raise Refusal(message, code="not-a-record")


def _in_the_setup(refusal: Refusal) -> Refusal:
    names_its_field = isinstance(refusal.message, Message) and "field" in refusal.message.params
    if refusal.field and not names_its_field:
        message = Message("In the setup, at {field}: {reason}", field=quoted(refusal.field), reason=refusal.message)
    else:
        message = Message("In the setup: {reason}", reason=refusal.message)
    return Refusal(message, code=refusal.code)


def read_record(document: object, games: Catalog) -> Record:
    shape = _shape(document, games)
    if not (game := games.get(shape.game)):
        raise _unknown_game(shape.game, games)
    _check_length(game, shape.entries)
    try:
        setup = game.parse_setup(shape.setup)
    except Refusal as refusal:
        raise _in_the_setup(refusal) from None

    entries, malformed = _entries(shape.entries)
    items = (Item(sent.get("id", ""), read_entry(game, sent), sent.get("by"), sent.get("at")) for sent in entries)
    replay = fold(game, setup)
    for start in range(0, len(entries), _FOLDED_AT_A_TIME):
        replay = replay.then(islice(items, _FOLDED_AT_A_TIME))
        for index, step in enumerate(replay.steps[start:], start):
            if step.refusal:
                raise step.refusal.at(index)
    if malformed:
        raise malformed
    return Record(shape.setup, entries, replay, shape.demo is True)


def _entries(listed: list[object]) -> tuple[list[Json], Refusal | None]:
    """The entries up to the first malformed one, so that an earlier fault is the one reported."""
    entries: list[Json] = []
    ids: set[str] = set()
    for index, candidate in enumerate(listed):
        try:
            if (sent := check_envelope(candidate)).get("id") in ids:
                raise Refusal(Message("Two entries have the id {id}.", id=quoted(sent["id"])), code="repeated-id")
        except Refusal as refusal:
            return entries, refusal.at(index)
        if "id" in sent:
            ids.add(sent["id"])
        entries.append(sent)
    return entries, None


def write_record(replay: Replay, setup: Json) -> Json:
    def written(item: Item) -> Json:
        envelope = {"id": item.id, "at": item.at, "by": item.by}
        return entry_json(item.entry) | {name: value for name, value in envelope.items() if value is not None}

    entries = [written(step.item) for step in replay.steps if step.counts]
    record = {"format": FORMAT, "game": replay.game.id, "setup": setup, "entries": entries}
    if refused := [(step.item, in_english(step.refusal.message)) for step in replay.steps if step.refusal]:
        # Thousands of reasons could make the record too large to import.
        record["not_counting"] = [
            {"entry": written(item), "reason": reason if index < _MOST_REASONS else "Impossible."}
            for index, (item, reason) in enumerate(refused)
        ]
    return record


def record_file(record: Json) -> bytes:
    """JSON with a line for each entry, so that people can read and edit it."""
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

    def written(value: object) -> str:
        return "[\n" + ",\n".join(map(encode, value)) + "\n]" if isinstance(value, list) else encode(value)

    fields = ",\n".join(f"{encode(name)}:{written(value)}" for name, value in record.items())
    return f"{{{fields}}}\n".encode(errors="backslashreplace")


def explain(refusal: Refusal) -> Text:
    """Why a record was refused, and at which entry."""
    if refusal.entry is None:
        return refusal.message
    return Message("Entry {index} (counting from 0): {reason}", index=refusal.entry, reason=refusal.message)
