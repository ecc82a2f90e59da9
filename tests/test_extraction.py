"""Babel finds every message, so that a catalogue can be complete."""

import ast

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.frontend import parse_mapping_cfg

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
    with (ROOT / "babel.cfg").open() as config:
        [(pattern, method)], options = parse_mapping_cfg(config)
    kinds, missed = set(), []
    for file in (ROOT / "companion").rglob("*.py"):
        if not (calls := list(written(file))):
            continue
        extracted = extract_from_file(method, file, options[pattern]["keywords"])
        found = {words if isinstance(words, tuple) else (words,) for _, words, *_ in extracted}
        for kind, words in calls:
            kinds.add(kind)
            # A term can wrap a message, and `messages.py` builds patterns that hold no words.
            if words not in found and (words or (kind != "Term" and file.name != "messages.py")):
                missed.append((str(file.relative_to(ROOT)), words))
    assert (kinds, missed) == (set(WORDS), [])
