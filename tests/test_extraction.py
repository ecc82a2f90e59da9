"""Babel finds every message, so that a catalogue can be complete."""

import ast
import re

import pytest

from companion.translations.upkeep import forms
from tests.support.languages import every_message
from tests.support.server import ROOT

# By class: the arguments that hold its words.
WORDS = {"Message": slice(0, 1), "Counted": slice(0, 2), "Term": slice(1, 2)}


def written(file):
    """Each call that makes a message, and its words: None where they are no literal."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in WORDS:
            words = node.args[WORDS[node.func.id]]
            literal = all(isinstance(one, ast.Constant) for one in words)
            yield node.func.id, tuple(one.value for one in words) if literal else None


@pytest.mark.slow
def test_babel_extracts_every_message():
    found = {forms(message.id) for message in every_message()}
    kinds, missed = set(), []
    for file in (ROOT / "companion").rglob("*.py"):
        for kind, words in written(file):
            kinds.add(kind)
            # A term can wrap a message, and `messages.py` builds patterns that hold no words.
            if words not in found and (words or (kind != "Term" and file.name != "messages.py")):
                missed.append((str(file.relative_to(ROOT)), words))
    assert (kinds, missed) == (set(WORDS), [])


@pytest.mark.slow
def test_babel_extracts_every_message_of_a_script():
    found = {(forms(message.id)[0], file) for message in every_message() for file, _ in message.locations}
    wanted = {
        (words, file.relative_to(ROOT).as_posix())
        for file in ROOT.glob("static/[gj]*/**/*.js")
        for words in re.findall(r'\b(?:_|ngettext)\(\s*"([^"\\]+)"', file.read_text("utf-8"))
    }
    assert wanted and not wanted - found
