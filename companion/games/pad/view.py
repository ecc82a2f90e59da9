"""The pad's screen and sheets."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from companion.core.kit import (
    Ask,
    Choice,
    Counted,
    Field,
    Form,
    Group,
    Json,
    Message,
    Region,
    Screen,
    Sheet,
    Text,
    Viewer,
    entry,
    isolated,
    joined,
    link,
)
from companion.core.messages import capital
from companion.core.scores import round_name
from companion.games.pad.entries import MOST_ROUNDS
from companion.games.pad.rules import Pad, winners

# Rows are drawn and sent in blocks, so that a tap on a long pad costs no more than on a short one.
_ROWS_A_BLOCK = 5


class Line(NamedTuple):
    """A round or a category of the pad, with a score for each side."""

    row: int
    # Empty for a round.
    category: str
    scores: tuple[float | None, ...]

    @property
    def opened(self) -> Choice:
        if self.category:
            return Choice(self.category, link("scores", category=self.row), icon="edit")
        return Choice(round_name(self.row), link("scores", round=self.row))


class Board(NamedTuple):
    # The names of the regions that hold the rows.
    blocks: Sequence[str] = ()
    sides: Sequence[list[int]] = ()
    # Each side's points that stand in no row; nothing if there are none.
    by_hand: Sequence[float | None] = ()
    # For a game without points.
    verdicts: Sequence[Choice] = ()


def _lines(state: Pad) -> list[Line]:
    blank = (None,) * len(state.setup.sides)
    if names := state.setup.categories:
        return [Line(row, isolated(name), state.rows.get(row, blank)) for row, name in enumerate(names)]
    return [Line(row, "", state.rows.get(row, blank)) for row in range(state.round, 0, -1)]


def _verdicts(state: Pad) -> list[Choice]:
    sides = state.setup.sides
    if len(sides) == 1:
        ending, several = [] if state.finished else [entry("finish")], len(state.seats) > 1
        won, lost = (Message("We won"), Message("We lost")) if several else (Message("I won"), Message("I lost"))
        return [
            Choice(won, [entry("winner", 0), *ending], icon="trophy"),
            Choice(lost, [entry("winner", 0, won=False), *ending], icon="close"),
        ]
    tied = [side for side in sides if state.leads([side])] if state.setup.scoring != "winner" else []
    return [
        Choice(state.setup.side_name(side), entry("winner", side, won=False), Message("Won"), "trophy", primary=True)
        if side in winners(state)
        else Choice(state.setup.side_name(side), entry("winner", side, tie_break=side in tied or None))
        for side in sides
    ]


def _writing(state: Pad, lines: list[Line]) -> Choice:
    """What is most likely to be written next."""
    if not state.setup.categories:
        return Choice(Message("Add scores"), link("scores"), icon="edit")
    blank = (line for line in lines if line.scores.count(None) == len(line.scores))
    started = (line for line in lines if None in line.scores)
    line = next(blank, None) or next(started, None)
    return line.opened if line else Choice(Message("All filled in"), icon="check")


def _subline(state: Pad) -> Text:
    if state.setup.together:
        how = Message("all together")
    else:
        how = Message("lowest wins") if state.setup.wins == "lowest" else Message("highest wins")
    return joined("dots", round_name(state.round), how) if state.round else capital(how)


def screen(state: Pad, viewer: Viewer) -> Screen:
    setup, title = state.setup, isolated(state.setup.title)
    decided_by_players = len(setup.sides) == 1
    end = Choice(Message("End the game"), link("winner") if decided_by_players else entry("finish"), icon="flag")
    if state.unscored:
        end.to = link("unscored")
    if setup.scoring == "winner":
        dock = [end if decided_by_players or state.winners else Choice(Message("Nobody won"), end.to, icon="flag")]
        return Screen(title, Message("Who won?"), dock=dock, board=Board(verdicts=_verdicts(state)))
    lines = _lines(state)
    sides = setup.sides
    blocks = {
        f"rows-{n}": Region("rows", list(some)) for n, some in groupby(lines, lambda line: line.row // _ROWS_A_BLOCK)
    }
    by_hand = [state.by_hand.get(side) or None for side in sides]
    if blank := sum(line.scores.count(None) % len(sides) for line in lines):
        end.detail = Counted("{count} score blank", "{count} scores blank", count=blank)
    if not (decided_by_players or state.cells or state.winners or any(state.points)):
        end = Choice(end.label, icon="flag")
    return Screen(
        title,
        _subline(state),
        dock=[end, Choice(Message("±Points"), link("points"), icon="star"), _writing(state, lines)],
        board=Board(list(blocks), list(map(setup.side, sides)), by_hand if any(by_hand) else ()),
        regions=blocks,
    )


def scores_sheet(state: Pad, ask: Ask) -> Sheet:
    setup = state.setup
    title: Text
    note: Text = ""
    where: Json = {}
    if setup.categories:
        where["category"] = row = int(ask.maybe("category", list(map(str, range(len(setup.categories))))) or 0)
        title = isolated(setup.categories[row])
    elif number := ask.maybe("round", list(map(str, range(1, MOST_ROUNDS + 1)))):
        where["round"] = row = int(number)
        title = round_name(row)
    else:
        # The entry names no round, so that a phone that is offline can queue several rounds.
        title, row = Message("Add scores"), 0
        lacking = [side for side in setup.sides if state.round and not state.cell(state.round, side)]
        if lacking:
            names = map(setup.side_name, lacking)
            note = Message("Round {number} still lacks {names}.", number=state.round, names=names)
        elif state.round:
            note = Message("Round {number} is complete, so these open the next.", number=state.round)
    fields = [
        Field(("scores", str(side)), setup.side_name(side), state.cell(row, side), "text") for side in setup.sides
    ]
    save = [Choice(Message("Save"), primary=True)]
    form = Form(entry("scores") | where, {"": fields}, save, changed_only=bool(where), template="keypad")
    return Sheet(title, note=note, form=form)


def winner_sheet(state: Pad, ask: Ask) -> Sheet:
    by_totals = len(state.setup.sides) > 1 and state.setup.scoring != "winner"
    note = Message("For a tie-break. While nobody is marked, the totals decide.") if by_totals else ""
    return Sheet(Message("Who won?"), [Group("", _verdicts(state))], note)


def unscored_sheet(state: Pad, ask: Ask) -> Sheet:
    names = list(map(state.setup.side_name, state.unscored))
    write = _writing(state, _lines(state))
    choices = [
        Choice(Message("Write the scores"), write.to, icon="edit", primary=True),
        Choice(Message("End with 0"), entry("finish"), icon="flag"),
    ]
    note = Message("No score is written for {names}. That counts as 0, which would win.", names=names) if names else ""
    return Sheet(Message("End the game?"), [Group("", choices)], note)
