"""What a game asks a phone to show, as plain data. The shared templates draw it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from companion.core.messages import Message, Text
from companion.core.refusal import Json, Refusal


@dataclass(slots=True)
class Link:
    """Leads to a sheet. A `seat` among the params says whom the sheet is for."""

    sheet: str
    params: Mapping[str, object] = field(default_factory=dict)


def link(sheet: str, **params: object) -> Link:
    return Link(sheet, {name: value for name, value in params.items() if value is not None})


@dataclass(slots=True)
class Choice:
    """A button. It logs `to` (one entry or several), opens it (a link), or is disabled (None)."""

    label: Text
    to: Json | list[Json] | Link | None = None
    detail: Text = ""
    icon: str = ""
    tone: str = ""
    primary: bool = False
    # Fields of the entry that the server fills by rolling a die with this many sides.
    roll: Mapping[str, int] | None = None
    # Whether its sheet stays open after the tap, to show what it has changed.
    stays: bool = False

    @property
    def entries(self) -> list[Json]:
        return [self.to] if isinstance(self.to, dict) else self.to if isinstance(self.to, list) else []


@dataclass(slots=True)
class Group:
    title: Text
    choices: Sequence[Choice]
    layout: Literal["list", "grid", "row"] = "list"


class Option(NamedTuple):
    """What a list can hold. The form shows the sum of what its items are worth."""

    label: Text
    value: object
    worth: int | None = None


@dataclass(slots=True)
class Field:
    """One value of a form's entry. `path` is its keys, or dotted as in `counts.vp`."""

    path: str | tuple[str, ...]
    label: Text
    value: object
    # A "grid" is set by one tap on its options, or on the numbers from `low` to `high`. None there must be filled in.
    kind: Literal["number", "toggle", "pick", "list", "text", "grid"] = "number"
    low: int = 0
    high: int = 99
    steps: Sequence[int] = (-1, 1)
    options: Sequence[tuple[Text, object] | Option] = ()
    hint: Text = ""
    icon: str = ""
    tone: str = ""
    # For a list that can hold more than it offers: the option that any of its values stands for.
    option_for: Callable[[Any], Option] | None = None
    # Options that are seldom needed, which a list keeps folded away.
    rare_options: Sequence[Option] = ()

    @property
    def list_options(self) -> list[Option]:
        """The options, and after them one for each other value that the list holds. A bare number is its own worth."""
        known = [Option(*option) for option in (*self.options, *self.rare_options)]
        for value in self.value if isinstance(self.value, list | tuple) else ():
            if all(option.value != value for option in known):
                known.append(self.option_for(value) if self.option_for else Option(str(value), value))
        return [o._replace(worth=o.value) if o.worth is None and isinstance(o.value, int) else o for o in known]

    @property
    def keys(self) -> list[str]:
        return self.path.split(".") if isinstance(self.path, str) else list(self.path)


@dataclass(slots=True)
class Form:
    """Fields that complete `entry`. The entry of the button that is tapped is merged in too."""

    entry: Json
    # By title.
    sections: Mapping[Any, Sequence[Field]]
    submits: Sequence[Choice]
    # Untouched figures then stay as tracked, so a later correction of the log still reaches them.
    changed_only: bool = False
    most_in_all: int | None = None
    # Whether its figures must come to just that.
    exact: bool = False
    # From the game's folder. It is drawn in place of the buttons, and has its own.
    template: str = ""
    # Entries that go ahead of `entry`. The path of a field for one of them starts with its index.
    ahead: Sequence[Json] = ()


@dataclass(slots=True)
class Region:
    """A part of the screen that is drawn and sent on its own. `template`, from the game's folder, draws `data`."""

    template: str
    data: object = None


