"""The form that corrects figures in mid-game."""

from collections.abc import Iterable

from companion.core.kit import Ask, Choice, Field, Form, Message, Sheet, Text, entry
from companion.games.gaia.base import count_questions, slots
from companion.games.gaia.base.components.figures import BOWL_FIGURES
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.rules.tallies import tracked
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.final_count import BRAINSTONE_PLACES, count

_STEPS = {"vp": (-10, -1, 1, 10, 50)} | dict.fromkeys(("bowl-2", "bowl-3"), (-1, 1, 3))
_NOT_FROM_BUILDINGS = ("satellites", "space-stations", "federated-structures", "federation-tokens", "advanced-tiles")


def figure_fields(state: GaiaState, seat: int, names: Iterable[str]) -> list[Field]:
    fields, limits = [], dict(slots.FIGURE_LIMITS.gather(state.rules, state))
    for name in dict.fromkeys(names):
        figure = state.rules.figures[name]
        if not count_questions.applies(state.setup, seat, name):
            continue
        field = Field(
            f"counts.{name}",
            figure.name,
            tracked(state, seat, name),
            "number",
            figure.low,
            limits.get(name, figure.high),
        )
        field.hint, field.icon, field.tone = figure.hint, figure.icon, figure.icon
        field.steps = _STEPS.get(name, field.steps)
        if figure.switch:
            field.kind = "toggle"
        elif name == "brainstone":
            field.kind, field.options = "pick", BRAINSTONE_PLACES
        fields.append(field)
    return fields


def level_fields(state: GaiaState, seat: int) -> list[Field]:
    levels = [(str(level), level) for level in range(TOP_LEVEL + 1)]
    return [
        Field(f"counts.research.{name}", track.name, state.players[seat].research[name], "pick", options=levels)
        for name, track in state.rules.tracks.items()
    ]


def figures(state: GaiaState, ask: Ask) -> Sheet:
    if state.is_over or "final" in ask.params:
        return count(state, ask)
    seat = ask.seat
    bowls = [*BOWL_FIGURES, "brainstone", "brainstone-in-gaia"] if state.setup.keeps_bowls else []
    sections: dict[Text, list[Field]] = {
        "": figure_fields(state, seat, ["vp"]),
        Message("Power"): figure_fields(state, seat, bowls),
        Message("Research"): level_fields(state, seat),
        Message("Pieces"): figure_fields(state, seat, [*_NOT_FROM_BUILDINGS, "big-buildings-4"])
        if state.setup.logs_moves
        else [],
    }
    for title, names in slots.FIGURES_TO_CORRECT.gather(state.rules, state):
        sections.setdefault(title, []).extend(figure_fields(state, seat, names))
    # A changed entry has its own figures first, since it may have been made on another sheet.
    given = figure_fields(state, seat, filter(state.rules.figures.get, ask.params.get("given", "").split()))
    paths = {field.path for field in given}
    sections = {title: [field for field in fields if field.path not in paths] for title, fields in sections.items()}
    sections[""][:0] = given
    form = Form(entry("tally", seat, counts={}), sections, [Choice(Message("Save"), primary=True)], changed_only=True)
    return Sheet(
        Message("Correct figures"), note=Message("Set what the table shows. It sets off no rewards."), form=form
    )
