"""Finding the messages in a checkout, and keeping catalogues in step with them."""

import re
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from companion import paths
from companion.core.messages import LIST_STYLES

_ROOT = paths.TEMPLATES.parent
_SOURCES = {"companion/**/*.py": "python", "templates/**/*.html": "jinja2", "static/[gj]*/**/*.js": "javascript"}
# Each call that holds words, and which of its arguments they are. "c" marks a context.
_CALLS = {
    "Message": (1,),
    "Counted": (1, 2),
    "Term": (2,),
    "in_context": ((1, "c"), 2),
    "_": (1,),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
}
# A template that cannot be parsed must fail, and scripts also hold words inside `${…}`.
_OPTIONS = {"silent": "false", "parse_template_string": True}
_ANY_CALL = re.compile(rf"\b({'|'.join(_CALLS)})\(")
# A translation may exchange a style for another of the same set.
_ALIKE = ({"", "capital"}, LIST_STYLES)


def extracted() -> Catalog:
    """Every message with its files, but not its lines, which any edit would change."""
    found = Catalog()
    for pattern, method in _SOURCES.items():
        for file in sorted(_ROOT.glob(pattern)):
            if not _ANY_CALL.search(file.read_text("utf-8")):
                continue
            for _, words, _, context in extract_from_file(method, file, _CALLS, options=_OPTIONS):
                found.add(words, locations=[(file.relative_to(_ROOT).as_posix(), 0)], context=context)
    return found


def update(catalogue: Catalog, wanted: Catalog) -> None:
    dated = catalogue.creation_date
    catalogue.update(wanted, no_fuzzy_matching=True)
    catalogue.creation_date = dated


def write(catalogue: Catalog, file: Path) -> None:
    with file.open("wb") as target:
        write_po(target, catalogue, width=0, sort_output=True, ignore_obsolete=True, include_lineno=False)


def forms(words: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(words) if isinstance(words, tuple | list) else (words or "",)


def _placeholders(text: str) -> set[tuple[str, str]]:
    fields = [(name, style or "") for _, name, style, _ in Formatter().parse(text) if name is not None]
    return {(name, next((min(alike) for alike in _ALIKE if style in alike), style)) for name, style in fields}


def fault_of(message: Message) -> str:
    """Empty for a sound translation."""
    english = forms(message.id)
    known = _placeholders(" ".join(english))
    needed = set.intersection(*map(_placeholders, english))
    if message.pluralizable:
        # A form may spell its number out, or need one that the English form does without.
        known, needed = known | {("count", "")}, needed - {("count", "")}
    for text in forms(message.string):
        if not text or message.fuzzy:
            return "not translated"
        try:
            if not needed <= _placeholders(text) <= known:
                return "other placeholders"
        except ValueError:
            return "a stray brace"
        if sorted(re.findall("<[^>]*>?", text)) != sorted(re.findall("<[^>]*>?", english[0])):
            return "other tags"
    return ""


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    def listed(messages: Catalog) -> set[tuple[tuple[str, ...], str | None, str]]:
        return {(forms(one.id), one.context, file) for one in messages for file, _ in one.locations}

    for english, _, file in listed(catalogue) ^ listed(wanted):
        yield f"out of date: {english[0]!r} in {file}"
    for message in catalogue:
        if message.id and (fault := fault_of(message)):
            yield f"{fault}: {forms(message.id)[0]!r}"