@dataclass(slots=True)
class Sheet:
    """A panel over the play screen. `template`, from the game's folder, draws `data`."""

    title: Text
    groups: Sequence[Group] = ()
    note: Text = ""
    tabs: Sequence[Choice] = ()
    form: Form | None = None
    template: str = ""
    data: object = None
    # What it logs holds for the whole table, so its title names no player.
    for_all: bool = False
    # A "card" is low, and leaves the board and the tray in view. A "board" covers all but the tray and the dock.
    shape: Literal["", "card", "board"] = ""
    # Marks for the board, which the game's script shows there for as long as the card is open.
    spot: Region | None = None
    # It is about a move that one player has already picked, so a correction cannot give it to another here.
    for_one: bool = False
    # An icon before the title, and its tone.
    icon: str = ""
    tone: str = ""


class Cause(NamedTuple):
    """Whose move a prompt answers, and an icon for what they did."""

    seat: int
    icon: str


@dataclass(slots=True)
class Prompt:
    """Something that waits for a tap. With a `key`, a phone can put it away."""

    text: Text
    choices: Sequence[Choice] = ()
    seat: int | None = None
    detail: Text = ""
    key: str = ""
    # A sheet that opens by itself when this phone's own tap has brought the prompt about.
    opens: Link | None = None
    # With a cause, the phone of its seat buzzes.
    cause: Cause | None = None
    # Draws the choices in place of plain buttons, and the button that puts the prompt away.
    picture: Region | None = None
    # Drawn on the line of its text, as amounts are.
    beside: Region | None = None
    # As for a `Sheet`.
    spot: Region | None = None


@dataclass(slots=True)
class Screen:
    """The play screen. `board` goes to the game's `board.html`, or `table.html` on a shared screen."""

    headline: Text
    subline: Text = ""
    prompts: Sequence[Prompt] = ()
    dock: Sequence[Choice] = ()
    # The moves on its board, for the sheet that changes or inserts an entry. The play screen does not draw them.
    moves: Sequence[Group] = ()
    board: object = None
    # A word under each seat's score. These and `projects` are the same for every viewer.
    badges: Mapping[int, Text] = field(default_factory=dict)
    # Set if the badges are figures: the icon of what they count.
    badge_icon: str = ""
    # Whether the totals if the game ended now can be known from the log.
    projects: bool = True
    # Seats that have a prompt to answer before their final count.
    unsettled: Collection[int] = ()
    # Set if the log has all that the final count needs, so that nobody is asked to count.
    counts_itself: bool = False
    # By name, for `{{ region("name") }}` in the game's templates.
    regions: Mapping[str, Region] = field(default_factory=dict)
    # Seats whose points here are not their score as it stands on the table.
    partial: Collection[int] = ()
    # What stays in view above the dock, such as a hand of cards.
    tray: Region | None = None
    # Whether `board.html` and `aside.html` do nothing but place regions. They then get only `v`, and are drawn once.
    only_regions: bool = False
    # For the game's style sheet, as `data-layout` on the whole screen.
    layout: str = ""
    # Whether the board takes all the room between the tabs and the foot. Prompts then stand under it, and nothing else.
    fills: bool = False
    # What the header shows in place of the headline, and buttons beside Undo.
    header: Region | None = None
    tools: Region | None = None
    # Whose tabs are lit, if not those of the seats that the game awaits; and whose are dimmed.
    to_move: Collection[int] = ()
    passed: Collection[int] = ()


@dataclass(frozen=True, slots=True)
class Viewer:
    """Whom a phone logs for now, and every seat whose prompts it should show."""

    seat: int | None
    answers_for: tuple[int, ...] = ()
    # False if the screen's `regions` will not be read, so that a game can save the work.
    sees_board: bool = True


@dataclass(frozen=True, slots=True)
class Ask:
    """A request for a sheet: for whom, and what has been picked so far."""

    seat: int
    params: Mapping[str, str] = field(default_factory=dict)

    def maybe(self, name: str, known: Collection[str]) -> str | None:
        if (value := self.params.get(name)) is not None and value not in known:
            raise Refusal(Message("That choice is no longer open. Close this and pick again."), code="choice-gone")
        return value


@dataclass(frozen=True, slots=True)
class Topic:
    """One section of a game's rules reference."""

    title: Text
    paragraphs: Sequence[Text] = ()
    terms: Sequence[tuple[Text, Text]] = ()
    rulings: Sequence[Text] = ()
