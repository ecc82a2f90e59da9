"""A score pad for any game."""

from companion.core.kit import Game, Message, Topic
from companion.games.pad import rules, view
from companion.games.pad.setup import PadSetup
from companion.games.pad.setup_form import PadSetupForm

_REFERENCE = (
    Topic(
        Message("Scores"),
        (
            Message("A score can be negative, have up to three decimals, or be a sum such as 3+6−2."),
            Message(
                "Scores go into the latest round. If one of those players has a score there already, they open the "
                "next round. So one phone can write for everyone, or each for itself. Tap a row to change it."
            ),
        ),
    ),
    Topic(
        Message("Winning"),
        (
            Message("The highest or the lowest total wins, and ties share the place. To break a tie, say who won."),
            Message("A team has one score. In a co-operative or solo game, say at the end whether you won."),
        ),
    ),
)

PAD = Game(
    id="pad",
    title=Message("Score pad"),
    blurb=Message("For any other game: by rounds or categories, in teams or together, or just who won."),
    setup_model=PadSetup,
    setup_form=PadSetupForm(),
    new_state=rules.Pad,
    rules=rules.RULES,
    contest=rules.contest,
    screen=view.screen,
    logs_by_seat=False,
    sheets={"scores": view.scores_sheet, "winner": view.winner_sheet, "unscored": view.unscored_sheet},
    reference=lambda: _REFERENCE,
)
