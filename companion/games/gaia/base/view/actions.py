"""Sheets for federations, and the board of once-a-round actions."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import (
    Ask,
    Choice,
    Field,
    Form,
    Group,
    Message,
    Outcome,
    Region,
    Sheet,
    Text,
    capital,
    entry,
    in_all,
    joined,
    link,
)
from companion.games.gaia.base import slots
from companion.games.gaia.base.asking import fits, fitting, to
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.components.effects import TRACK_TOKEN
from companion.games.gaia.base.components.phrases import FREE
from companion.games.gaia.base.offers import actions as offers
from companion.games.gaia.base.plans import SHORTAGES, Destination, Payment, Plan, pay_otherwise, paying, plan
from companion.games.gaia.base.rules.turns import check_action, own_actions
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Glyph, action_band, action_kind
from companion.games.gaia.ruleset import Ruleset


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
    target: Destination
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


class Space(NamedTuple):
    """An action as it lies on the board."""

    choice: Choice
    kind: str
    picture: tuple[Glyph, ...]
    price: Mapping[str, int]
    taker: int | None = None
    caption: Text = ""
    payment: Payment = Payment()
    wasted: Mapping[str, int] = {}


class ActionBoard(NamedTuple):
    spaces: list[Space]
    panels: list[Region]
    otherwise: list[Choice]
    # Where the app keeps them, and the tray does not show them.
    bowls: Bowls | None


def on_the_board(rules: Ruleset) -> list[str]:
    """The dearest first, as they are printed."""
    rows = {name: row for name, row in rules.actions.items() if row.on_board and not row.lies_on}
    return sorted(rows, key=lambda name: (-rows[name].power, -rows[name].qic))


def shown_space(state: GaiaState, name: str) -> Space:
    """Only to look at."""
    action = state.rules.actions[name]
    choice, price = Choice(capital(action.name), None, action.cost), in_all(action.whole_price)
    return Space(choice, action_kind(action), action_band(action).glyphs, price, state.taken.get(name))


def space_of(state: GaiaState, seat: int, name: str, choice: Choice, plan: Plan | None) -> Space:
    action, plan = state.rules.actions[name], plan if choice.to else None
    in_vain = plan and (not plan.can_pay or "token-not-held" in plan.warnings)
    return shown_space(state, name)._replace(
        choice=replace(choice, primary=bool(choice.to) and not in_vain),
        taker=seat if name in state.players[seat].used else state.taken.get(name),
        # A power action's picture says it all, and so does a gain's.
        caption=action.short or ("" if action.power else capital(action.what)),
        payment=plan.payment if plan else Payment(),
        wasted=plan.wasted if plan and state.setup.keeps_stocks and not action.grant else {},
    )


def _keeping_the_stone(state: GaiaState, seat: int) -> Group:
    names = (name for name, action in state.rules.actions.items() if action.power and not action.lies_on)
    choices = (planned_action(state, seat, name, with_stone=False)[0] for name in names)
    return Group(Message("Power actions, keeping the brainstone"), [one for one in choices if one.to], "grid")


def actions_board(state: GaiaState, ask: Ask) -> Sheet:
    seat, player = ask.seat, state.players[ask.seat]
    names = [*on_the_board(state.rules), *own_actions(player)]
    planned = {name: planned_action(state, seat, name) for name in names}
    groups = slots.ACTION_GROUPS.ask(state.rules, state, seat)
    # With stocks, the tray has the bowls, and burning is part of paying.
    only_bowls = state.setup.options.track_bowls and not state.setup.keeps_stocks
    if state.setup.options.track_bowls and player.bowls.stone == 3:
        groups.append(_keeping_the_stone(state, seat))
    if only_bowls:
        groups.append(Group("", [Choice(Message("Burn for more power"), link("power"), icon="tokens")]))
    board = ActionBoard(
        [space_of(state, seat, name, *planned[name]) for name in names],
        slots.ACTION_PANELS.ask(state.rules, state, seat),
        pay_otherwise((choice.label, plan) for choice, plan in planned.values() if choice.entries),
        player.shown_bowls if only_bowls else None,
    )
    return Sheet(Message("Actions"), groups, template="actions", data=board, shape="board")
