"""Users' text, and how long each kind can be."""

import hashlib
import re

from companion.core.messages import Message, Text
from companion.core.refusal import Refusal

MAX_LABEL = 200
MAX_NOTE = 10_000
# Controls other than line breaks, and lone surrogates, which neither a database nor a page can hold.
_UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def paragraphs(text: str) -> str:
    return _UNSTORABLE.sub("", text).strip()


def one_line(text: str) -> str:
    return " ".join(paragraphs(text).split())


def label(text: str | None, blank: str = "") -> str:
    """Any text, made fit to be a name or a title."""
    return one_line(text or "")[:MAX_LABEL].strip() or blank


def checked(text: str, what: Text, most: int = MAX_LABEL, needed: bool = False) -> str:
    if needed and not text:
        raise Refusal(Message("{what} cannot be blank.", what=what), code="blank-name")
    if len(text) > most:
        raise Refusal(Message("{what} can be {most:,} characters long at most.", what=what, most=most), code="too-long")
    return text


def id_from(*parts: str) -> str:
    """The same id for the same thing, however often and by whichever worker it is added."""
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:20]
