"""What a version offers to programs, as JSON. `first-release.json` is this program's output at that release.

From the root of the version to describe: PYTHONPATH=. python tests/promises/surface.py
"""

import ast
import dataclasses
import inspect
import json
import pkgutil
import re
import sys
import tempfile
from importlib import import_module

import click
from pydantic import BaseModel

import companion.core
from companion.cli import main
from companion.settings import Settings
from companion.store.schema import migrate, opened
from companion.web import create_app

OUTSIDE_THE_CORE = (
    "companion.games:GAMES",
    "companion.games.gaia:GAIA",
    "companion.games.truckin:TRUCKIN",
    "companion.web:create_app",
    "companion.settings:Settings",
    "companion.store.schema:migrate",
    "companion.cli:main",
)


def _defined_in(body):
    for node in body:
        targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", node)]
        names = (getattr(target, "name", None) or getattr(target, "id", "_") for target in targets)
        yield from (name for name in names if not name.startswith("_"))


def parameters(thing):
    """As in a `def`: "*" ahead of those that go by keyword only, and "=" after one that has a default."""
    if inspect.isclass(thing) and issubclass(thing, BaseModel):
        return ["*", *(name + "=" * (not field.is_required()) for name, field in thing.model_fields.items())]
    made = inspect.isclass(thing) and (dataclasses.is_dataclass(thing) or {"__init__", "__new__"} & set(vars(thing)))
    if not (made or inspect.isfunction(thing)):
        return None
    written = []
    for one in inspect.signature(thing).parameters.values():
        if one.kind is one.KEYWORD_ONLY and not any(name.startswith("*") for name in written):
            written.append("*")
        stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        written.append(stars + one.name + "=" * (one.default is not one.empty))
    return written


def find(path):
    """The object at "module:name" or "module:Class.name". A field without a default stands for itself."""
    module, _, dotted = path.partition(":")
    name, _, member = dotted.partition(".")
    found = getattr(import_module(module), name)
    if member and any(member in getattr(found, kind, ()) for kind in ("model_fields", "__dataclass_fields__")):
        return member
    if (
        member
        and not hasattr(found, member)
        and any(member in vars(c).get("__annotations__", ()) for c in found.__mro__)
    ):
        return member
    return getattr(found, member) if member else found


def public_names():
    paths = list(OUTSIDE_THE_CORE)
    for module in pkgutil.iter_modules(companion.core.__path__, "companion.core."):
        body = ast.parse(inspect.getsource(import_module(module.name))).body
        paths += [f"{module.name}:{name}" for name in _defined_in(body)]
        for node in body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                paths += [f"{module.name}:{node.name}.{name}" for name in _defined_in(node.body)]
    return {path: parameters(find(path)) for path in paths}


def command_line():
    """A line for each command, argument, flag, environment variable and choice."""
    lines = []
    for name, command in main.commands.items():
        lines.append(name)
        for one in command.params:
            default = f" default {one.default}" if type(one.default) in (int, str) else ""
            lines += [f"{name} {flag}{default}" for flag in one.opts]
            lines += [f"{name} {one.opts[0]} from {one.envvar}"] if one.envvar else []
            if isinstance(one.type, click.Choice):
                lines += [f"{name} {one.opts[0]} can be {choice}" for choice in one.type.choices]
    return lines


def routes(app):
    """A method and an address, whose parts are left unnamed, for each thing that the app answers."""
    lines = []
    for rule in app.url_map.iter_rules():
        either = re.search(r"<any\((.*?)\):\w+>", rule.rule)
        paths = [rule.rule.replace(either[0], one) for one in either[1].split(", ")] if either else [rule.rule]
        methods = sorted(rule.methods - {"HEAD", "OPTIONS"})
        lines += [f"{method} {re.sub('<.*?>', '*', path)}" for path in paths for method in methods]
    return sorted(lines)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, opened(url := f"sqlite:///{folder}/tables.db") as engine:
        migrate(engine)
        app = create_app(Settings(database=url))
    sheets = {game.id: list(game.sheets) for game in find("companion.games:GAMES").values()}
    sheets["all"] = [*find("companion.web.table_sheets:SHEETS"), "points", "moves"]
    surface = {"names": public_names(), "commands": command_line(), "routes": routes(app), "sheets": sheets}
    text = json.dumps(surface, indent=1)
    sys.stdout.write(re.sub(r"(?<=: )\[\n   [^]]*]", lambda found: json.dumps(json.loads(found[0])), text) + "\n")
