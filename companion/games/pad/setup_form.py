"""The setup page's fields."""

import re
from collections.abc import Iterable
from random import Random

from companion.core.contest import team_name
from companion.core.kit import (
    Contest,
    Json,
    Message,
    Moved,
    Refusal,
    SetupForm,
    Values,
    flatten,
    isolated,
    matched,
    number,
)
from companion.core.messages import in_english
from companion.core.names import name_key
from companion.core.validation import MAX_NAME, MAX_TITLE
from companion.games.pad.setup import (
    HIGHEST_TARGET,
    MOST_CATEGORIES,
    MOST_EXPANSIONS,
    MOST_PLAYERS,
    MOST_ROUNDS,
    SCORINGS,
    TEAMS,
)

# An expansion's box is named after it, so that two phones that tick different ones do not share a field.
_WITH = "with:"


def _categories(values: Values) -> list[str]:
    """One to a line; or, on a single line, between commas."""
    text = values.get("categories", "") if values.get("scoring") == "categories" else ""
    return [name.strip() for name in re.split("[\r\n]" if "\n" in text else ",", text) if name.strip()]


def _ticked(values: Values) -> list[str]:
    return [field.removeprefix(_WITH) for field, on in values.items() if on and field.startswith(_WITH)]


def _ticking(expansions: Iterable[str]) -> Values:
    return {_WITH + name: "on" for name in expansions}


def _expansions(values: Values) -> list[str]:
    """Those that are ticked, and those that are typed, one to a line."""
    names: dict[str, str] = {}
    for name in filter(None, map(str.strip, [*_ticked(values), *values.get("expansions", "").splitlines()])):
        names.setdefault(name_key(name), name)
    if len(names) > MOST_EXPANSIONS or any(len(name) > MAX_TITLE for name in names.values()):
        raise Refusal(
            Message(
                "Name up to {most} expansions, one to a line, in up to {length} characters each.",
                most=MOST_EXPANSIONS,
                length=MAX_TITLE,
            ),
            field="expansions",
            code="expansions",
        )
    return list(names.values())


def _ending(values: Values) -> Json:
    if values["scoring"] != "rounds":
        return {}
    return {
        "last_round": number(values, "last_round", Message("The last round"), 1, MOST_ROUNDS, default=0),
        "target": number(values, "target", Message("The target score"), 1, HIGHEST_TARGET, default=0),
    }


def _role(values: Values, row: int) -> Json:
    role = values.get(f"players.{row}.plays_as", "").strip()
    return {"plays_as": role} if role and values.get("roles") else {}


class PadSetupForm(SetupForm):
    fewest_players = 1
    most_players = MOST_PLAYERS
    scores_any = True

    def blank(self) -> Values:
        return {"scoring": "rounds", "wins": "highest", "sides": "alone"}

    def for_any(self, contest: Contest) -> Values:
        return _ticking(map(in_english, contest.expansions)) | {
            "title": in_english(contest.title),
            "scoring": "rounds" if contest.has_points else "places" if contest.ranks else "winner",
            "roles": "on" if any(contest.roles) else "",
            "wins": contest.wins,
            "sides": "together" if contest.together else "teams" if any(contest.teams) else "alone",
        }

    def to_setup(self, values: Values, rng: Random) -> Json:
        values = self.blank() | values
        if not (title := values.get("title", "").strip()):
            raise Refusal(Message("Name the game."), field="title", code="blank-name")
        players = [
            {"name": name} | self._team(values, row, name) | _role(values, row)
            for row, name in self.names(values).items()
        ]
        setup: Json = {"title": title, "players": players, "wins": values["wins"], "scoring": values["scoring"]}
        if values["scoring"] == "categories":
            names = setup["categories"] = _categories(values)
            if not 0 < len(names) <= MOST_CATEGORIES or max(map(len, names)) > MAX_NAME:
                raise Refusal(
                    Message(
                        "Name 1 to {most} categories, one to a line, in up to {length} characters each.",
                        most=MOST_CATEGORIES,
                        length=MAX_NAME,
                    ),
                    field="categories",
                    code="categories",
                )
        optional = {"together": values["sides"] == "together", "expansions": _expansions(values), **_ending(values)}
        return setup | {name: value for name, value in optional.items() if value}

    @staticmethod
    def _team(values: Values, row: int, name: str) -> Json:
        if values["sides"] != "teams":
            return {}
        if not (team := values.get(field := f"players.{row}.team")):
            raise Refusal(Message("Choose a team for {name}.", name=isolated(name)), field=field, code="missing-field")
        return {"team": team}

    def from_setup(self, setup: Json) -> Values:
        values = self.blank() | flatten(setup | {"expansions": None}) | _ticking(setup.get("expansions") or ())
        if any(field.endswith(".plays_as") for field in values):
            values["roles"] = "on"
        teams = any(field.endswith(".team") for field in values)
        values["sides"] = "together" if setup.get("together") else "teams" if teams else "alone"
        return values | {"categories": "".join(f"{name}\n" for name in setup.get("categories", ()))}

    def moved(self, was: Json, values: Values) -> Moved:
        """A player is known by their name, whatever their team and their role."""
        names = {field: text for field, text in values.items() if field.endswith(".name")}
        categories = matched(was.get("categories", ()), dict(enumerate(_categories(values))))
        return super().moved(was, names) | {"categories": categories}

    def rematch(self, values: Values) -> Values:
        """Roles change from game to game, so those of the last are only suggested."""
        roles = {field: role for field, role in values.items() if field.endswith(".plays_as")}
        kept = {field: text for field, text in values.items() if field not in roles}
        return kept | {"earlier_roles": "\n".join(roles.values())}

    def context(self, values: Values) -> Json:
        own = (team for field, team in values.items() if field.endswith(".team") and team)
        teams = [(team, team_name(team)) for team in dict.fromkeys([*TEAMS, *own])]
        return {"scorings": SCORINGS, "teams": teams, "ticked": _ticked(values)}
