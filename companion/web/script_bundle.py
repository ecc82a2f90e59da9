"""Sending a script's ES modules as one file: one by one, they would be twice the bytes and twenty requests.

Each keeps its own scope. Only the plain forms of `import` and `export` below are understood.
"""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import (?:(?:\* as (\w+)|(\{[\w\s,]*\})) from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|function|async function) (\w+))", re.MULTILINE)
_ANY_OTHER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
# The minifier would take the spaces out of the inner one.
_NESTED_TEMPLATE = re.compile(r"\$\{[^}\n]*`.*")


def linked(entry: str, source_of: Callable[[str], str]) -> str:
    """The entry and all that it imports, in the order in which a browser would run them."""
    variables: dict[str, str] = {}
    parts: list[str] = []

    def link(path: str) -> str:
        if path in variables:
            return variables[path]

        def imported(found: re.Match[str]) -> str:
            module = link(posixpath.normpath(posixpath.join(posixpath.dirname(path), found[3])))
            return f"const {found[1] or found[2]} = {module};" if found[1] or found[2] else ""

        source = _IMPORT.sub(imported, source_of(path))
        exports, body = ", ".join(name for _, name in _EXPORT.findall(source)), _EXPORT.sub(r"\1", source)
        if other := _ANY_OTHER.search(body):
            raise NotImplementedError(f"{path}: {other[0]}")
        if nested := _NESTED_TEMPLATE.search(body):
            raise NotImplementedError(f"{path}: {nested[0]}")
        variables[path] = f"${len(variables)}"
        parts.append(f"const {variables[path]} = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();")
        return variables[path]

    link(entry)
    return "\n".join(parts)
