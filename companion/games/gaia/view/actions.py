"""Sheets for federations and once-a-round actions."""

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Field, Form, Group, Link, Sheet, link
from companion.core.words import sentence_case
from companion.games.gaia.components.actions import ACTIONS
from companion.games.gaia.components.effects import TRACK_TOKEN
from companion.games.gaia.components.structures import SPACE_STATIONS
from companion.games.gaia.components.tiles import FEDERATION_TOKENS, SUPPLY_TOKENS, in_box
from companion.games.gaia.counts import figure, power_per_token
from companion.games.gaia.rules.actions import tokens_left
from companion.games.gaia.rules.turns import own_actions
from companion.games.gaia.state import GaiaState


def federation(state: GaiaState, ask: Ask) -> Sheet:
    tokens = [
        Choice(token.name, entry("federation", ask.seat, token=name), icon="federation")
        for name, token in SUPPLY_TOKENS.items()
        if tokens_left(state, name)
    ]
    if TRACK_TOKEN in state.players[ask.seat].follow_ups:
        return Sheet("The token on Terraforming 5", [Group("", tokens)])
    fields = [Field("satellites", "Satellites placed", 0)]
    if "federated-structures" in state.setup.final_tiles:
        fields.append(Field("structures", "Structures joined", 0, high=19))
    return Sheet("Federation", form=Form({}, {"": fields}, tokens), note="Count, then tap the token that is taken.")


def action_choice(state: GaiaState, seat: int, name: str, with_stone: bool | None = None) -> Choice:
    player, action = state.players[seat], ACTIONS[name]
    target: Json | Link | None
    if name == "rescore":
        target = link("rescore")
    elif action.kind in ("use", "action"):
        target = entry(action.kind, seat, action=name, brainstone=with_stone)
    elif action.kind == "space-station":
        target = entry(action.kind, seat) if figure(player, "space-stations") < SPACE_STATIONS else None
    else:
        target = link(action.kind)
    used = name in state.taken or name in player.used
    if name in state.taken:
        detail = f"{action.cost} · used by {state.name(state.taken[name])}"
    else:
        detail = "used" if used else action.cost or "free"
    if state.setup.options.track_bowls and action.power > player.bowls.power(
        power_per_token(player), with_stone is not False
    ):
        target = None
    return Choice(sentence_case(action.name), None if used else target, detail, "check" if used else "")


def actions(state: GaiaState, ask: Ask) -> Sheet:
    board = in_box(ACTIONS, state.setup.spaceships)
    groups = {
        "Your own": own_actions(state.players[ask.seat]),
        "QIC actions": [name for name, action in board.items() if action.qic],
        "Power actions": [name for name, action in board.items() if action.power],
    }
    shown = [
        Group(title, [action_choice(state, ask.seat, n) for n in names], "grid") for title, names in groups.items()
    ]
    if not state.setup.options.track_bowls:
        return Sheet("Once a round", shown)
    if state.players[ask.seat].bowls.stone == 3:
        keeping = (action_choice(state, ask.seat, name, with_stone=False) for name in groups["Power actions"])
        shown.append(
            Group("Power actions, keeping the brainstone", [choice for choice in keeping if choice.to], "grid")
        )
    burn = Group("", [Choice("Burn for more power", link("power"), icon="tokens")])
    return Sheet("Once a round", [*shown, burn], template="bowls", data=state.players[ask.seat].shown_bowls)


def rescore(state: GaiaState, ask: Ask) -> Sheet:
    held = dict.fromkeys(state.players[ask.seat].tokens)
    choices = [
        Choice(sentence_case(FEDERATION_TOKENS[name].name), entry("action", ask.seat, action="rescore", token=name))
        for name in held or SUPPLY_TOKENS
    ]
    return Sheet("Score a token again", [Group("", choices)], "" if held else "The log shows no token of this player.")
