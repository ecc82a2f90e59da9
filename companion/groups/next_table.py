"""The setup that a group's next table starts from."""

from contextlib import suppress

from companion.core.contest import Contest
from companion.core.game import AnyGame
from companion.core.messages import in_english
from companion.core.names import name_key
from companion.core.refusal import Refusal
from companion.core.setup_form import Values
from companion.groups.service import Group, Groups
from companion.tables.errors import NoSuchTable


def setup_fields_for(groups: Groups, group: Group, title: str) -> tuple[AnyGame, Values]:
    """The game that scores this title, and its setup's fields as the group last had them, without the players."""
    games, ledger, wanted = groups.tables.games.values(), groups.ledger(group), name_key(title)
    fitting = [game for game in games if name_key(in_english(game.title)) == wanted]
    if not (fitting := fitting or [game for game in games if game.setup_form.scores_any]):
        raise Refusal("This server has no score pad for other games.", code="unknown-game")
    game, form = fitting[0], fitting[0].setup_form
    for play in reversed(ledger.shown):
        if play.game == wanted and play.table and play.table.game == game.id:
            with suppress(NoSuchTable):
                kept = form.rematch(form.from_setup(groups.tables.open_as_stored(play.table.key).history.setup))
                dropped = ("players.", "options.score_sheet")
                return game, {field: value for field, value in kept.items() if not field.startswith(dropped)}
    if not (last := ledger.games.get(wanted)):
        return game, form.for_any(Contest(title=title))
    contest = Contest(
        title=last.title,
        wins="lowest" if last.lowest_wins else "highest",
        has_points=any(seat.score is not None for seat in last.seats),
        teams=[seat.team for seat in last.seats],
        together=last.together,
    )
    return game, form.for_any(contest)
