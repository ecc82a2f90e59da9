"""Sheets for federations and once-a-round actions."""

from companion.core.entry import entry
from companion.core.messages import Message, Text, capital, joined
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Field, Form, Group, Link, Sheet, link
from companion.core.state import Outcome
from companion.games.gaia.base import slots
from companion.games.gaia.base.asking import fits, fitting, to
from companion.games.gaia.base.components.effects import TRACK_TOKEN
from companion.games.gaia.base.components.phrases import FREE
from companion.games.gaia.base.offers import actions as offers
from companion.games.gaia.base.plans import SHORTAGES, paying, plan
from companion.games.gaia.base.rules.turns import check_action, own_actions
from companion.games.gaia.base.state import GaiaState


def token_choices(state: GaiaState, seat: int) -> list[Choice]:
    return [
        Choice(capital(state.rules.tokens[name].name), move.to, icon="federation")
        for name in offers.tokens_in_reach(state, seat)
        if (move := offers.token_for(state, seat, name))
    ]


def federation(state: GaiaState, ask: Ask) -> Sheet:
    tokens = token_choices(state, ask.seat)
    if TRACK_TOKEN in state.players[ask.seat].follow_ups:
        return Sheet(Message("The token on Terraforming 5"), [Group("", tokens)])
    fields = [Field("satellites", Message("Satellites placed"), 0)]
    if "federated-structures" in state.setup.final_tiles:
        fields.append(Field("structures", Message("Structures joined"), 0, high=19))
    return Sheet(
        Message("Federation"),
        form=Form({}, {"": fields}, tokens),
        note=Message("Count, then tap the token that is taken."),
    )


def action_choice(state: GaiaState, seat: int, name: str, with_stone: bool | None = None) -> Choice:
    action, objections = state.rules.actions[name], Outcome()
    check_action(state, seat, name, objections.warn)
    if objections.warnings:
        taker = (
            joined("dots", action.cost, Message("used by {name}", name=state.name(state.taken[name])))
            if name in state.taken
            else Message("used")
        )
        return Choice(capital(action.name), None, taker, "check")
    target: Json | list[Json] | Link | None
    remarks: Text = ""
    if name == "rescore":
        target = link("rescore")
    elif action.kind in ("use", "action"):
        whole = plan(state, offers.action(state, seat, name, brainstone=with_stone))
        # With stocks, one that cannot be paid says so, and can still be logged.
        target = to(fits(whole, "not-logged", *(SHORTAGES if state.setup.keeps_stocks else ())))
        remarks = whole.remarks if whole and state.setup.keeps_stocks and not action.grant else ""
        if target and action.grant and state.setup.logs_moves and with_stone is None:
            target, remarks = link("granted", action=name), whole.payment.words if whole and not whole.can_pay else ""
    elif action.kind == "space-station":
        target = fitting(state, entry(action.kind, seat))
        # Where a module keeps positions, its sheet asks for one.
        target = link("station") if target and "station" in state.rules.sheets else target
    else:
        target = link(action.kind)
    return Choice(capital(action.name), target, joined("commas", action.remark or action.cost or FREE, remarks))


def actions(state: GaiaState, ask: Ask) -> Sheet:
    def group(title: Text, names: list[str]) -> Group:
        return Group(title, [action_choice(state, ask.seat, name) for name in names], "grid")

    player = state.players[ask.seat]
    board = {name: action for name, action in state.rules.actions.items() if not action.lies_on}
    for_power = [name for name in board if board[name].power]
    added = slots.ACTION_GROUPS.gather(state.rules, state, ask.seat)
    title = Message("Actions") if added else Message("Once a round")
    shown = [
        group(Message("Your own"), own_actions(player)),
        *added,
        group(Message("QIC actions"), [name for name in board if board[name].qic]),
        group(Message("Power actions"), for_power),
    ]
    if not state.setup.options.track_bowls:
        return Sheet(title, shown)
    if player.bowls.stone == 3:
        keeping = (action_choice(state, ask.seat, name, with_stone=False) for name in for_power)
        shown[-1].title = Message("Power actions, with the brainstone")
        shown.insert(
            -1, Group(Message("Power actions, keeping the brainstone"), [one for one in keeping if one.to], "grid")
        )
    burn = Group("", [Choice(Message("Burn for more power"), link("power"), icon="tokens")])
    return Sheet(title, [*shown, burn], template="bowls", data=player.shown_bowls)


def rescore(state: GaiaState, ask: Ask) -> Sheet:
    def choices(*despite: str) -> list[Choice]:
        return [
            Choice(capital(token.name), paying(state, move))
            for name, token in state.rules.tokens.items()
            if (move := fits(offers.action(state, ask.seat, "rescore", token=name), "action-used", *despite))
        ]

    if held := choices():
        return Sheet(Message("Score a token again"), [Group("", held)])
    alone = to(offers.action(state, ask.seat, "rescore"))
    offered = [
        *([Choice(Message("No token"), alone, Message("for nothing"))] if alone else []),
        *choices("token-not-held"),
    ]
    return Sheet(
        Message("Score a token again"), [Group("", offered)], Message("The log shows no token of this player.")
    )
