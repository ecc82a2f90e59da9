"""Saying no in a sentence, with a way forward."""

from dataclasses import dataclass
from typing import Any

from companion.core.messages import Text

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Fix:
    """Entries that make a refused entry possible. With `instead`, they take its place."""

    label: Text
    entries: tuple[Json, ...]
    instead: bool = False


class Refusal(Exception):
    """Input that cannot be accepted. Nothing has changed when this is raised. Programs tell the cause by `code`."""

    def __init__(
        self, message: Text, *fixes: Fix, entry: int | None = None, field: str = "", code: str = "refused"
    ) -> None:
        super().__init__(message)
        self.message = message
        self.fixes = fixes
        self.entry = entry
        self.field = field
        self.code = code

    def at(self, entry: int) -> "Refusal":
        """The same refusal, naming the index of the entry at fault."""
        return Refusal(self.message, *self.fixes, entry=entry, code=self.code)


def fix(label: Text, *entries: Json, instead: bool = False) -> Fix:
    return Fix(label, entries, instead)
