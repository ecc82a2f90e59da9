"""The game's part of the menu."""

from companion.core.kit import Ask, Choice, Group, Message, Sheet, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.rounds import going_on


def more(state: GaiaState, ask: Ask) -> Sheet:
    to_log, to_correct = [], [Choice(Message("Figures"), link("figures"), icon="edit")]
    if state.setup.logs_moves and (state.round or not state.is_over):
        to_log.append(Choice(Message("Tech tile"), link("tech"), icon="tile"))
        to_correct.append(Choice(Message("Structure"), link("place"), icon="mine"))
        to_correct.append(Choice(Message("Booster"), link("booster"), icon="pass"))
    if state.setup.keeps_bowls:
        to_log.append(Choice(Message("Power"), link("power"), icon="tokens"))
    groups = [
        Group(Message("By hand"), [*to_log, *slots.MORE_TO_LOG.gather(state.rules, state, ask.seat)], "row"),
        Group(Message.in_context("verb", "Correct"), to_correct, "row"),
        Group("", [] if state.is_over else going_on(state), "grid"),
    ]
    return Sheet(Message("Menu"), groups)
