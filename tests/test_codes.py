"""Programs tell refusals and warnings apart by their codes, so none may lack one."""

import ast
import re

import pytest

from tests.support.server import ROOT

# By the name that is called: where its code can stand among the arguments, if not by keyword.
CODED = {"Refusal": None, "Question": None, "Invalid": 1, "warn": 1}


def faults(source):
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Call):
            continue
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        if name == "ValueError":
            yield f"{node.lineno}: a validator raises Invalid, with a code"
        elif name in CODED:
            given = [word.value for word in node.keywords if word.arg == "code"]
            given += node.args[CODED[name] :] if CODED[name] else []
            if not given:
                yield f"{node.lineno}: {name} has no code"
            elif isinstance(given[0], ast.Constant) and not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", given[0].value):
                yield f"{node.lineno}: a code is words in lower case, joined by hyphens"


def test_every_refusal_question_and_warning_has_a_code():
    files = list((ROOT / "companion").rglob("*.py"))
    assert len(files) > 50
    found = [f"{file.relative_to(ROOT)}:{fault}" for file in files for fault in faults(file.read_text("utf-8"))]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        "Refusal('No.', fix)",
        "Question('Sure?', (), ())",
        "out.warn('Odd.')",
        "warn('Odd.', 'Looks odd')",
        "ValueError('No.')",
    ],
)
def test_a_missing_code_is_found(source):
    assert len(list(faults(source))) == 1
