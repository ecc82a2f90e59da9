"""What a game gives the app: one plain object."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from companion.core.contest import Contest
from companion.core.entry import BaseTally, BeginCount, Entry, Finish, Points, SeatEntry
from companion.core.luck import Luck
from companion.core.messages import Message, Term, Text
from companion.core.offers import ComputerMove, Offer
from companion.core.prices import ResourceLine
from companion.core.refusal import Json, Refusal
from companion.core.screen import Ask, Field, Prompt, Region, Screen, Sheet, Topic, Viewer
from companion.core.setup import Setup
from companion.core.setup_form import SetupForm
from companion.core.state import Answerable, Outcome, ScoreLine, State
from companion.core.validation import validate
from companion.core.words import quoted

# `State[Any]` is the state of any game. Only the game itself knows its setup's type.
S = TypeVar("S", bound=State[Any])

BY_HAND = Term("by-hand", "By hand")
# The longest setup or entry, in characters of JSON.
MAX_PART = 64_000
_SHORT = 400
# Sorted, since rules go through an entry's figures in order, and the order that they were sent in must not matter.
_canonical = json.JSONEncoder(sort_keys=True).encode

# A rule makes every check before its first change, so that a refusal leaves the state as it was.
Rule = Callable[[S, Any, Outcome], object]
Demo = Callable[["Game[Any]", Random], tuple[Json, list[Json]]]


class Feat(NamedTuple):
    """Something beside the score that a group's statistics count, and of which more is better."""

    # The titles of its record and of its averages: "Most deliveries", "Deliveries a game".
    record: Text
    average: Text
    icon: str
    # Given a finished game's state and a seat. None where the table did not count it.
    of: Callable[[Any, int], int | None]


class Part(NamedTuple):
    """Of a calculator's sum."""

    name: Text
    value: int
    icon: str


@dataclass(frozen=True, slots=True)
class Calculator:
    """A sum that a game offers on the home page, with no table."""

    title: Text
    # Each is answered on the grid, with a whole number from 0 to its `high`.
    questions: Sequence[Field]
    # Given the answers by path: the parts, which add up to the result.
    parts: Callable[[Mapping[str, int]], Sequence[Part]]


def no_such_seat(seat: int, seats: range) -> Refusal:
    message = Message("There is no seat {seat}: the seats run from 0 to {last}.", seat=seat, last=seats[-1])
    return Refusal(message, code="unknown-seat")


def _points(state: State[Any], entry: Points, out: Outcome) -> None:
    out.score(entry.seat, entry.vp, BY_HAND, "")


def _begin_count(state: State[Any], entry: BeginCount, out: Outcome) -> None:
    out.redundant = state.counting
    state.counting = True


