"""The part of a setup that every game has."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from companion.core.messages import Message, Term, Text, joined
from companion.core.validation import Model, Name
from companion.core.words import isolated

# What a setup says, by topic.
Facts = dict[Text, Text]
ON, OFF, NONE = Message("on"), Message("off"), Message("none")
_PLAYERS = Term("players", "Players")


def fact_changed(topic: Text, was: Text, now: Text) -> Message:
    return Message("{topic}: {was} → {now}", topic=topic, was=was, now=now)


class Player(Model):
    name: Name

    @property
    def role(self) -> Text:
        """What the player plays as, in a game that has factions or the like. Statistics go by a `Term`'s id."""
        return ""

    @property
    def computer(self) -> Text:
        """Empty for a person. For a seat that the app plays, its difficulty. Statistics go by a `Term`'s id."""
        return ""


class Options(Model):
    score_sheet: bool = False
    # What the log calls each option. One that is not listed is called after its field.
    titles: ClassVar[Mapping[str, Text]] = {"score_sheet": Message("Score sheet")}

    def facts(self) -> Facts:
        """Each topic is a `Term` whose id is the option's field."""

        def shown(value: object) -> Text:
            return NONE if value is None else (ON if value else OFF) if isinstance(value, bool) else str(value)

        titles = {**Options.titles, **self.titles}
        return {
            Term(name, titles.get(name) or name.replace("_", " ").capitalize()): shown(value)
            for name, value in self.model_dump().items()
        }


class Setup(Model):
    players: Annotated[Sequence[Player], Field(min_length=1)]
    options: Options = Options()
    # The names of fields, at any depth, that no screen may show.
    secret_fields: ClassVar[frozenset[str]] = frozenset()

    @property
    def has_secrets(self) -> bool:
        """Whether players know things at this table that the others must not see."""
        return False

    def name(self, seat: int) -> str:
        """A player's name, fit to stand in a sentence. An entry can outlive its seat when the setup is corrected."""
        return isolated(self.players[seat].name) if seat < len(self.players) else f"Seat {seat + 1}"

    def head_start(self, seat: int) -> int:
        """The points that a seat begins with beyond the game's `opening_points`, or below them."""
        return 0

    def shape(self, seat: int) -> str:
        """The seat's shape: "hexagon", "square", "diamond" or "shield". Without one its mark is an initial."""
        return ""

    def tone(self, seat: int) -> str:
        """The name of the seat's colour in the style sheets."""
        return f"seat-{seat}"

    def _seated(self) -> list[Text]:
        return [
            Message("{name} ({role})", name=self.name(seat), role=isolated(player.role))
            if player.role
            else self.name(seat)
            for seat, player in enumerate(self.players)
        ]

    def facts(self) -> Facts:
        """The setup by topic, so that the log can say what a correction changed."""
        return {_PLAYERS: joined("commas", *self._seated()), **self.options.facts()}

    def changes_from(self, old: "Setup") -> list[Text]:
        before, after = old.facts(), self.facts()
        changed = [(was, now) for was, now in zip(old._seated(), self._seated(), strict=False) if was != now]
        if len(changed) == 1 and len(old.players) == len(self.players):
            before[_PLAYERS], after[_PLAYERS] = changed[0]
        return [
            fact_changed(topic, before.get(topic, NONE), after.get(topic, NONE))
            for topic in before | after
            if before.get(topic) != after.get(topic)
        ]
