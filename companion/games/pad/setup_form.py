"""The setup page's fields."""

import re
from random import Random

from companion.core.kit import Contest, Json, Message, Moved, Refusal, SetupForm, Values, flatten, isolated, matched
from companion.core.messages import in_english
from companion.core.validation import MAX_NAME
from companion.games.pad.setup import MOST_CATEGORIES, MOST_PLAYERS, SCORINGS

# Stored as they are, like names that the players typed.
_TEAMS = [f"Team {letter}" for letter in "ABCDEF"]


def _categories(values: Values) -> list[str]:
    """One to a line; or, on a single line, between commas."""
    text = values.get("categories", "") if values.get("scoring") == "categories" else ""
    return [name.strip() for name in re.split("[\r\n]" if "\n" in text else ",", text) if name.strip()]


class PadSetupForm(SetupForm):
    fewest_players = 1
    most_players = MOST_PLAYERS
    scores_any = True

    def blank(self) -> Values:
        return {"scoring": "rounds", "wins": "highest", "sides": "alone"}

    def for_any(self, contest: Contest) -> Values:
        return {
            "title": in_english(contest.title),
            "scoring": "rounds" if contest.has_points else "winner",
            "wins": contest.wins,
            "sides": "together" if contest.together else "teams" if any(contest.teams) else "alone",
        }

    def to_setup(self, values: Values, rng: Random) -> Json:
        values = self.blank() | values
        if not (title := values.get("title", "").strip()):
            raise Refusal(Message("Name the game."), field="title", code="blank-name")
        players = [{"name": name} | self._team(values, row, name) for row, name in self.names(values).items()]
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
        return setup | ({"together": True} if values["sides"] == "together" else {})

    @staticmethod
    def _team(values: Values, row: int, name: str) -> Json:
        if values["sides"] != "teams":
            return {}
        if not (team := values.get(field := f"players.{row}.team")):
            raise Refusal(Message("Choose a team for {name}.", name=isolated(name)), field=field, code="missing-field")
        return {"team": team}

    def from_setup(self, setup: Json) -> Values:
        values = self.blank() | flatten(setup)
        teams = any(field.endswith(".team") for field in values)
        values["sides"] = "together" if setup.get("together") else "teams" if teams else "alone"
        return values | {"categories": "".join(f"{name}\n" for name in setup.get("categories", ()))}

    def moved(self, was: Json, values: Values) -> Moved:
        """A player is known by their name, whichever team they are in."""
        names = {field: text for field, text in values.items() if not field.endswith(".team")}
        categories = matched(was.get("categories", ()), dict(enumerate(_categories(values))))
        return super().moved(was, names) | {"categories": categories}

    def rematch(self, values: Values) -> Values:
        return values

    def context(self, values: Values) -> Json:
        own = (team for field, team in values.items() if field.endswith(".team") and team)
        return {"scorings": SCORINGS, "teams": [(team, team) for team in dict.fromkeys([*_TEAMS, *own])]}
