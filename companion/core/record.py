"""The record: a whole game as one JSON document."""

import json
import math
from dataclasses import dataclass
from itertools import islice

from companion.core.game import AnyGame, Catalog
from companion.core.items import ENVELOPE, Item, entry_json, read_entry
from companion.core.refusal import Json, Refusal
from companion.core.replay import Replay, fold
from companion.core.words import listing, quoted

FORMAT = 1
MAX_ENTRIES = 20_000
# A full table takes this many more of the entries that correct, count and finish it.
RESERVE = 1_000
MAX_ID = 64
_FOLDED_AT_A_TIME = 1_000
_MOST_REASONS = 200


@dataclass(frozen=True, slots=True)
class Record:
    """A document that the rules accept in full."""

    setup: Json
    entries: list[Json]
    replay: Replay
    demo: bool


def is_label(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= MAX_ID and value.isprintable()


def check_envelope(sent: object) -> Json:
    """Checks what any entry may carry beside its own fields. Null is the same as absent."""
    if not isinstance(sent, dict):
        raise Refusal(f"An entry must be an object with a “kind”, not {quoted(sent)}.", code="not-an-entry")
    if sent.get("id") is not None and not is_label(sent["id"]):
        raise Refusal(f"An entry's “id” must be text of 1 to {MAX_ID} characters.", code="wrong-value")
    for name, numbers, rule in (
        ("at", (int, float), f"An entry's “at” must be a time, in up to {MAX_ID} characters."),
        ("by", (int,), f"An entry's “by” must be a seat or a name, in up to {MAX_ID} characters."),
    ):
        value = sent.get(name)
        is_number = value is not None and type(value) in numbers and abs(value) < 1e15 and math.isfinite(value)
        is_text = isinstance(value, str) and len(value) <= MAX_ID and not any("\ud800" <= c <= "\udfff" for c in value)
        if not (value is None or is_number or is_text):
            raise Refusal(rule, code="wrong-value")
    return {name: value for name, value in sent.items() if value is not None or name not in ENVELOPE}


def settles(game: AnyGame, sent: object) -> bool:
    kind = sent.get("kind") if isinstance(sent, dict) else None
    return isinstance(kind, str) and kind in game.kinds and game.kinds[kind].settles


def _check_length(game: AnyGame, entries: list[object]) -> None:
    # One more than the reserve, since a table always takes its end.
    if len(entries) > MAX_ENTRIES + RESERVE + 1 or sum(not settles(game, sent) for sent in entries) > MAX_ENTRIES:
        raise Refusal(
            f"A table holds {MAX_ENTRIES:,} entries at most, and {RESERVE:,} more that correct or count it.",
            code="too-many-entries",
        )


def read_record(document: object, games: Catalog) -> Record:
    if not isinstance(document, dict):
        raise Refusal("A record must be an object with “format”, “game”, “setup” and “entries”.", code="not-a-record")
    if "plays" in document and "entries" not in document:
        raise Refusal(
            "This is a whole history of plays, and a table takes one game's record. Import it into a group.",
            code="not-a-record",
        )
    for name in ("format", "game", "setup", "entries"):
        if name not in document:
            raise Refusal(f"This is not a game record: “{name}” is missing.", code="not-a-record")
    if type(document["format"]) is not int:
        raise Refusal(
            f"“format” must be a whole number without quotes or a point, not {quoted(document['format'])}.",
            code="wrong-value",
        )
    if document["format"] != FORMAT:
        raise Refusal(
            f"This record has format {quoted(document['format'])}, and this version reads format {FORMAT}.",
            code="unknown-format",
        )
    if not isinstance(document["game"], str) or document["game"] not in games:
        raise Refusal(
            f"There is no game {quoted(document['game'])}, only {listing(map(quoted, games))}.", code="unknown-game"
        )
    if not isinstance(document["entries"], list):
        raise Refusal("“entries” must be a list.", code="wrong-value")
    game = games[document["game"]]
    _check_length(game, document["entries"])
    try:
        setup = game.parse_setup(document["setup"])
    except Refusal as refusal:
        if refusal.field and refusal.field not in str(refusal.message):
            raise Refusal(f"In the setup, at {quoted(refusal.field)}: {refusal.message}", code=refusal.code) from None
        raise Refusal(f"In the setup: {refusal.message}", code=refusal.code) from None

    entries, malformed = _entries(document["entries"])
    items = (Item(sent.get("id", ""), read_entry(game, sent), sent.get("by"), sent.get("at")) for sent in entries)
    replay = fold(game, setup)
    for start in range(0, len(entries), _FOLDED_AT_A_TIME):
        replay = replay.then(islice(items, _FOLDED_AT_A_TIME))
        for index, step in enumerate(replay.steps[start:], start):
            if step.refusal:
                raise Refusal(step.refusal.message, *step.refusal.fixes, entry=index, code=step.refusal.code)
    if malformed:
        raise malformed
    return Record(document["setup"], entries, replay, document.get("demo") is True)


def _entries(listed: list[object]) -> tuple[list[Json], Refusal | None]:
    """The entries up to the first malformed one, so that an earlier fault is the one reported."""
    entries: list[Json] = []
    ids: set[str] = set()
    for index, candidate in enumerate(listed):
        try:
            sent = check_envelope(candidate)
        except Refusal as refusal:
            return entries, Refusal(refusal.message, entry=index, code=refusal.code)
        if sent.get("id") in ids:
            return entries, Refusal(f"Two entries have the id {quoted(sent['id'])}.", entry=index, code="repeated-id")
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
    if refused := [(step.item, str(step.refusal.message)) for step in replay.steps if step.refusal]:
        # Thousands of reasons could make the record too large to import.
        record["not_counting"] = [
            {"entry": written(item), "reason": reason if index < _MOST_REASONS else "Impossible."}
            for index, (item, reason) in enumerate(refused)
        ]
    return record


def record_file(record: Json) -> bytes:
    """A line for each entry."""
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

    def written(value: object) -> str:
        return "[\n" + ",\n".join(map(encode, value)) + "\n]" if isinstance(value, list) else encode(value)

    fields = ",\n".join(f"{encode(name)}:{written(value)}" for name, value in record.items())
    return f"{{{fields}}}\n".encode(errors="backslashreplace")


def explain(refusal: Refusal) -> str:
    """A refused record's sentence with its place, for people."""
    if refusal.entry is None:
        return str(refusal.message)
    return f"Entry {refusal.entry} (counting from 0): {refusal.message}"
