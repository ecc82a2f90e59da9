"""Logging once a round: the check of a player's board when passing, with the next booster."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from companion.core.entry import entry
from companion.core.messages import Message, Text
from companion.core.screen import Ask, Choice, Field, Form, Group, Sheet, link
from companion.games.gaia.base import count_questions, slots
from companion.games.gaia.base.components.effects import When
from companion.games.gaia.base.components.tiles import BUILDINGS, POWER_4_TILE, ROUNDS, Tile
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.rules.tallies import tracked
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view import figures, rounds
from companion.games.gaia.base.view.faces import Face, Pictured, face
from companion.games.gaia.base.view.final_count import cell

_FACTION_BOARD = ("board-mines", "trading-stations", "labs", "institutes", "knowledge-academies", "action-academies")
# What follows from the faction board and the tiles.
_WORKED_OUT = (*BUILDINGS, "structures", POWER_4_TILE)
_CHANGING = Message(
    "Your marker is the score, and the app cannot move it. If this changes what your passing scored, as the log will "
    "show, move the marker by the difference."
)


@dataclass(frozen=True, slots=True)
class BoardCheck:
    # By tech tile: its picture, and the fields that are asked once it is ticked.
    faces: dict[str, Face]
    beside: dict[str, list[Field]]
    # Where passing takes a booster: those that are free, and those that the log has elsewhere.
    boosters: list[Pictured] | None = None
    odd: Sequence[Pictured] = ()


def _counts_on_passing(state: GaiaState, tile: Tile) -> list[str]:
    per = tile.effect.per if tile.effect and tile.effect.when is When.PASS else None
    return [name for name in state.rules.per_figures.get(per, ()) if name not in _WORKED_OUT] if per else []


def _tiles_that_matter(state: GaiaState, seat: int) -> list[str]:
    """Those that pay income, on passing or for a module's moves, or that add to a power value."""
    rules = state.rules
    modules_in_play = any(module.mark for module in rules.modules)

    def matters(name: str, tile: Tile) -> bool:
        pays = tile.effect and (tile.effect.when is When.PASS or not isinstance(tile.effect.when, When))
        in_play = name not in rules.advanced_tiles or state.setup.may_have_advanced(name)
        wanted = bool((any(tile.income) and state.round < ROUNDS) or pays) or (name == POWER_4_TILE and modules_in_play)
        return wanted and (in_play or name in state.players[seat].tiles)

    return [name for name, tile in rules.tech_tiles.items() if matters(name, tile)]


def _tracked_by_moves(state: GaiaState) -> set[str]:
    return {name for tile in state.rules.final_tiles.values() if tile.always_known for name in tile.figures}


def _cells(state: GaiaState, seat: int, names: Iterable[str]) -> list[Field]:
    """A figure that was not read in the last round would be taken for true, so it starts empty."""
    read_in, player = state.players[seat].readings.read_in, state.players[seat]

    def is_known(name: str) -> bool:
        if name in _tracked_by_moves(state):
            return True
        if name in read_in:
            return read_in[name] >= state.round - 1
        logged_until_now = bool(player.structures) and "labs" not in read_in
        return logged_until_now or (state.round <= 1 and not state.rules.figures[name].open_at_first)

    return [cell(state, seat, name, is_known(name)) for name in names]


def _pick(path: str, label: Text, value: int, high: int, icon: str = "") -> Field:
    return Field(path, label, value, "pick", options=[(str(n), n) for n in range(high + 1)], icon=icon)


def _board_form(state: GaiaState, seat: int, marker_hint: Text = "") -> tuple[Form, BoardCheck]:
    player, rules = state.players[seat], state.rules
    held = [rules.tech_tiles[name] for name in player.tiles] + [
        rules.boosters[name] for name in [player.booster] if name
    ]
    counted = [
        *count_questions.for_tiles(state.setup, seat),
        *(name for tile in held for name in _counts_on_passing(state, tile)),
        *slots.ALWAYS_READ.gather(rules, state),
    ]
    asked = [name for name in dict.fromkeys(counted) if name not in _WORKED_OUT]
    shown = _tiles_that_matter(state, seat)
    # What a tile counts is asked as soon as that tile is ticked.
    beside = {
        tile: _cells(
            state, seat, [name for name in _counts_on_passing(state, rules.tech_tiles[tile]) if name not in asked]
        )
        for tile in shown
    }
    for field in (field for fields in beside.values() for field in fields):
        field.value = None
    options = [(rules.tech_tiles[name].name, name) for name in dict.fromkeys([*shown, *player.tiles])]
    marker = replace(cell(state, seat, "vp"), hint=marker_hint)
    # The template places each section by its id, under headings of its own.
    sections = {
        "counts": [marker, *_cells(state, seat, asked)],
        "faction-board": [
            _pick(f"counts.{name}", row.name, tracked(state, seat, name), row.high, row.icon)
            for name, row in ((name, rules.figures[name]) for name in _FACTION_BOARD)
        ],
        "research": [
            replace(_pick(f"counts.research.{name}", track.name, player.research[name], TOP_LEVEL), hint=track.short)
            for name, track in rules.tracks.items()
        ],
        "tiles": [Field("counts.tiles", Message("Tiles"), player.tiles, "set", options=options)],
        "with-a-tile": [field for fields in beside.values() for field in fields],
    }
    # Entries change these in mid-round, and one of those may still be on its way from a phone.
    logged = {"vp", "tiles", *_tracked_by_moves(state), *(name for name, row in rules.tracks.items() if row.featured)}
    for field in (field for fields in sections.values() for field in fields):
        field.changed_only = field.keys[-1] in logged
    faces = {name: face(rules, "tech_tiles", name) for name in shown}
    return Form(entry("tally", seat, counts={}), sections, [], layout="by_round/check"), BoardCheck(faces, beside)


def passing(state: GaiaState, ask: Ask) -> Sheet:
    seat, player = ask.seat, state.players[ask.seat]
    if "edit" in ask.params:
        return rounds.passing(state, ask)
    if seat in state.passed:
        return rounds.passed_already(
            state, seat, Group("", [Choice(Message("Check the board again"), link("figures"), icon="edit")])
        )
    if not player.booster and "unknown" not in ask.params:
        shelves = rounds.boosters_for(state, seat, "booster")
        for tile in shelves[0].tiles:
            tile.choice.stays = True
        none = Group("", [Choice(Message("None of these"), link("pass", unknown=1))])
        return Sheet(Message("Which booster do you hand back?"), [none], template="tiles", data=shelves)
    form, data = _board_form(state, seat, Message("before passing"))
    for field in (field for fields in form.sections.values() for field in fields):
        field.path = ("0", *field.keys)
    form.ahead, form.entry, form.draft = [form.entry], entry("pass", seat), f"round-{state.round}"
    if state.round == ROUNDS:
        form.submits = [Choice(Message("Pass"), primary=True)]
    else:
        free, odd = (rounds.boosters_for(state, seat, "pass", odd)[0].tiles for odd in (False, True))
        form.submits = [tile.choice for tile in free]
        data = replace(data, boosters=free, odd=odd)
    return Sheet(Message("Check your board and pass"), form=form, data=data)


def correction(state: GaiaState, ask: Ask) -> Sheet:
    if state.counting or state.finished or "more" in ask.params:
        return figures.figures(state, ask)
    form, data = _board_form(state, ask.seat)
    form.submits = [Choice(Message("Save"), primary=True)]
    more = Choice(Message("Other figures"), link("figures", more=1), icon="edit")
    note = _CHANGING if "edit" in ask.params else ""
    return Sheet(Message("Your board"), note=note, tabs=[more], form=form, data=data)
