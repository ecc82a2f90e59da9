"""Which rows of the setup page computers take."""

from companion.core.kit import Values
from companion.core.names import name_key
from companion.games.truckin.components import LEVELS, STAGES

# The page's field for the level of the computers that fill the table; empty for none.
FILL, USUAL_LEVEL = "fill", "easy"
_FULL_TABLE = 3
_NAMES = ("Bot Rex", "Bot Ivy", "Bot Max", "Bot Zoe", "Bot Sam")
_ROWS = range(len(STAGES))


def levels(values: Values) -> dict[int, str]:
    return {row: level for row in _ROWS if (level := values.get(f"players.{row}.bot"))}


def _filled(values: Values, named: set[int], planets: list[int]) -> dict[int, str]:
    """By row, the level of each computer: those that were chosen, and those that make the table up to three."""
    chosen = levels(values)
    taken = named | chosen.keys()
    if not (taken and values.get(FILL) in LEVELS and values.get("options.cards")):
        return chosen
    wanted = min(_FULL_TABLE, len(planets) or _FULL_TABLE) - len(taken)
    return chosen | dict.fromkeys([row for row in _ROWS if row not in taken][: max(0, wanted)], values[FILL])


def _turned(values: Values, first: int) -> Values:
    """The same order round a full table, from the row `first`."""
    rows = {f"players.{row}": f"players.{(row - first) % _FULL_TABLE}" for row in range(_FULL_TABLE)}
    parts = {field: field.rpartition(".") for field in values}
    return {rows.get(row, row) + dot + name: values[field] for field, (row, dot, name) in parts.items()}


def for_a_rematch(values: Values) -> Values:
    """Computers that only filled the table fill it anew, so that a friend can be named in their place."""
    seated, names = levels(values), {row: values.get(f"players.{row}.name") for row in _ROWS}
    players, level = sum(map(bool, names.values())), next(iter(seated.values()), USUAL_LEVEL)
    filled = players == _FULL_TABLE > len(seated) and all(seated[row] == level for row in seated)
    free = {f"players.{row}.{field}" for row in seated if filled and names[row] in _NAMES for field in ("name", "bot")}
    kept = {field: value for field, value in values.items() if field not in free}
    first = min(set(_ROWS) - seated.keys()) if free else 0
    return _turned(kept, first) | {FILL: level if players >= _FULL_TABLE else ""}


def with_computers(values: Values, planets: list[int]) -> Values:
    """The fields with a name for each computer that lacks one and, on a board of these planets, a home."""
    typed = {row: name for row in _ROWS if (name := values.get(f"players.{row}.name", "").strip())}
    names = (name for name in _NAMES if name_key(name) not in map(name_key, typed.values()))
    lived_on = {values.get(f"players.{row}.home") for row in typed}
    homes = (str(planet) for planet in reversed(planets) if str(planet) not in lived_on)
    added = {}
    for row, level in _filled(values, set(typed), planets).items():
        added[f"players.{row}.bot"] = level
        if row not in typed:
            added[f"players.{row}.name"] = next(names)
            if values.get(home := f"players.{row}.home") in {None, "", *lived_on}:
                added[home] = next(homes, "")
            lived_on.add(added.get(home, values.get(home)))
    return values | added