def _finish(state: State[Any], entry: Finish, out: Outcome) -> None:
    state.finished = True


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Generic[S]):
    id: str
    title: Text
    blurb: Text
    setup_model: type[Setup]
    new_state: Callable[[Any], S]
    rules: Mapping[type[Entry], Rule[S]]
    screen: Callable[[S, Viewer], Screen]
    # By name. The app links to "figures" (corrections), "count" and "count-all" (the final count).
    # The groups of "more" are shown in the menu.
    sheets: Mapping[str, Callable[[S, Ask], Sheet]] = field(default_factory=dict)
    # The names of those that this table's setup leaves nothing to offer. No entry is changed on one.
    idle_sheets: Callable[[S], Collection[str]] = lambda state: ()
    # The moves that a seat can make now, from the state as that seat sees it. Corrections are no moves.
    offers: Callable[[S, int], Sequence[Offer]] | None = None
    # Those whose sheets a phone should hold, for a game with so many that it cannot hold all.
    usual_offers: Callable[[S, int], Sequence[Offer]] | None = None
    setup_form: SetupForm = field(default_factory=SetupForm)
    opening_points: int = 0
    # The points that the end of the game would add now: the same labels for every seat, zeros too.
    final_lines: Callable[[S], Sequence[ScoreLine]] = lambda state: ()
    # The game's own fields of the summary; those under "players" are merged by seat.
    summary: Callable[[S], Json] = lambda state: {}
    reference: Callable[[], Sequence[Topic]] = tuple
    # A setup and entries for a table in mid-game.
    demo: Demo | None = None
    # Further demos by id, each with its title.
    more_demos: Mapping[str, tuple[Text, Demo]] = field(default_factory=dict)
    # What the game's `print.html` draws, given a table's state if there is one.
    printable: Callable[[S | None], object] | None = None
    # By seat, the figures that a count lacks because the setup was corrected after it.
    missing_figures: Callable[[S], Mapping[int, Sequence[Text]]] = lambda state: {}
    # For a game with teams, expansions or another way to win than the highest total.
    contest: Callable[[S], Contest] = lambda state: Contest()
    # Slow work that a setup needs once before it is shown. The server does it without holding other tables.
    prepare: Callable[[Any], object] | None = None
    # By the name in their address.
    calculators: Mapping[str, Calculator] = field(default_factory=dict)
    # For a setup that `has_secrets`: a copy of the state without what this seat, or an onlooker, must not know.
    conceal: Callable[[S, int | None], S] = lambda state, seat: state
    # Given a tapped entry, the entries to log in order: that one, and any cards that are dealt with it.
    dealer: Callable[[S, Json, Luck], Sequence[Json]] | None = None
    # The move of a seat that the app plays, from the state as that seat sees it; None while it is not its turn.
    computer_move: Callable[[S, int, Luck], ComputerMove | None] = lambda state, seat, luck: None
    # The answer that nobody needs to be asked for, if there is one. It is logged along with a phone's tap.
    obvious_answer: Callable[[S, Answerable], Json | None] = lambda state, offered: None
    # For a move of several taps, made on a screen that lacked the earlier ones: its entries without what those paid.
    paid_once: Callable[[S, list[Json]], list[Json]] | None = None
    # For the result's template: what it makes of all the resources that were gained and paid.
    accounts: Callable[[S, Iterable[ResourceLine]], object] = lambda state, lines: None
    # In a game with turns, the seats that the table is waiting for. A phone that they share follows them.
    awaited: Callable[[S], Sequence[int]] = lambda state: ()
    # Set if `awaited` is only a guess. A phone then follows the turn only once it has been logging for everyone.
    guesses_turns: bool = False
    # False where anyone writes for anyone, as on a pad, so that no phone has to log for another player.
    logs_by_seat: bool = True
    # The codes of warnings that matter only until the next phase opens.
    lapsing: Collection[str] = ()
    # The codes of warnings that the result leaves out. It shows all others, as they may bear on a total.
    off_the_result: Collection[str] = ()
    # For the result: what cannot be right in the figures as they now stand.
    doubts: Callable[[S], Sequence[Prompt]] = lambda state: ()
    # What a seat owns, which is shown ahead of its points to anyone who taps that player.
    holdings: Callable[[S, int], Region | None] = lambda state, seat: None
    # By seat, points that are sure to come before the round ends. The forecast adds them, and no score does.
    to_come: Callable[[S], Mapping[int, int]] = lambda state: {}
    # Given the states before and after a correction of the setup, what the players must keep themselves from then on.
    given_up: Callable[[S, S], Sequence[Text]] = lambda before, after: ()
    # By an id, which is stored with each result.
    feats: Mapping[str, Feat] = field(default_factory=dict)
    # By a role's id, the icon and the tone that stand for it in a group's statistics.
    emblems: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    credit: Text = ""
    bgg_id: int | None = None

    @cached_property
    def _rules(self) -> Mapping[type[Entry], Rule[S]]:
        return {Points: _points, BeginCount: _begin_count, Finish: _finish, **self.rules}

    @cached_property
    def kinds(self) -> Mapping[str, type[Entry]]:
        return {model.kind: model for model in self._rules}

    def parse_setup(self, setup: object) -> Setup:
        if len(json.dumps(setup, ensure_ascii=False)) > MAX_PART:
            raise Refusal(Message("A setup can be {most:,} characters long at most.", most=MAX_PART), code="too-large")
        return validate(self.setup_model, json.dumps(setup))

    def parse_entry(self, body: Json) -> Entry:
        fields = dict(body)
        kind = fields.pop("kind", None)
        if len(text := _canonical(fields)) > MAX_PART:
            raise Refusal(Message("An entry can be {most:,} characters long at most.", most=MAX_PART), code="too-large")
        if "kind" not in body:
            raise Refusal(Message("The field {field} is missing.", field=quoted("kind")), code="missing-field")
        if not isinstance(kind, str) or kind not in self.kinds:
            raise Refusal(
                Message("{game} has no entry of the kind {kind}.", game=self.title, kind=quoted(kind)),
                code="unknown-kind",
            )
        # Only short entries are cached: long ones seldom recur, and would fill the memory.
        return (_shared_entry if len(text) < _SHORT else validate)(self.kinds[kind], text)

    def start(self, setup: Setup) -> S:
        state = self.new_state(setup)
        state.points = [self.opening_points + setup.head_start(seat) for seat in state.seats]
        state.counting |= setup.options.score_sheet
        return state

    def seen_by(self, state: S, seat: int | None) -> S:
        """All that a screen or a sheet is ever given of the state, so that it cannot show a secret by mistake."""
        return self.conceal(state, seat) if state.setup.has_secrets else state

    def next_computer_move(self, state: S, luck: Luck) -> ComputerMove | None:
        """A computer sees what a person there would, and its luck tells it nothing of the next card."""
        for seat in () if state.finished or state.counting else state.computers:
            if move := self.computer_move(self.seen_by(state, seat), seat, luck.apart("computer")):
                return move
        return None

    def apply(self, state: S, entry: Entry) -> Outcome:
        """Changes `state` by one entry, or raises a refusal and leaves it alone."""
        if isinstance(entry, SeatEntry) and entry.seat not in state.seats:
            raise no_such_seat(entry.seat, state.seats)
        if state.finished and not entry.accepted_after_finish:
            raise Refusal(Message("The game has ended. Reopen it to log more moves."), code="game-ended")
        out, was_counting = Outcome(), state.counting
        self._rules[type(entry)](state, entry, out)
        if state.counting and not was_counting:
            state.counted_early = state.counted.difference(state.computers)  # a computer is never asked
            state.counted -= state.counted_early
        if state.finished:
            state.counted |= state.counted_early
        for line in out.lines:
            state.points[line.seat] += line.vp
        if isinstance(entry, BaseTally) and entry.final:
            state.counted.add(entry.seat)
        return out


AnyGame = Game[Any]
Catalog = Mapping[str, AnyGame]


# Entries are frozen and the same few thousand recur at every table, so tables share them.
_shared_entry = lru_cache(maxsize=8192)(validate)
forget_parsed_entries = _shared_entry.cache_clear
