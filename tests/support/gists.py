"""What a record's last entry is told, as ids and values, so that no test depends on the words."""

from companion.core.messages import Counted, Message, Term
from tests.support.outcomes import refusal
from tests.support.records import replay_of


def _values(value, name=""):
    if isinstance(value, tuple):
        for part in value:
            yield from _values(part, name)
    elif isinstance(value, Term) and isinstance(value.words, Message) and value.words.text == "{text:capital}":
        yield from _values(value.words)
    elif isinstance(value, Term):
        yield f"{value.id}={value.words.params['count']}" if isinstance(value.words, Counted) else value.id
    elif isinstance(value, Message):
        for name, part in value.params.items():
            yield from _values(part, name)
    elif value != "":
        yield f"{name}={value}" if name else value


def gist(text):
    """The ids and values in a text, at any depth. "Bo has 2 ore on 9 ice" comes to `name=Bo ore=2 9-ice`."""
    return " ".join(_values(text))


def _coded(code, words):
    values = "" if isinstance(words, str) else gist(words)
    return f"{code}: {values}" if values else code


def told(record):
    """The code and the gist of its refusal."""
    refused = refusal(record)
    return _coded(refused.code, refused.message)


def _outcome(record):
    return replay_of(record).steps[-1].outcome


def warnings(record):
    return [_coded(warning.id, warning.words) for warning in _outcome(record).warnings]


def codes(record):
    return [warning.id for warning in _outcome(record).warnings]


def receipt(record):
    """Its notes, as in `level(level=1) take(ore=2)`."""
    return " ".join(
        f"{note.id}({'' if isinstance(note.words, str) else gist(note.words)})" for note in _outcome(record).notes
    )


def lines(record):
    """Its points, each as the seat, the points, and the ids of their source and their label."""
    return [(line.seat, line.vp, line.source.id, line.label and line.label.id) for line in _outcome(record).lines]


def fixes(record):
    """The ways on from its refusal: for each, the entries that are then logged in its place."""
    return [[*fix.entries, *record["entries"][-1:] * (not fix.instead)] for fix in refusal(record).fixes]


def section(form, name):
    """The fields under the title that has this id."""
    return next(fields for title, fields in form.sections.items() if getattr(title, "id", title) == name)
