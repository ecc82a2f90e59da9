"""What rules and screens have to say, as data. `str()` puts it into words, which only the edge of the app does."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from babel.numbers import format_decimal

from companion.core.language import ENGLISH, speaking, spoken
from companion.core.words import Quotation, figure, listing, ordinal, sentence_case, signed


class Message:
    """A whole sentence or label, with its parameters: `Message("{name} takes {cargo}.", name=name, cargo=cargo)`.

    A parameter is users' text, a number, another message, or a list of those. `_STYLES` has what may follow a colon.
    """

    __slots__ = ("context", "params", "text")

    def __init__(self, text: str, /, **params: object) -> None:
        self.text = text
        self.context = ""
        self.params = {name: tuple(v) if isinstance(v, list | Iterator) else v for name, v in params.items()}

    @classmethod
    def in_context(cls, context: str, text: str, /, **params: object) -> Self:
        """For words that mean something else in another place. Only translators see the context."""
        message = cls(text, **params)
        message.context = context
        return message

    def filled(self, **params: object) -> "Message":
        """For a sentence that stands in a table of constants, and gets its parameters later."""
        return Message.in_context(self.context, self.text, **self.params | params)

    def _pattern(self) -> str:
        catalogue = spoken().catalogue
        return catalogue.pgettext(self.context, self.text) if self.context else catalogue.gettext(self.text)

    def __str__(self) -> str:
        return self._pattern().format_map({name: _Parameter(value) for name, value in self.params.items()})

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r}, **{self.params!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.text, self.params) == (other.text, other.params)

    def __hash__(self) -> int:
        return hash((self.text, *self.params.values()))


class Counted(Message):
    """A message whose words depend on a number: `Counted("{count} mine", "{count} mines", count=3)`."""

    __slots__ = ("many",)

    def __init__(self, one: str, many: str, /, *, count: int, **params: object) -> None:
        super().__init__(one, count=count, **params)
        self.many = many

    def _pattern(self) -> str:
        count = self.params["count"]
        assert isinstance(count, int)
        return spoken().catalogue.ngettext(self.text, self.many, abs(count))


@dataclass(frozen=True, slots=True)
class Term:
    """Words with an id. People read the words; programs and sums go by the id, which stays when the words change."""

    id: str
    words: "Text"

    def __str__(self) -> str:
        return spoken().catalogue.gettext(self.words) if isinstance(self.words, str) else str(self.words)


# A plain string is shown as it is: a user's text, or the words of a game that has one language.
Text = str | Message | Term


def key_of(text: Text) -> Hashable:
    """What tells texts apart. A term goes by its id, and is never the same as a user's words."""
    return (text.id,) if isinstance(text, Term) else text


def id_of(text: Text) -> str:
    """A term's id; empty for any other text."""
    return text.id if isinstance(text, Term) else ""


def terms_in(value: object) -> Iterator[Term]:
    """The terms that a text names, at any depth."""
    if isinstance(value, Term):
        yield value
    elif isinstance(value, Message | tuple):
        for part in value.params.values() if isinstance(value, Message) else value:
            yield from terms_in(part)


def in_english(text: Text) -> str:
    """For what is stored or read by programs, which must not depend on the language of the phone that asked."""
    with speaking(ENGLISH):
        return str(text)


def _plain(value: object) -> str:
    if isinstance(value, tuple):
        return listing(map(_plain, value))
    if isinstance(value, Quotation):
        return str(Message("“{text}”", text=value[1:-1]))
    return figure(value) if isinstance(value, int | float) else str(value)


_PUNCTUATED = {
    ", ": Message("{one}, {next}"),
    "; ": Message("{one}; {next}"),
    ": ": Message("{one}: {next}"),
    ". ": Message("{one}. {next}"),
    " ": Message.in_context("what parts two sentences", "{one} {next}"),
}


def punctuation(english: str) -> str:
    """What the language puts between two texts where English has this mark and its space."""
    return str(_PUNCTUATED[english].filled(one="", next=""))


def _side_by_side(mark: str) -> Callable[[Any], str]:
    return lambda items: punctuation(mark).join(map(_plain, items))


LIST_STYLES = {"and", "or", "commas", "semicolons", "dots", "sentences"}
_STYLES: Mapping[str, Callable[[Any], str]] = {
    "": _plain,
    ",": lambda number: format_decimal(number, locale=spoken().locale),
    "tenths": lambda number: format_decimal(number, "0.0", locale=spoken().locale),
    "signed": signed,
    "ordinal": ordinal,
    "capital": lambda value: sentence_case(_plain(value)),
    # For lists. Without a style, they are joined with "and".
    "and": _plain,
    "or": lambda items: listing(map(_plain, items), "or"),
    "commas": _side_by_side(", "),
    "semicolons": _side_by_side("; "),
    "dots": lambda items: " · ".join(map(_plain, items)),
    "sentences": _side_by_side(" "),
}


def styled(value: object, style: str) -> str:
    return _STYLES[style](value)


class _Parameter:
    def __init__(self, value: object) -> None:
        self._value = value

    def __format__(self, style: str) -> str:
        return styled(self._value, style)


def joined(style: str, *parts: Text | None) -> Text:
    """Texts side by side, each whole in itself, in one of the styles for lists. Empty ones are left out."""
    some = [part for part in parts if part]
    pattern = "{parts:" + style + "}"
    return Message(pattern, parts=some) if len(some) > 1 else next(iter(some), "")


def capital(text: Text) -> Text:
    """To stand at the start of a line."""
    if isinstance(text, str):
        return sentence_case(text)
    capitalised = Message("{text:capital}", text=text)
    return Term(text.id, capitalised) if isinstance(text, Term) else capitalised
