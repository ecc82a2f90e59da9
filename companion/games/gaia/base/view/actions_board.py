"""The board of once-a-round actions: which are taken and by whom, and what the others cost."""

from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Group, Message, Region, Sheet, Text, capital, in_all, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.plans import Plan
from companion.games.gaia.base.rules.turns import own_actions
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.actions import action_choice, planned_action
from companion.games.gaia.base.view.bills import Bill, bill_of, pay_otherwise, signs
from companion.games.gaia.base.view.faces import Glyph, action_band, action_kind
from companion.games.gaia.ruleset import Ruleset

_SHELVES: dict[str, Text] = {"power": Message("Power"), "qic": Message("QIC"), "own": Message("Your own")}


class Space(NamedTuple):
    choice: Choice
    picture: tuple[Glyph, ...]
    caption: Text
    bill: Bill
    wasted: tuple[Glyph, ...]
    taker: int | None


class Board(NamedTuple):
    # Each with the kind of its actions and its title.
    shelves: list[tuple[str, Text, list[Space]]]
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
    choice, bill = Choice(capital(action.name), None, action.cost), Bill(signs(in_all(action.whole_price)))
    return Space(choice, action_band(action).glyphs, "", bill, (), state.taken.get(name))


def space_of(state: GaiaState, seat: int, name: str, choice: Choice, plan: Plan | None) -> Space:
    action = state.rules.actions[name]
    bill = bill_of(plan) if plan and choice.to else Bill(signs(in_all(action.whole_price)))
    # A power action's picture says it all, and so does a gain's.
    caption = action.short or ("" if action.power else capital(action.what) if action.what else "")
    pointless = plan and "token-not-held" in plan.warnings
    return Space(
        replace(choice, primary=bool(choice.to) and bill.can_pay and not pointless),
        action_band(action).glyphs,
        caption,
        bill,
        signs(plan.wasted) if plan and choice.to and state.setup.keeps_stocks and not action.grant else (),
        seat if name in state.players[seat].used else state.taken.get(name),
    )


def _keeping_the_stone(state: GaiaState, seat: int) -> Group:
    names = (name for name, action in state.rules.actions.items() if action.power and not action.lies_on)
    choices = (action_choice(state, seat, name, with_stone=False) for name in names)
    return Group(Message("Power actions, keeping the brainstone"), [one for one in choices if one.to], "grid")


def actions_board(state: GaiaState, ask: Ask) -> Sheet:
    seat, player, rows = ask.seat, state.players[ask.seat], state.rules.actions
    names = [*on_the_board(state.rules), *own_actions(player)]
    planned = {name: planned_action(state, seat, name) for name in names}
    shelves = [
        (
            kind,
            title,
            [space_of(state, seat, name, *planned[name]) for name in names if action_kind(rows[name]) == kind],
        )
        for kind, title in _SHELVES.items()
    ]
    groups = slots.ACTION_GROUPS.gather(state.rules, state, seat)
    # With stocks, the tray has the bowls, and burning is part of paying.
    only_bowls = state.setup.options.track_bowls and not state.setup.keeps_stocks
    if state.setup.options.track_bowls and player.bowls.stone == 3:
        groups.append(_keeping_the_stone(state, seat))
    if only_bowls:
        groups.append(Group("", [Choice(Message("Burn for more power"), link("power"), icon="tokens")]))
    board = Board(
        shelves,
        list(slots.ACTION_PANELS.ask(state.rules, state, seat)),
        pay_otherwise((choice.label, plan) for choice, plan in planned.values() if choice.entries),
        player.shown_bowls if only_bowls else None,
    )
    return Sheet(Message("Actions"), groups, template="actions", data=board, shape="board")
