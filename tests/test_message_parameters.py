"""A message is put into words only on a phone that shows it, so a wrong parameter could wait long to be found."""

import ast
from string import Formatter

import pytest

from companion.core.messages import _STYLES
from tests.support.server import ROOT

# By class: how many texts it takes.
TEXTS = {"Message": 1, "Counted": 2}
# What an entry's `describe` fills in: the player, and the components that its fields name.
OF_AN_ENTRY = {"name", "planet", "booster", "track", "tile", "covers", "token", "action"}


def literal_messages(tree):
    for node in ast.walk(tree):
        count = TEXTS.get(getattr(node.func, "id", None)) if isinstance(node, ast.Call) else None
        if count and all(isinstance(text, ast.Constant | ast.JoinedStr) for text in node.args[:count]):
            yield node, node.args[:count]


def faults(source):
    tree = ast.parse(source)
    entries = [one for one in ast.walk(tree) if isinstance(one, ast.ClassDef) and one.bases]
    in_entries = {node for one in entries for node in ast.walk(one)}
    for node, texts in literal_messages(tree):
        if any(isinstance(text, ast.JoinedStr) for text in texts):
            yield f"{node.lineno}: an f-string cannot be translated"
            continue
        fields = [(name, style) for text in texts for _, name, style, _ in Formatter().parse(text.value) if name]
        named, given = {name for name, _ in fields}, {word.arg for word in node.keywords}
        # A count may only choose the form.
        named |= {"count"} if len(texts) > 1 else set()
        # More can come through `**`, or later where a file fills in a table of sentences.
        more_to_come = None in given or (not given and ".filled(" in source)
        lacking = named - given - (OF_AN_ENTRY if node in in_entries else set())
        if given - {None} - named or (lacking and not more_to_come):
            yield f"{node.lineno}: names {sorted(named)}, and is given {sorted(given - {None})}"
        if unknown := {style for _, style in fields} - _STYLES.keys():
            yield f"{node.lineno}: there is no style {sorted(unknown)}"


def test_every_message_has_exactly_the_parameters_that_its_text_names():
    sources = {file.relative_to(ROOT): file.read_text("utf-8") for file in (ROOT / "companion").rglob("*.py")}
    assert len(sources) > 50
    assert [f"{file}:{fault}" for file, source in sources.items() for fault in faults(source)] == []


@pytest.mark.parametrize(
    "source",
    [
        "Message('{name} passed')",
        "Message('{name} passed', who=who)",
        "Message('Passed', name=name)",
        "Message('{vp:loud}', vp=vp)",
        "Message(f'{name} passed')",
        "Counted('A mine', '{count} mines on {planet}', count=count)",
    ],
)
def test_a_wrong_parameter_is_found(source):
    assert len(list(faults(source))) == 1
