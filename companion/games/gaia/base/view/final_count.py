"""The final count: every figure a cell, set by one tap on a grid."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from companion.core.entry import entry
from companion.core.messages import Message, Term, Text
from companion.core.screen import Ask, Choice, Field, Form, Sheet
from companion.games.gaia.base import count_questions, slots
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.tracks import LAST_UNSCORED_LEVEL, TOP_LEVEL
from companion.games.gaia.base.final import is_logged, missing_figures, not_in_the_log, unknown_figures
from companion.games.gaia.base.rules.tallies import tracked
from companion.games.gaia.base.sources import LEFTOVERS
from companion.games.gaia.base.state import GaiaState

BRAINSTONE_PLACES: list[tuple[Text, int]] = [(Message("None"), 0), ("I", 1), ("II", 2), ("III", 3)]
_SAVE = [Choice(Message("Save the count"), primary=True)]


def cell(state: GaiaState, seat: int, name: str, known: bool = True) -> Field:
    """One that is not known starts empty, so that it cannot be passed over."""
    player, figure, value = state.players[seat], state.rules.figures[name], tracked(state, seat, name)
    field = Field(f"counts.{name}", figure.short or figure.name, value if known else None, "grid", figure.low)
    field.high = dict(slots.FIGURE_LIMITS.gather(state.rules, state)).get(name, max(figure.high, value))
    field.hint, field.icon, field.tone = figure.hint, figure.icon, figure.icon
    if figure.high == 1:
        field.options = (
            [(Message("No"), False), (Message("Yes"), True)]
            if figure.switch
            else [(Message("No"), 0), (Message("Yes"), 1)]
        )
    elif name == "brainstone":
        field.options, field.hint = BRAINSTONE_PLACES, Message("its bowl")
    elif (
        name == "qic"
        and not state.setup.keeps_stocks
        and (player.can(Ability.LATE_NAVIGATION) or not player.faction_id)
    ):
        field.hint = Message("the Bal T'aks add unused gaiaformers")
    return field


def _level(state: GaiaState, seat: int, track: str) -> Field:
    level, low = state.players[seat].research[track], LAST_UNSCORED_LEVEL
    lowest = 0 if track in count_questions.exact_tracks(state.setup) else low + 1
    options: list[tuple[Text, int]] = [(f"0–{low}", min(level, low))] if lowest else []
    options += [(str(each), each) for each in range(lowest, TOP_LEVEL + 1)]
    return Field(f"counts.research.{track}", state.rules.tracks[track].name, level, "grid", options=options)


def _never_read(state: GaiaState, seat: int) -> set[str]:
    """The figures that start empty, since 0 would be a guess. A tile that adds up many starts with zeros."""
    setup = state.setup
    tiles = (state.rules.final_tiles[tile] for tile in setup.final_tiles)
    wanted = {
        tile.figures[0] for tile in tiles if not tile.count and (setup.options.score_sheet or not tile.always_known)
    }
    marker = {"vp"} - state.players[seat].counted_figures if setup.options.score_sheet else set()
    return (
        not_in_the_log(state, seat) if is_logged(state, seat) else (wanted & set(unknown_figures(state, seat))) | marker
    )


def _sections(state: GaiaState, seat: int, without: Collection[str] = ()) -> dict[Term, list[Field]]:
    def cells(names: Iterable[str]) -> list[Field]:
        return [cell(state, seat, name, name not in never_read) for name in names if name not in without]

    never_read = _never_read(state, seat)
    return {
        Term("score", "Score and final tiles"): cells(["vp", *count_questions.for_tiles(state.setup, seat)]),
        Term("research", "Research"): [_level(state, seat, track) for track in state.rules.tracks],
        LEFTOVERS: cells(count_questions.for_leftovers(state.setup, seat)),
    }


def count(state: GaiaState, ask: Ask, without: Collection[str] = ()) -> Sheet:
    """`without` names figures that are known for certain."""
    seat, sections = ask.seat, _sections(state, ask.seat, without)
    note: Text = ""
    if missing := missing_figures(state).get(seat):
        note = Message("The setup has changed since this count. Fill in: {figures}.", figures=missing)
        unknown = {f"counts.{part}{name}" for name in unknown_figures(state, seat) for part in ("", "research.")}
        wanted = [field for fields in sections.values() for field in fields if field.path in unknown]
        sections = {Term("still-to-count", "Still to count"): wanted} | {
            title: [field for field in fields if field.path not in unknown] for title, fields in sections.items()
        }
    elif state.round and state.setup.logs_moves and not state.setup.options.score_sheet:
        leftovers = sections.pop(LEFTOVERS)
        rest = [field for fields in sections.values() for field in fields]
        empty = [field for field in rest if field.value is None]
        sections = {
            LEFTOVERS: leftovers + empty,
            Term("from-the-log", "From the log: tap only what differs"): [f for f in rest if f not in empty],
        }
    form = Form(entry("tally", seat, counts={}, final=True), sections, _SAVE, changed_only=True)
    return Sheet(Message("Final count"), note=note, form=form)


def count_all(state: GaiaState, ask: Ask) -> Sheet:
    """A row for each figure, as on a paper score sheet."""
    *ahead, last = (entry("tally", seat, counts={}, final=True) for seat in state.seats)
    rows: dict[tuple[int, Term], list[Field]] = {}
    for seat in state.seats:
        place = (str(seat),) if seat < len(ahead) else ()
        for part, fields in enumerate(_sections(state, seat).values()):
            for field in fields:
                own = replace(field, path=(*place, *field.keys), label=state.name(seat))
                rows.setdefault((part, Term(field.keys[-1], field.label)), []).append(own)
    sections = {label: rows[part, label] for part, label in sorted(rows, key=lambda row: row[0])}
    return Sheet(Message("Final count of everyone"), form=Form(last, sections, _SAVE, changed_only=True, ahead=ahead))
