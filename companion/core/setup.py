"""The part of a setup that every game has."""

from collections.abc import Sequence

from companion.core.validation import Model, Name


class Player(Model):
    name: Name

    @property
    def role(self) -> str:
        """What the player plays as, in a game that has factions or the like."""
        return ""


class Options(Model):
    score_sheet: bool = False


class Setup(Model):
    players: Sequence[Player]
    options: Options = Options()

    def name(self, seat: int) -> str:
        # An entry can outlive its seat when the setup is corrected.
        return self.players[seat].name if seat < len(self.players) else f"Seat {seat + 1}"

    def tone(self, seat: int) -> str:
        """The name of the seat's colour in the style sheets."""
        return f"seat-{seat}"
