"""What `lint-imports` cannot see: single names, builtins and attributes."""

import ast

import pytest

from tests.support.server import ROOT

PURE_LIBRARIES = {
    "babel",
    "contextvars",
    "gettext",
    *("abc", "bisect", "cmath", "collections", "contextlib", "copy", "dataclasses", "enum", "fractions", "functools"),
    *("heapq", "itertools", "json", "math", "operator", "pickle", "re", "string", "types", "typing", "unicodedata"),
    *("hashlib", "zlib"),
    *("__future__", "annotated_types", "networkx", "pydantic", "pydantic_core", "typing_extensions"),
}
PURE_PACKAGES = ("companion.core", "companion.games")
IMPURE_BUILTINS = {"open", "print", "input", "eval", "exec", "breakpoint", "__import__"}


def is_pure(name):
    return name == "random.Random" or name.partition(".")[0] in PURE_LIBRARIES or name.startswith(PURE_PACKAGES)


def impurities(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names if not is_pure(alias.name))
            case ast.ImportFrom(module, names, 0):
                yield from (name for alias in names if not is_pure(name := f"{module}.{alias.name}"))
            case ast.Call(ast.Name(name), _, _) if name in IMPURE_BUILTINS:
                yield name
            case ast.Call(ast.Name("Random"), [], []):
                yield "Random without a seed"


def sources(*packages):
    files = [path for package in packages for path in (ROOT / package.replace(".", "/")).rglob("*.py")]
    assert files
    return {str(path.relative_to(ROOT)): path.read_text() for path in files}


def test_the_core_and_the_games_have_no_clock_chance_or_io():
    assert [(name, found) for name, text in sources(*PURE_PACKAGES).items() for found in impurities(text)] == []


@pytest.mark.parametrize(
    "source",
    ["import random", "from random import choice", "Random()", "import io", "from companion import chance", "open(x)"],
)
def test_an_impurity_is_found(source):
    assert list(impurities(source))


def test_the_web_layer_reaches_neither_the_store_nor_the_hub():
    reached = [
        (name, node.lineno)
        for name, text in sources("companion.web").items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Attribute) and node.attr in ("store", "hub")
    ]
    assert reached == []
