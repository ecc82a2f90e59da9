"""The setup page's fields, with the editor for a table's own board."""

import json
import zlib
from collections import Counter
from collections.abc import Hashable
from random import Random

from companion.core.kit import (
    SEATS,
    Json,
    Message,
    Moved,
    Refusal,
    SetupForm,
    Values,
    flags,
    flatten,
    isolated,
    matched,
    number,
    quoted,
)
from companion.core.validation import validate
from companion.games.truckin import setup as limits
from companion.games.truckin.bots.seating import FILL, USUAL_LEVEL, for_a_rematch, levels, with_computers
from companion.games.truckin.components import COLOURS, DEMAND_CHIPS, LEVELS, STAGES, colour_name
from companion.games.truckin.new_galaxy import (
    AUTHORS_ROUTES,
    PLANET_NAMES,
    SHORT_GAMES,
    USUAL_COLOURS,
    could_be_dealt,
    deal,
    from_first_player,
    with_hands,
)
from companion.games.truckin.scatter import scatter
from companion.games.truckin.setup import Map, TruckinSetup
from companion.games.truckin.view.layout import fitted_map, kept_map, layout_of

_USUAL = {"colour_count": str(USUAL_COLOURS), "demand_chips": str(DEMAND_CHIPS)}
_FULL = {
    "planets": Message("A galaxy has {most} planets at most.", most=limits.MOST_PLANETS),
    "routes": Message("A galaxy has {most} routes at most.", most=limits.MOST_ROUTES),
}


def _rows(values: Values, table: str, field: str, most: int) -> list[int]:
    return [row for row in range(most) if f"{table}.{row}.{field}" in values]


def _planet_rows(values: Values) -> list[int]:
    return _rows(values, "planets", "name", limits.MOST_PLANETS)


def _route_rows(values: Values) -> list[int]:
    return _rows(values, "routes", "length", limits.MOST_ROUTES)


def _colours(values: Values) -> list[str]:
    """A record may have named its own colours; any that are added get the usual names."""
    count = number(values, "colour_count", Message("The number of colours"), 1, len(COLOURS), USUAL_COLOURS)
    named = [name for index in range(len(COLOURS)) if (name := values.get(f"colours.{index}"))]
    return list(dict.fromkeys([*named, *COLOURS]))[:count]


def _options(values: Values, players: int) -> Json:
    """Figures that are filled in go before those of the length that is chosen."""
    options = flags(values, "cheap_fuel", "cards") | (SHORT_GAMES[players] if values.get("length") == "short" else {})
    for name, what, most in (
        ("rounds", Message("The number of rounds"), limits.MOST_ROUNDS),
        ("draws", Message("The number of cards drawn"), limits.MOST_DRAWS),
    ):
        if values.get(f"options.{name}", "").strip():
            options[name] = number(values, f"options.{name}", what, 1, most)
    return options


def _dealt(values: Values, rng: Random, names: list[str]) -> Json:
    return deal(rng, names, _colours(values)) | (scatter(rng) if values.get("galaxy") == "new" else {})


def _with_cards(setup: Json, rng: Random) -> Json:
    return setup | {"players": with_hands(rng, setup["players"])} if setup["options"].get("cards") else setup


def _galaxy(setup: Json) -> tuple[object, ...]:
    planets = [(p["name"].strip(), +Counter(p.get("cargo", {}))) for p in setup.get("planets", ())]
    return planets, setup.get("routes")


def _kept_map(was: Json, now: Json, moved: list[int | None]) -> Json | None:
    """The routes decide where planets are drawn, so a correction of them notes where the planets were."""
    try:
        old = validate(TruckinSetup, json.dumps(was))
    except Refusal:
        return None  # it may never have been drawn
    same = moved == list(range(len(now["planets"]))) and was.get("routes") == now["routes"]
    if same or not (layout := layout_of(old)):
        return was.get("map")
    kept = kept_map(layout, moved, len(now["planets"]))
    return kept.model_dump(mode="json") if kept else None


def _mark(routes: list[Json]) -> str:
    return str(zlib.crc32(repr([(route["a"], route["b"], route["length"]) for route in routes]).encode()))


def _map_fields(setup: Json) -> Values:
    """A board may have been printed, so its map, or the lack of one, goes with it while its routes stay the same."""
    routes, drawn = setup.get("routes"), setup.get("map")
    return {"map_of": _mark(routes), "map": json.dumps(drawn) if drawn else ""} if routes else {}


