"""The final count: every figure a cell, set by one tap on a grid."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import chain

from companion.core.kit import Ask, Choice, Field, Form, Message, Prompt, Sheet, Term, Text, entry, link
from companion.games.gaia.base import count_questions, slots
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.figures import BOWL_FIGURES
from companion.games.gaia.base.components.tracks import LAST_UNSCORED_LEVEL, TOP_LEVEL
from companion.games.gaia.base.final import is_logged, missing_figures, not_in_the_log, unknown_figures
from companion.games.gaia.base.rules.tallies import tracked
from companion.games.gaia.base.sources import LEFTOVERS
from companion.games.gaia.base.state import GaiaState

BRAINSTONE_PLACES: list[tuple[Text, int]] = [(Message("None"), 0), ("I", 1), ("II", 2), ("III", 3)]
YES_OR_NO: list[tuple[Text, int]] = [(Message("No"), 0), (Message("Yes"), 1)]
_RESEARCH, _FROM_THE_LOG = Term("research", "Research"), Term("from-the-log", "From the log: tap only what differs")
_SAVE = [Choice(Message("Save the count"), primary=True)]

Sections = dict[Term, list[Field]]


def cell(state: GaiaState, seat: int, name: str, known: bool = True) -> Field:
    """One that is not known starts empty, so that it cannot be passed over."""
    player, figure, value = state.players[seat], state.rules.figures[name], tracked(state, seat, name)
    field = Field(f"counts.{name}", figure.short or figure.name, value if known else None, "grid", figure.low)
    field.high = dict(slots.FIGURE_LIMITS.gather(state.rules, state)).get(name, max(figure.high, value))
    field.hint, field.icon, field.tone = figure.hint, figure.icon, figure.icon
    if figure.high == 1:
        field.options = [(word, bool(answer) if figure.switch else answer) for word, answer in YES_OR_NO]
    elif name == "brainstone":
        field.options, field.hint = BRAINSTONE_PLACES, Message("its bowl")
    elif (
        name == "qic"
        and not state.setup.keeps_stocks
        and (player.can(Ability.LATE_NAVIGATION) or not player.faction_id)
    ):
        field.hint = Message("the Bal T'aks add unused gaiaformers")
    return field


def _levels(state: GaiaState, seat: int, tiles: Iterable[str]) -> list[Field]:
    """Levels 0 to 2 score the same and share a key, unless one of these final tiles tells them apart."""
    exact, low = {track for tile in tiles for track in state.rules.final_tiles[tile].tracks}, LAST_UNSCORED_LEVEL
    fields = []
    for track, level in state.players[seat].research.items():
        lowest, name = 0 if track in exact else low + 1, state.rules.tracks[track].name
        options: list[tuple[Text, int]] = [(f"0–{low}", min(level, low))] if lowest else []
        options += [(str(each), each) for each in range(lowest, TOP_LEVEL + 1)]
        path = f"counts.research.{track}"
        fields.append(Field(path, name, level, "grid", options=options, icon="research", tone=f"track-{track}"))
    return fields


def _never_read(state: GaiaState, seat: int) -> set[str]:
    """The figures that start empty, since the app would be guessing. A tile that adds up many starts with zeros."""
    setup = state.setup
    if is_logged(state, seat):
        return not_in_the_log(state, seat)
    tiles = (state.rules.final_tiles[tile] for tile in setup.final_tiles)
    wanted = {tile.figures[0] for tile in tiles if not tile.count and (setup.only_counts or not tile.always_known)}
    if setup.logs_everything or seat in state.counted:
        return wanted & set(unknown_figures(state, seat))
    # Whatever the log has of these is from earlier in the game.
    return {"vp", *wanted, *([*BOWL_FIGURES, "brainstone"] if setup.options.track_bowls else ())}


def _sections(state: GaiaState, seat: int, without: Collection[str] = ()) -> Sections:
    def cells(names: Iterable[str]) -> list[Field]:
        return [cell(state, seat, name, name not in never_read) for name in names if name not in without]

    setup, never_read = state.setup, _never_read(state, seat)
    on_tiles = count_questions.for_tiles(setup, seat, setup.final_tiles)
    return {
        Term("score", "Score and final tiles"): cells(["vp", *on_tiles]),
        _RESEARCH: _levels(state, seat, setup.final_tiles),
        LEFTOVERS: cells(count_questions.for_leftovers(setup, seat)),
    }


def _followed(state: GaiaState) -> set[str]:
    """The tracks and figures that are logged even at a table that does not log every move."""
    figures = (name for tile in state.rules.final_tiles.values() if tile.always_known for name in tile.figures)
    return {*figures, *(name for name, track in state.rules.tracks.items() if track.featured)}


def _split(sections: Sections, wanted: Callable[[Field], bool]) -> tuple[list[Field], Sections]:
    """The fields that are wanted, and the sections without them."""
    rest = {title: [field for field in fields if not wanted(field)] for title, fields in sections.items()}
    return [field for fields in sections.values() for field in fields if wanted(field)], rest


def _one_tile(state: GaiaState, seat: int, tile: str) -> Sheet:
    """In mid-game. The final count starts from these figures."""
    sections: Sections = {
        Term("pieces", "Your pieces"): [
            cell(state, seat, name) for name in count_questions.for_tiles(state.setup, seat, [tile])
        ],
        _RESEARCH: _levels(state, seat, [tile]),
    }
    _, sections = _split(sections, lambda field: field.keys[-1] in _followed(state))
    return Sheet(state.rules.final_tiles[tile].name, form=Form(entry("tally", seat, counts={}), sections, _SAVE))


def count(state: GaiaState, ask: Ask, without: Collection[str] = ()) -> Sheet:
    """`without` names figures that are known for certain."""
    if tile := ask.maybe("tile", state.rules.final_tiles):
        return _one_tile(state, ask.seat, tile)
    seat, sections = ask.seat, _sections(state, ask.seat, without)
    note: Text = ""
    if missing := missing_figures(state).get(seat):
        note = Message("The setup has changed since this count. Fill in: {figures}.", figures=missing)
        unknown = unknown_figures(state, seat)
        wanted, rest = _split(sections, lambda field: field.keys[-1] in unknown)
        sections = {Term("still-to-count", "Still to count"): wanted} | rest
    elif state.round and state.setup.logs_everything:
        leftovers = sections.pop(LEFTOVERS)
        empty, rest = _split(sections, lambda field: field.value is None)
        sections = {LEFTOVERS: leftovers + empty, _FROM_THE_LOG: list(chain(*rest.values()))}
    elif not state.setup.logs_moves:
        followed, rest = _split(sections, lambda field: field.keys[-1] in _followed(state))
        sections = rest | {_FROM_THE_LOG: followed}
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


# The codes of the warnings that say the same. They stay with their entry when a later count has put things right.
RESTATED = ("top-taken", "tile-taken")


def doubts(state: GaiaState) -> list[Prompt]:
    """What the result says about figures that cannot all be right."""
    found = []
    for name, track in state.rules.tracks.items():
        on_top = [seat for seat in state.seats if state.players[seat].research[name] == TOP_LEVEL]
        if len(on_top) > 1:
            text = Message("{names} are on level 5 of {track}", names=map(state.name, on_top), track=track.name)
            counts = [
                Choice(Message("Correct {name}", name=state.name(seat)), link("count", seat=seat)) for seat in on_top
            ]
            found.append(Prompt(text, counts, detail=Message("It holds one player.")))
    for name, tile in state.rules.advanced_tiles.items():
        holders = [state.name(seat) for seat in state.seats if name in state.players[seat].tiles]
        if len(holders) > 1:
            text = Message("{names} have the tile “{tile}”", names=holders, tile=tile.name)
            found.append(
                Prompt(text, [Choice(Message("Correct an entry"), link("log"))], detail=Message("It exists once."))
            )
    return found
