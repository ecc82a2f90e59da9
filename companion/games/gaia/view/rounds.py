"""Sheets for boosters, passing and rounds."""

from companion.core.entry import entry
from companion.core.screen import Ask, Choice, Group, Sheet
from companion.core.words import signed
from companion.games.gaia.components.actions import ACTIONS
from companion.games.gaia.components.effects import When
from companion.games.gaia.components.tiles import BOOSTERS, ROUND_TILES, ROUNDS, in_box
from companion.games.gaia.rules.rewards import triggered
from companion.games.gaia.rules.turns import own_actions
from companion.games.gaia.state import GaiaState


def _booster_choices(state: GaiaState, seat: int, kind: str) -> list[Choice]:
    # A table that logs only trade may not have logged who gave a booster back.
    holders = [state.players[seat]] if state.setup.options.trade_only else state.players
    held = {player.booster for player in holders}
    boosters = in_box(BOOSTERS, state.setup.spaceships)
    names = [name for name in state.setup.layout.boosters or boosters if name not in held]
    if state.setup.options.trade_only:
        names.sort(key=lambda name: not BOOSTERS[name].expansion)
    return [Choice(BOOSTERS[name].name, entry(kind, seat, booster=name), BOOSTERS[name].text) for name in names]


def booster(state: GaiaState, ask: Ask) -> Sheet:
    note = "This sets the booster that is held, and scores nothing." if state.round else ""
    return Sheet("Take a booster", [Group("", _booster_choices(state, ask.seat, "booster"))], note)


def passing(state: GaiaState, ask: Ask) -> Sheet:
    notes = []
    if vp := sum(vp for vp, _, _ in triggered(state, ask.seat, When.PASS)):
        notes.append(f"Passing scores {signed(vp)} VP.")
    player = state.players[ask.seat]
    if unused := [ACTIONS[name].name for name in own_actions(player) if name not in player.used]:
        notes.append(f"Not marked as used: {'; '.join(unused)}.")
    if state.round == ROUNDS:
        last = Choice("Pass", entry("pass", ask.seat), "The last round: no booster is taken", "pass", primary=True)
        return Sheet("Pass", [Group("", [last])], " ".join(notes))
    return Sheet("Pass and take", [Group("", _booster_choices(state, ask.seat, "pass"))], " ".join(notes))


def next_round(state: GaiaState) -> Choice:
    if state.round == ROUNDS:
        return Choice("Begin the final count", entry("count"), icon="flag", primary=True)
    drawn = state.setup.round_tiles
    tile = ROUND_TILES[drawn[state.round]].name if drawn else ""
    return Choice(f"Start round {state.round + 1}", entry("round", number=state.round + 1), tile, "next", primary=True)


def round_sheet(state: GaiaState, ask: Ask) -> Sheet:
    if state.round == ROUNDS:
        return Sheet("This was the last round", [Group("", [next_round(state)])])
    return Sheet("Next round", [Group("", [next_round(state)])], "Ship income is placed when a round starts.")