def _with_map(setup: Json, values: Values) -> Json:
    if "map" in setup or "routes" not in setup:
        return setup
    if values.get("map_of") == _mark(setup["routes"]):
        return setup | ({"map": validate(Map, values["map"]).model_dump(mode="json")} if values.get("map") else {})
    valid = validate(TruckinSetup, json.dumps(setup))
    drawn = fitted_map(len(valid.planets), valid.all_ends, [route.length for route in valid.routes])
    return setup | {"map": drawn.model_dump(mode="json")}


def _planets_moved(was: Json, values: Values) -> list[int | None]:
    """A planet is its row, whatever it is called now. One that was removed and added again is known by its name."""
    rows = _planet_rows(values)
    added = {values[f"planets.{row}.name"].strip(): row for row in rows if values.get(f"planets.{row}.added")}
    stayed = {row for row in rows if not values.get(f"planets.{row}.added")}
    found = (
        row if row in stayed else added.pop(planet["name"].strip(), None)
        for row, planet in enumerate(was.get("planets", ()))
    )
    return [None if row is None else rows.index(row) for row in found]


def _without_board(values: Values) -> Values:
    board = ("planets.", "routes.", "own_board", "map")
    return {key: value for key, value in values.items() if not key.startswith(board) and not key.endswith(".home")}


