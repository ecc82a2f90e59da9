"""A score pad for any game."""

from companion.core.kit import Game, Message, Topic
from companion.games.pad import ending, rules, view
from companion.games.pad.setup import PadSetup
from companion.games.pad.setup_form import PadSetupForm

_REFERENCE = (
    Topic(
        Message("Scores"),
        (
            Message("A score can be negative, have up to three decimals, or be a sum such as 3+6−2."),
            Message(
                "Scores go into the latest round. If one of those players has a score there already, they open the "
                "next round. So one phone can write for everyone, or each for itself. Tap a cell to change it."
            ),
        ),
    ),
    Topic(
        Message("Winning"),
        (
            Message("The highest or the lowest total wins, and ties share the place. To break a tie, say who won."),
            Message("A team has one score. In a co-operative or solo game, say at the end whether you won."),
            Message("For places without scores, tap the players as they finished. Those left over share the last."),
            Message("After the last round, or once a total reaches the target, the pad offers the result."),
        ),
    ),
    Topic(
        Message("The clock"),
        (
            Message(
                "Start the clock, or draw who starts, and the result says how long the game took. A game of several "
                "rounds is timed anyway, from its first scores. After a pause, any score starts the clock again."
            ),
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
    sheets={
        "scores": view.scores_sheet,
        "winner": ending.winner_sheet,
        "unscored": view.unscored_sheet,
        "more": view.more_sheet,
    },
    reference=lambda: _REFERENCE,
)
