"""Forms for figures read off the table: corrections, and the final count."""

from collections.abc import Iterable

from companion.core.entry import entry
from companion.core.screen import Ask, Choice, Field, Form, Sheet
from companion.core.words import listing
from companion.games.gaia.base import counting
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.figures import BOWL_FIGURES
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.final import missing_figures, unknown_figures
from companion.games.gaia.base.rules.tallies import tracked
from companion.games.gaia.base.state import GaiaState

_STEPS = {"vp": (-10, -1, 1, 10, 50), "credits": (-1, 1, 3, 10)} | dict.fromkeys(
    ("ore", "knowledge", "bowl-2", "bowl-3"), (-1, 1, 3)
)
_BRAINSTONE = [("None", 0), ("I", 1), ("II", 2), ("III", 3)]
_NOT_FROM_BUILDINGS = ("satellites", "space-stations", "federated-structures", "federation-tokens", "advanced-tiles")


def figure_fields(state: GaiaState, seat: int, names: Iterable[str]) -> list[Field]:
    player, fields = state.players[seat], []
    for name in dict.fromkeys(names):
        figure = state.rules.figures[name]
        if not counting.applies(state.setup, seat, name):
            continue
        field = Field(f"counts.{name}", figure.name, tracked(state, seat, name), "number", figure.low, figure.high)
        field.hint, field.icon, field.tone = figure.hint, figure.icon, figure.icon
        field.steps = _STEPS.get(name, field.steps)
        if name == "institutes":
            field.kind, field.options = "pick", [("Not built", 0), ("Built", 1)]
            field.hint = "it doubles leftover power" if player.can(Ability.DOUBLE_POWER) else ""
        elif name == "qic" and player.can(Ability.LATE_NAVIGATION):
            field.hint = "with unused gaiaformers"
        elif figure.switch:
            field.kind = "toggle"
        elif name == "brainstone":
            field.kind, field.options = "pick", _BRAINSTONE
        fields.append(field)
    return fields


def _levels(state: GaiaState, seat: int) -> list[Field]:
    levels = [(str(level), level) for level in range(TOP_LEVEL + 1)]
    return [
        Field(f"counts.research.{name}", track.name, state.players[seat].research[name], "pick", options=levels)
        for name, track in state.rules.tracks.items()
    ]


def count(state: GaiaState, ask: Ask) -> Sheet:
    seat, tiles = ask.seat, state.setup.final_tiles
    needed, leftovers = counting.for_tiles(state.setup, seat), counting.for_leftovers(state.setup, seat)
    sections = {
        "Score": figure_fields(state, seat, ["vp"]),
        f"For {' and '.join(state.rules.final_tiles[tile].name for tile in tiles)}": figure_fields(state, seat, needed),
        "Research": _levels(state, seat),
        "Leftovers": figure_fields(state, seat, leftovers),
    }
    if logged := state.setup.logs_moves and bool(state.players[seat].structures):
        # The log has all the rest, which is only there to be checked.
        *checked, last = sections.items()
        sections = dict([last, *checked])
    form = Form(entry("tally", seat, counts={}, final=True), sections, [Choice("Save the count", primary=True)], True)
    note = "" if state.setup.options.score_sheet else "Filled in from the log. Change what the table shows otherwise."
    if logged:
        note = "Enter your leftovers. The rest is from the log: change it only if the table shows otherwise."
    if missing := missing_figures(state).get(seat):
        note = f"The setup has changed since this count. Fill in: {listing(missing)}."
        unknown = {f"counts.{part}{name}" for name in unknown_figures(state, seat) for part in ("", "research.")}
        wanted = [field for fields in sections.values() for field in fields if field.path in unknown]
        form.sections = {"Still to count": wanted} | {
            title: [field for field in fields if field.path not in unknown] for title, fields in sections.items()
        }
    return Sheet("Final count", note=note, form=form)


def figures(state: GaiaState, ask: Ask) -> Sheet:
    if state.counting or state.finished:
        return count(state, ask)
    seat, options = ask.seat, state.setup.options
    bowls = [*BOWL_FIGURES, "brainstone", "brainstone-in-gaia"] if options.track_bowls else []
    sections = {
        "": figure_fields(state, seat, ["vp"]),
        "Power": figure_fields(state, seat, bowls),
        "Research": _levels(state, seat),
        "Pieces": figure_fields(state, seat, [*_NOT_FROM_BUILDINGS, "big-buildings-4"])
        if state.setup.logs_moves
        else [],
    }
    form = Form(entry("tally", seat, counts={}), sections, [Choice("Save", primary=True)], changed_only=True)
    return Sheet("Correct figures", note="Set what the table shows. It sets off no rewards.", form=form)