class TruckinSetupForm(SetupForm):
    fewest_players = 1
    most_players = len(STAGES)

    def blank(self) -> Values:
        return _USUAL | {"options.cards": "on", "length": "short", "galaxy": "new", FILL: USUAL_LEVEL}

    def names(self, values: Values) -> dict[int, str]:
        """The computers' too."""
        names = super().names(with_computers(values, _planet_rows(values)))
        if len(names) == 1:
            why = Message("Name a second player, or let a computer play with the cards on the phones.")
            raise Refusal(why, field=f"players.{int(0 in names)}.name", code="too-few-players")
        return names

    def act(self, values: Values, action: str, rng: Random) -> Values:
        verb, _, row = action.partition(":")
        if verb == "edit-board":
            dealt = _dealt(values, rng, [""] * self.most_players)
            homes = {f"players.{row}.home": str(player["home"]) for row, player in enumerate(dealt["players"])}
            board = flatten({"planets": dealt["planets"], "routes": dealt["routes"], "own_board": True})
            return values | board | homes | (_map_fields(dealt) if "map" in dealt else {})
        if verb == "drop-board":
            return _without_board(values)
        if verb == "new-board":
            return values | {"planets.0.name": "", "planets.1.name": "", "routes.0.length": "2", "own_board": "on"}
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
        return _with_map(_with_cards(self._without_hands(values, rng), rng), values)

    def corrected(self, was: Json, values: Values, rng: Random) -> Json:
        """Hands stay with their players, even while the cards are on paper, so that no correction deals anew."""
        setup, moved = self._without_hands(values, rng), self.moved(was, values)
        for player, seat in zip(was["players"], moved[SEATS], strict=True):
            if seat is not None and player.get("hand") is not None and _planet_rows(values):
                setup["players"][seat]["hand"] = player["hand"]
        if _planet_rows(values) and _galaxy(setup) != _galaxy(was):
            setup["own_board"] = True
        if _planet_rows(values) and (kept := _kept_map(was, setup, moved["planets"])):
            setup["map"] = kept
        return _with_cards(setup, rng)

    def _without_hands(self, values: Values, rng: Random) -> Json:
        if values.get("options.score_sheet"):
            return super().to_setup(values | {FILL: ""}, rng)
        names = self.names(values := with_computers(values, _planet_rows(values)))
        options = _options(values, len(names))
        chips = number(values, "demand_chips", Message("The supply of chips"), 0, limits.MOST_CHIPS, DEMAND_CHIPS)
        if _planet_rows(values):
            board: Json = self._board(values, names) | ({"own_board": True} if values.get("own_board") else {})
        else:
            board = _dealt(values, rng, from_first_player(rng, list(names.values())))
        bots = {names[row]: {"bot": level} for row, level in levels(values).items()}
        players = [player | bots.get(player["name"], {}) for player in board["players"]]
        return board | {"players": players, "demand_chips": chips, "options": options}

    def _board(self, values: Values, names: dict[int, str]) -> Json:
        colours, rows = _colours(values), _planet_rows(values)
        index = {str(row): position for position, row in enumerate(rows)}

        def planet_at(field: str, missing: Message) -> int:
            if values.get(field, "") not in index:
                raise Refusal(missing, field=field, code="missing-field")
            return index[values[field]]

        planets: list[Json] = []
        for row in rows:
            field = f"planets.{row}.name"
            if not (name := values[field].strip()):
                raise Refusal(Message("Name this planet, or remove it."), field=field, code="blank-name")
            if any(planet["name"] == name for planet in planets):
                raise Refusal(
                    Message("Two planets are called {name}.", name=quoted(name)), field=field, code="same-name"
                )
            cargo = {
                c: number(values, f"planets.{row}.cargo.{c}", Message("Cargo"), 0, limits.MOST_CARGO, 0)
                for c in colours
            }
            planets.append({"name": name, "cargo": cargo})
        no_end = Message("Choose both ends of this route, or remove it.")
        routes = [
            {
                "a": planet_at(f"routes.{row}.a", no_end),
                "b": planet_at(f"routes.{row}.b", no_end),
                "length": number(values, f"routes.{row}.length", Message("A length"), 1, limits.LONGEST_ROUTE),
            }
            for row in _route_rows(values)
        ]
        players = []
        for row, name in names.items():
            no_home = Message("Choose a home planet for {name}.", name=isolated(name))
            players.append({"name": name, "home": planet_at(f"players.{row}.home", no_home)})
        return {"players": players, "colours": colours, "planets": planets, "routes": routes}

    def moved(self, was: Json, values: Values) -> Moved:
        def identity(row: int) -> int:
            return -1 - row if values.get(f"routes.{row}.added") else row

        rows, planets = _planet_rows(values), _planets_moved(was, values)
        position = {str(row): index for index, row in enumerate(rows)}
        now_at = dict(enumerate(planets))
        old_ends = [frozenset(now_at.get(route[end]) for end in "ab") for route in was.get("routes", ())]
        new_ends = {
            identity(row): frozenset(position.get(values.get(f"routes.{row}.{end}", "")) for end in "ab")
            for row in _route_rows(values)
        }
        return super().moved(was, values) | {"planets": planets, "routes": matched(old_ends, new_ends)}

    def identity(self, setup: Json, part: str, index: int) -> Hashable:
        if part != "routes":
            return super().identity(setup, part, index)
        return frozenset(self.identity(setup, "planets", setup["routes"][index][end]) for end in "ab")

    def from_setup(self, setup: Json) -> Values:
        sheet = {} if setup.get("planets") else self.blank() | {"options.score_sheet": "on"}
        values = {key: value for key, value in flatten(setup | {"map": None}).items() if ".hand." not in key}
        short = flatten({"options": SHORT_GAMES.get(len(setup["players"]), {})})
        if short.keys() <= values.keys() and (usual := short.items() & values.items()):
            values = {key: value for key, value in values.items() if (key, value) not in usual} | {"length": "short"}
        names = tuple(planet["name"] for planet in setup.get("planets", ()))
        ends = tuple((route["a"], route["b"]) for route in setup.get("routes", ()))
        if setup.get("map") and names == PLANET_NAMES and ends != AUTHORS_ROUTES:
            values["galaxy"] = "new"
        values |= _map_fields(setup)
        return _USUAL | values | {"colour_count": str(len(setup.get("colours", ())) or USUAL_COLOURS)} | sheet

    def rematch(self, values: Values) -> Values:
        """A board that the table entered is theirs to play again; a dealt one is dealt anew."""
        values = for_a_rematch(values)
        try:
            dealt = values.get("galaxy") == "new" or could_be_dealt(self._board(values, {}))
        except Refusal:
            dealt = False
        return _without_board(values) if dealt and not values.get("own_board") else values

    def context(self, values: Values) -> Json:
        try:
            colours = _colours(values)
        except Refusal:
            colours = list(COLOURS)
        rows = _planet_rows(values)
        planets = [
            (str(row), isolated(values[f"planets.{row}.name"]) or Message("Planet {name}", name=n))
            for n, row in enumerate(rows, 1)
        ]
        spare = [key for key in values if ".cargo." in key and key.split(".", 3)[-1] not in colours]
        named = {colour: colour_name(colour) for colour in colours}
        board = {"colours": named, "planets": planets, "route_rows": _route_rows(values), "spare_cargo": spare}
        return board | {"levels": list(LEVELS.items()), "has_computers": bool(levels(values))}
