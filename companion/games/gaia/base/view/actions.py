"""Sheets for federations and once-a-round actions."""

from companion.core.kit import (
    Ask,
    Choice,
    Field,
    Form,
    Group,
    Json,
    Link,
    Message,
    Outcome,
    Sheet,
    Text,
    capital,
    entry,
    joined,
    link,
)
from companion.games.gaia.base.asking import fits, fitting, to
from companion.games.gaia.base.components.effects import TRACK_TOKEN
from companion.games.gaia.base.components.phrases import FREE
from companion.games.gaia.base.offers import actions as offers
from companion.games.gaia.base.plans import SHORTAGES, Plan, paying, plan
from companion.games.gaia.base.rules.turns import check_action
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


def planned_action(
    state: GaiaState, seat: int, name: str, with_stone: bool | None = None
) -> tuple[Choice, Plan | None]:
    """Its button, and how it would be paid for."""
    action, objections = state.rules.actions[name], Outcome()
    check_action(state, seat, name, objections.warn)
    if objections.warnings:
        taker = (
            joined("dots", action.cost, Message("used by {name}", name=state.name(state.taken[name])))
            if name in state.taken
            else Message("used")
        )
        return Choice(capital(action.name), None, taker, "check"), None
    target: Json | list[Json] | Link | None
    remarks: Text = ""
    whole = None
    if name == "rescore":
        any_token = next(iter(state.players[seat].tokens or state.rules.supply_tokens))
        target, whole = link("rescore"), plan(state, offers.action(state, seat, name, token=any_token))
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
    return Choice(capital(action.name), target, joined("commas", action.remark or action.cost or FREE, remarks)), whole


def action_choice(state: GaiaState, seat: int, name: str, with_stone: bool | None = None) -> Choice:
    return planned_action(state, seat, name, with_stone)[0]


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
