"""The pad's screen, and its keypad."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from companion.core.kit import (
    Ask,
    Choice,
    Counted,
    Field,
    Form,
    Group,
    Json,
    Link,
    Message,
    Region,
    Screen,
    Sheet,
    Text,
    Viewer,
    capital,
    entry,
    isolated,
    joined,
    link,
)
from companion.core.scores import round_name
from companion.games.pad import ending
from companion.games.pad.entries import shown
from companion.games.pad.rules import Pad
from companion.games.pad.setup import MOST_ROUNDS

# Rows are drawn and sent in blocks, so that a tap on a long pad costs no more than on a short one.
_ROWS_A_BLOCK = 5
# The widths that the style sheet has for a column, in characters.
_WIDTHS = (4, 6, 9, 16)
# The characters that fit across a narrow phone beside the rows' labels.
_ROOM = {"rounds": 24, "categories": 20}


class Line(NamedTuple):
    """A round or a category of the pad, with a score for each side."""

    row: int
    # Empty for a round.
    category: str
    scores: tuple[float | None, ...]
    to: Link


class Board(NamedTuple):
    # The names of the regions that hold the rows.
    blocks: Sequence[str]
    sides: Sequence[list[int]]
    # Each side's points that stand in no row; nothing if there are none.
    by_hand: Sequence[float | None]
    totals: Sequence[float]
    width: int


def _lines(state: Pad) -> list[Line]:
    blank = (None,) * len(state.setup.sides)
    if names := state.setup.categories:
        return [
            Line(row, isolated(name), state.rows.get(row, blank), link("scores", category=row))
            for row, name in enumerate(names)
        ]
    lines = [Line(row, "", state.rows.get(row, blank), link("scores", round=row)) for row in range(1, state.round + 1)]
    if state.round < MOST_ROUNDS:
        # Where it can, the blank row names no round, so that a phone that is offline can fill it again and again.
        named = state.round + 1 if state.round and state.lacking(state.round) else None
        lines.append(Line(state.round + 1, "", blank, link("scores", round=named)))
    return lines


def _width(figures: Iterable[float | None]) -> int:
    longest = max(map(len, map(shown, set(figures))))
    return next((width for width in _WIDTHS if longest <= width), _WIDTHS[-1])


def _writing(state: Pad, lines: list[Line]) -> Choice:
    """What is most likely to be written next."""
    if not state.setup.categories:
        return Choice(Message("Add scores"), link("scores"), icon="edit", primary=True)
    blank = (line for line in lines if line.scores.count(None) == len(line.scores))
    started = (line for line in lines if None in line.scores)
    line = next(blank, None) or next(started, None)
    return Choice(Message("Add scores"), line and line.to, icon="edit", primary=bool(line))


def _drawing(state: Pad) -> list[Choice]:
    players = len(state.seats)
    return [Choice(Message("Who starts?"), entry("first"), icon="die", roll={"player": players})] if players > 1 else []


def _dock(state: Pad) -> list[Choice]:
    """What every pad has beside its own buttons. Once the game has begun, the draw is in the menu."""
    if state.timed and not state.paused:
        clock = Choice(Message("Pause"), entry("pause"), icon="pause")
    else:
        clock = Choice(Message("Go on") if state.timed else Message("Start clock"), entry("start-clock"), icon="clock")
    return [clock] if state.begun else [*_drawing(state), clock]


def _subline(state: Pad) -> Text:
    setup = state.setup
    if setup.together:
        how = Message("all together")
    else:
        how = Message("lowest wins") if setup.wins == "lowest" else Message("highest wins")
    now = round_name(state.round) if state.round else None
    if (last := setup.last_round) and state.round <= last:
        now = Message("Round {number} of {last}", number=max(1, state.round), last=last)
    target = Message("to {target}", target=setup.target) if setup.target else None
    return capital(joined("dots", now, target, how))


def _without_points(state: Pad) -> Screen:
    setup = state.setup
    asked = Message("Tap the players as they finished") if setup.by_places else Message("Who won?")
    if len(setup.sides) == 1:
        dock, board = _dock(state), Region("verdict", ending.won_or_lost(state))
    else:
        dock, board = [*_dock(state), ending.end_choice(state)], Region("finishers", ending.finishers(state))
    return Screen(isolated(setup.title), asked, dock=dock, board=board, layout="no-points", partial=state.seats)


def _with_points(state: Pad) -> Screen:
    setup, lines, offer = state.setup, _lines(state), ending.result_offer(state)
    sides = setup.sides
    blocks = {
        f"rows-{n}": Region("rows", (sides, list(some)))
        for n, some in groupby(lines, lambda line: line.row // _ROWS_A_BLOCK)
    }
    by_hand = [state.by_hand.get(side) or None for side in sides]
    totals = [state.points[side] for side in sides]
    width = _width(chain(by_hand, totals, *state.rows.values()))
    end, write = ending.end_choice(state), _writing(state, lines)
    write.primary &= not offer
    if blank := sum(line.scores.count(None) % len(sides) for line in lines):
        end.detail = Counted("{count} score blank", "{count} scores blank", count=blank)
    board = Board(list(blocks), list(map(setup.side, sides)), by_hand if any(by_hand) else (), totals, width)
    # The players' tabs are the heads of the columns, if each has one and all fit.
    fit = len(sides) * width <= _ROOM[setup.scoring] and _width(totals) == _WIDTHS[0]
    under_tabs = fit and len(sides) == len(state.seats)
    return Screen(
        isolated(setup.title),
        _subline(state),
        prompts=offer,
        dock=[end, *_dock(state), write],
        board=Region("sheet", board),
        regions=blocks,
        badges={seat: isolated(player.plays_as) for seat, player in enumerate(setup.players) if player.plays_as},
        layout=f"{setup.scoring}-under-tabs" if under_tabs else setup.scoring,
    )


def screen(state: Pad, viewer: Viewer) -> Screen:
    found = _with_points(state) if state.setup.has_points else _without_points(state)
    found.fills, found.tools = True, Region("tools")
    if state.first_player is not None and not state.begun:
        found.to_move = [state.first_player]
    return found


def scores_sheet(state: Pad, ask: Ask) -> Sheet:
    setup = state.setup
    title: Text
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
    fields = [
        Field(
            ("scores", str(side)),
            setup.side_name(side),
            state.cell(row, side),
            "text",
            icon="seat",
            tone=setup.tone(side),
        )
        for side in setup.sides
    ]
    save = [Choice(Message("Save"), primary=True)]
    form = Form(entry("scores") | where, {"": fields}, save, changed_only=bool(where), template="keypad")
    # The result has no sheet to write on, so the keypad is no card there and shows the whole row.
    return Sheet(title, form=form, shape="" if state.finished else "card", for_all=True)


def unscored_sheet(state: Pad, ask: Ask) -> Sheet:
    names = list(map(state.setup.side_name, state.unscored))
    write = _writing(state, _lines(state))
    choices = [
        Choice(Message("Write the scores"), write.to, icon="edit", primary=True),
        Choice(Message("End with 0"), entry("finish"), icon="flag"),
    ]
    note = Message("No score is written for {names}. That counts as 0, which would win.", names=names) if names else ""
    return Sheet(Message("End the game?"), [Group("", choices)], note)


def more_sheet(state: Pad, ask: Ask) -> Sheet:
    return Sheet(Message("More"), [Group("", _drawing(state) if state.begun else [])])
