"""The setup page's fields, with the editor for a table's own board."""

from random import Random

from companion.core.correction import Moved, matched
from companion.core.refusal import Json, Refusal
from companion.core.setup_form import SetupForm, Values, flags, flatten, number
from companion.core.words import isolated, quoted
from companion.games.truckin import setup as limits
from companion.games.truckin.components import COLOURS, STAGES
from companion.games.truckin.deal import DEMAND_CHIPS, PLANET_NAMES, USUAL_COLOURS, deal, from_first_player

_FULL = {
    "planets": f"A galaxy has {limits.MOST_PLANETS} planets at most.",
    "routes": f"A galaxy has {limits.MOST_ROUTES} routes at most.",
}


def _rows(values: Values, table: str, field: str, most: int) -> list[int]:
    return [row for row in range(most) if f"{table}.{row}.{field}" in values]


def _planet_rows(values: Values) -> list[int]:
    return _rows(values, "planets", "name", limits.MOST_PLANETS)


def _route_rows(values: Values) -> list[int]:
    return _rows(values, "routes", "length", limits.MOST_ROUTES)


def _colours(values: Values) -> list[str]:
    """A record may have named its own colours; any that are added get the usual names."""
    count = number(values, "colour_count", "The number of colours", 1, len(COLOURS), USUAL_COLOURS)
    named = [name for index in range(len(COLOURS)) if (name := values.get(f"colours.{index}"))]
    return list(dict.fromkeys([*named, *COLOURS]))[:count]


class TruckinSetupForm(SetupForm):
    most_players = len(STAGES)

    def blank(self) -> Values:
        return {"colour_count": str(USUAL_COLOURS), "demand_chips": str(DEMAND_CHIPS)}

    def act(self, values: Values, action: str, rng: Random) -> Values:
        verb, _, row = action.partition(":")
        if verb == "edit-board":
            dealt = deal(rng, [""] * self.most_players, _colours(values))
            homes = {f"players.{row}.home": str(player["home"]) for row, player in enumerate(dealt["players"])}
            return values | flatten({"planets": dealt["planets"], "routes": dealt["routes"]}) | homes
        if verb == "new-board":
            return values | {"planets.0.name": "", "planets.1.name": "", "routes.0.length": "2"}
        if verb == "add-planet":
            return self._added(values, "planets", _planet_rows(values), limits.MOST_PLANETS, "name", "")
        if verb == "add-route":
            return self._added(values, "routes", _route_rows(values), limits.MOST_ROUTES, "length", "2")
        gone = [f"routes.{row}."] if verb == "remove-route" else []
        if verb == "remove-planet":
            ends = {r: (values.get(f"routes.{r}.a"), values.get(f"routes.{r}.b")) for r in _route_rows(values)}
            gone = [f"planets.{row}.", *(f"routes.{r}." for r, pair in ends.items() if row in pair)]
        return {key: value for key, value in values.items() if not key.startswith(tuple(gone))}

    @staticmethod
    def _added(values: Values, table: str, rows: list[int], most: int, field: str, preset: str) -> Values:
        if len(rows) == most:
            raise Refusal(_FULL[table], field=table, code="galaxy-full")
        after_last = max(rows, default=-1) + 1
        row = after_last if after_last < most else min(set(range(most)) - set(rows))
        # Marked, since it may have the number of a row that was removed, and is not that planet or route.
        return values | {f"{table}.{row}.{field}": preset, f"{table}.{row}.added": "on"}

    def to_setup(self, values: Values, rng: Random) -> Json:
        names, options = self.names(values), flags(values, "score_sheet", "cheap_fuel")
        if options.get("score_sheet"):
            return super().to_setup(values, rng)
        if values.get("options.rounds", "").strip():
            options["rounds"] = number(values, "options.rounds", "The number of rounds", 1, limits.MOST_ROUNDS)
        chips = number(values, "demand_chips", "The supply of chips", 0, limits.MOST_CHIPS, DEMAND_CHIPS)
        if _planet_rows(values):
            board = self._board(values, names)
        else:
            board = deal(rng, from_first_player(rng, list(names.values())), _colours(values))
        return board | {"demand_chips": chips, "options": options}

    def _board(self, values: Values, names: dict[int, str]) -> Json:
        colours, rows = _colours(values), _planet_rows(values)
        index = {str(row): position for position, row in enumerate(rows)}

        def planet_at(field: str, missing: str) -> int:
            if values.get(field, "") not in index:
                raise Refusal(missing, field=field, code="missing-field")
            return index[values[field]]

        planets: list[Json] = []
        for row in rows:
            field = f"planets.{row}.name"
            if not (name := values[field].strip()):
                raise Refusal("Name this planet, or remove it.", field=field, code="blank-name")
            if any(planet["name"] == name for planet in planets):
                raise Refusal(f"Two planets are called {quoted(name)}.", field=field, code="same-name")
            cargo = {c: number(values, f"planets.{row}.cargo.{c}", "Cargo", 0, limits.MOST_CARGO, 0) for c in colours}
            planets.append({"name": name, "cargo": cargo})
        routes = [
            {
                "a": planet_at(f"routes.{row}.a", "Choose both ends of this route, or remove it."),
                "b": planet_at(f"routes.{row}.b", "Choose both ends of this route, or remove it."),
                "length": number(values, f"routes.{row}.length", "A length", 1, limits.LONGEST_ROUTE),
            }
            for row in _route_rows(values)
        ]
        players = [
            {"name": name, "home": planet_at(f"players.{row}.home", f"Choose a home planet for {isolated(name)}.")}
            for row, name in names.items()
        ]
        return {"players": players, "colours": colours, "planets": planets, "routes": routes}

    def moved(self, was: Json, values: Values) -> Moved:
        def identity(table: str, row: int) -> int:
            return -1 - row if values.get(f"{table}.{row}.added") else row

        rows = _planet_rows(values)
        names = {identity("planets", row): values[f"planets.{row}.name"].strip() for row in rows}
        planets = matched([planet["name"].strip() for planet in was.get("planets", ())], names)
        position = {str(row): index for index, row in enumerate(rows)}
        now_at = dict(enumerate(planets))
        old_ends = [frozenset(now_at.get(route[end]) for end in "ab") for route in was.get("routes", ())]
        new_ends = {
            identity("routes", row): frozenset(position.get(values.get(f"routes.{row}.{end}", "")) for end in "ab")
            for row in _route_rows(values)
        }
        return super().moved(was, values) | {"planets": planets, "routes": matched(old_ends, new_ends)}

    def from_setup(self, setup: Json) -> Values:
        sheet = {} if setup.get("planets") else {"options.score_sheet": "on"}
        return (
            self.blank()
            | flatten(setup)
            | {"colour_count": str(len(setup.get("colours", ())) or USUAL_COLOURS)}
            | sheet
        )

    def rematch(self, values: Values) -> Values:
        """A board that the table entered is theirs to play again; a dealt one is dealt anew."""
        if [values[f"planets.{row}.name"] for row in _planet_rows(values)] != list(PLANET_NAMES):
            return values
        kept = {key: value for key, value in super().rematch(values).items() if not key.startswith("planets.")}
        return kept | {key: values[key] for key in self.blank()}

    def context(self, values: Values) -> Json:
        try:
            colours = _colours(values)
        except Refusal:
            colours = list(COLOURS)
        rows = _planet_rows(values)
        planets = [
            (str(row), isolated(values[f"planets.{row}.name"]) or f"Planet {n}") for n, row in enumerate(rows, 1)
        ]
        return {"colours": colours, "planets": planets, "route_rows": _route_rows(values)}
