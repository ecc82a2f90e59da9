"""Small pieces of English."""

import json
from collections.abc import Iterable


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count} {noun if count == 1 else many or noun + 's'}"


def listing(items: Iterable[str], last: str = "and") -> str:
    words = list(items)
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def ordinal(place: int) -> str:
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(value: object) -> str:
    """A user's value, short and printable enough to stand in a sentence."""
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    text = "".join(letter if letter.isprintable() else "?" for letter in text[:41])
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
