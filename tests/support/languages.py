"""Shows that rules and screens hand over messages, and put none into words themselves."""

import dataclasses
import re
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations

from companion.core.language import ENGLISH, Language, speaking
from companion.core.messages import Message, Term
from companion.core.refusal import Refusal
from companion.translations.upkeep import extracted

every_message = cache(extracted)


class _Mute(NullTranslations):
    def gettext(self, message):
        raise AssertionError(f"Put into words too early: {message}")

    def ngettext(self, one, many, count):
        return self.gettext(one)

    def pgettext(self, context, message):
        return self.gettext(message)


class _Shouted(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[^{]+", lambda part: part[1] or part[0].upper(), message)

    def ngettext(self, one, many, count):
        return self.gettext(super().ngettext(one, many, count))

    def pgettext(self, context, message):
        return self.gettext(message)


SHOUTED = Language(ENGLISH.locale, _Shouted())


@contextmanager
def no_words():
    with speaking(Language(None, _Mute())):
        yield


def plain_strings(data):
    """All that would reach a phone as it is."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, Message):
        yield from plain_strings(data.params)
    elif isinstance(data, Term):
        yield from () if isinstance(data.words, str) else plain_strings(data.words)
    elif isinstance(data, Refusal):
        yield from plain_strings((data.message, data.fixes))
    elif isinstance(data, dict):
        yield from plain_strings(list(data.items()))
    elif isinstance(data, list | tuple):
        for part in data:
            yield from plain_strings(part)
    elif dataclasses.is_dataclass(data) and type(data).__name__ != "Ruleset":
        yield from plain_strings([getattr(data, field.name) for field in dataclasses.fields(data)])


def english_in(data, users_words):
    """The plain strings that read as words, with a capital or a space, and are not the users'."""
    users = re.compile("|".join(map(re.escape, sorted(users_words, key=len, reverse=True))))
    return {text for text in plain_strings(data) if re.search(r"[A-Z][a-z]|[a-z]{2} | [a-z]{2}", users.sub("", text))}


def values_of(text):
    """A message's parameters, also if it is a warning or a refusal."""
    return (text.message if isinstance(text, Refusal) else text.words if isinstance(text, Term) else text).params
