"""The language in which words are being written: that of the phone being answered, and otherwise English."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import NamedTuple

from babel import Locale


class Language(NamedTuple):
    locale: Locale
    catalogue: NullTranslations
    # As in a page's `lang`.
    tag: str = "en"
    # Hands the phone's scripts their words.
    script: str = ""


ENGLISH = Language(Locale("en", "GB"), NullTranslations())
_spoken = ContextVar("spoken", default=ENGLISH)
spoken = _spoken.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)
