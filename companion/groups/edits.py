"""A form sends back all of its fields, and only those that its user changed may be saved.

So it carries a mark, a short hash, of what each field showed. A second copy of a long note would be far larger.
"""

from collections.abc import Mapping
from typing import NamedTuple

from companion.groups.text import id_from, paragraphs

Fields = Mapping[str, str]


def _mark(name: str, value: str) -> str:
    return id_from(name, paragraphs(value))  # browsers change line breaks


def marks(shown: Fields) -> str:
    return " ".join(_mark(name, value) for name, value in shown.items())


class PostedForm(NamedTuple):
    sent: Fields
    # The marks of what it showed. Without any, each field that it sends is meant.
    shown: str = ""

    def showed(self, name: str, value: str) -> bool:
        return _mark(name, value) in self.shown.split()

    @property
    def edited(self) -> dict[str, str]:
        return {name: value for name, value in self.sent.items() if not self.showed(name, value)}

    def is_behind(self, name: str, stored: str) -> bool:
        """Whether another phone has changed this field since the form was drawn."""
        return bool(self.shown) and not self.showed(name, stored)

    def clashes(self, stored: Fields) -> list[str]:
        """The fields that this form and another phone have both changed, and differently."""
        both = (name for name in self.edited if name in stored and self.is_behind(name, stored[name]))
        return [name for name in both if paragraphs(self.sent[name]) != paragraphs(stored[name])]
