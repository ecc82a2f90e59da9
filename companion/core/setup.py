"""The part of a setup that every game has."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from companion.core.validation import Model, Name
from companion.core.words import isolated


class Player(Model):
    name: Name

    @property
    def role(self) -> str:
        """What the player plays as, in a game that has factions or the like."""
        return ""


class Options(Model):
    score_sheet: bool = False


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

    def tone(self, seat: int) -> str:
        """The name of the seat's colour in the style sheets."""
        return f"seat-{seat}"

    def facts(self) -> dict[str, str]:
        """The setup in words, by topic, so that the log can say what a correction changed."""
        seated = (
            f"{self.name(n)} ({isolated(p.role)})" if p.role else self.name(n) for n, p in enumerate(self.players)
        )
        players = {"Players": ", ".join(seated)}
        shown = {"True": "on", "False": "off", "None": "none"}
        options = self.options.model_dump().items()
        return players | {name.replace("_", " ").capitalize(): shown.get(str(on), str(on)) for name, on in options}

    def changes_from(self, old: "Setup") -> list[str]:
        before, after = old.facts(), self.facts()
        return [
            f"{topic}: {before.get(topic, 'none')} → {after.get(topic, 'none')}"
            for topic in before | after
            if before.get(topic) != after.get(topic)
        ]
