"""Between the fields of a setup page and a setup."""

import json
import re
from collections.abc import Hashable, Mapping
from random import Random

from companion.core.contest import Contest
from companion.core.correction import SEATS, Moved, matched
from companion.core.messages import Counted, Message, Text
from companion.core.names import name_key
from companion.core.refusal import Json, Refusal
from companion.core.validation import MAX_NAME
from companion.core.words import quoted

Values = dict[str, str]


class SetupForm:
    """Asks for names only. A game with more to ask extends it, and has a `setup.html`.

    Fields are named by their path in the setup (`players.0.name`), so that a refusal finds its field.
    """

    fewest_players = 2
    most_players = 4
    # Set for a game that can score any other. A group then starts it with `for_any`.
    scores_any = False

    def blank(self) -> Values:
        return {}

    def for_any(self, contest: Contest) -> Values:
        """The fields for a game that the app does not know."""
        return self.blank()

    def for_one(self) -> Values:
        """The fields with which Play alone opens the page. Empty for a game that has no such way."""
        return {}

    def opened(self, values: Values, rng: Random) -> Values:
        """The fields of a new table's page as it opens. A game that draws by default does so here."""
        return values

    def act(self, values: Values, action: str, rng: Random) -> Values:
        """The fields after a button that does not start the game, such as a draw."""
        return values

    def to_setup(self, values: Values, rng: Random) -> Json:
        players = [{"name": name} for name in self.names(values).values()]
        return {"players": players, "options": flags(values, "score_sheet")}

    def corrected(self, was: Json, values: Values, rng: Random) -> Json:
        """The setup that takes the place of `was`. A game carries over here what its page must not show."""
        return self.to_setup(values, rng)

    def with_role(self, was: Json, seat: int, role: str, rng: Random) -> Json:
        """The setup after a player has chosen a faction or the like on their own phone."""
        raise Refusal(Message("This game has nothing to choose."), code="nothing-to-choose")

    def from_setup(self, setup: Json) -> Values:
        return flatten(setup)

    def moved(self, was: Json, values: Values) -> Moved:
        """For a correction of the setup `was`: the new index of each of its players, routes and the like."""
        names = self.names(values)

        def sides(fields: Values) -> Values:
            wanted = tuple(f"players.{row}." for row in names)
            return {
                key: text
                for key, text in fields.items()
                if key.startswith(wanted) and text and not key.endswith(".name")
            }

        # If factions or homes stay in their rows while names swap, only the names were wrong, so no seat moves.
        if list(names) == list(range(len(was["players"]))) and sides(values) and sides(values) == sides(flatten(was)):
            return {SEATS: list(names)}
        return {SEATS: matched([player["name"].strip() for player in was["players"]], names)}

    def identity(self, setup: Json, part: str, index: int) -> Hashable:
        """A key for a player, route or the like, so that one who is removed and put back gets their entries again."""
        item = setup[part][index]
        name = item.get("name", item) if isinstance(item, dict) else item
        return name_key(name) if isinstance(name, str) else json.dumps(name, sort_keys=True)

    def rematch(self, values: Values) -> Values:
        """The fields that carry over to the same group's next game."""
        return {key: value for key, value in values.items() if key.endswith(".name") or key.startswith("options.")}

    def context(self, values: Values) -> Json:
        """What the game's `setup.html` needs beside the values."""
        return {}

    def names(self, values: Values) -> dict[int, str]:
        """The names that were filled in, by row."""
        names: dict[int, str] = {}
        for row in range(self.most_players):
            field = f"players.{row}.name"
            if not (name := values.get(field, "").strip()):
                continue
            if len(name) > MAX_NAME:
                raise Refusal(
                    Message("A name can be {most} characters long at most.", most=MAX_NAME),
                    field=field,
                    code="name-too-long",
                )
            if name_key(name) in map(name_key, names.values()):
                raise Refusal(
                    Message("Two players are called {name}. Add an initial to one.", name=quoted(name)),
                    field=field,
                    code="same-name",
                )
            names[row] = name
        if len(names) < self.fewest_players:
            row = next(row for row in range(self.most_players) if row not in names)
            raise Refusal(
                Counted("Name at least {count} player.", "Name at least {count} players.", count=self.fewest_players),
                field=f"players.{row}.name",
                code="too-few-players",
            )
        return names


def flatten(value: object, path: str = "") -> Values:
    """JSON as form fields. False and null are absent, as an unticked box is."""
    if isinstance(value, dict | list):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        prefix = f"{path}." if path else ""
        return {key: text for name, part in parts for key, text in flatten(part, f"{prefix}{name}").items()}
    if value is None or value is False:
        return {}
    return {path: "on" if value is True else str(value)}


def flags(values: Mapping[str, str], *options: str) -> Json:
    return {option: True for option in options if values.get(f"options.{option}")}


def number(values: Mapping[str, str], field: str, what: Text, low: int, high: int, default: int | None = None) -> int:
    text = values.get(field, "").strip()
    if not text and default is not None:
        return default
    if not (text.isdecimal() and len(text) < 10 and low <= int(text) <= high):
        raise Refusal(
            Message("{what} must be a whole number from {low} to {high}.", what=what, low=low, high=high),
            field=field,
            code="wrong-value",
        )
    return int(text)


def _rows(values: Values) -> set[str]:
    return {found[0] for key in values if (found := re.match(r"\w+\.\d+\.", key))}


def merged(base: Values, mine: Values, theirs: Values) -> Values | None:
    """Joins two phones' edits of one form, where mine win. None if theirs added or removed a row."""
    if _rows(base) != _rows(theirs):
        return None
    changed = {key for key in base | mine if base.get(key, "") != mine.get(key, "")}
    kept = {key: value for key, value in theirs.items() if key not in changed}
    return kept | {key: value for key, value in mine.items() if key in changed}
