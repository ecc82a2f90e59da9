"""Charges and the power bowls: their sheets, and the answers to another player as pictures."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Group, Json, Message, Outcome, Region, Sheet, Text, entry, joined, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.asking import fitting, largest_charge
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.components.phrases import FREE, in_vp
from companion.games.gaia.base.components.tracks import PROJECT_TOKENS
from companion.games.gaia.base.counts import highest_power
from companion.games.gaia.base.offers import research
from companion.games.gaia.base.rules.power import brings_token, charge_cost
from companion.games.gaia.base.state import GaiaState

_PROJECTS = sorted(set(PROJECT_TOKENS))
_SPENDING = {1: Message("a credit"), 3: Message("an ore"), 4: Message("QIC or knowledge")}


def charging(power: int, cost: int, sent: Json | list[Json], remark: Text = "") -> Choice:
    """The answer to a charge that is offered, with its cost in VP."""
    return Choice(Message("Charge {power}", power=power), sent, joined("commas", in_vp(-cost) or FREE, remark))


def _charges(state: GaiaState, seat: int, token_first: bool, fields: Json) -> list[Choice]:
    def taking(power: int) -> Json:
        return entry("charge", seat, power=power, token_first=token_first or None)

    def choice(offered: int) -> Choice:
        if not (taken := largest_charge(state, offered, taking)):
            for_the_token = taking(0) | fields if brings_token(state.players[seat]) else None
            return Choice(str(offered), for_the_token, Message("no room"))
        cost = in_vp(-charge_cost(taken)) or FREE
        detail = cost if taken == offered else Message("takes {power}, {cost}", power=taken, cost=cost)
        return Choice(str(offered), taking(taken) | fields, detail)

    return [choice(offered) for offered in range(1, highest_power(state.rules) + 1)]


def charge(state: GaiaState, ask: Ask) -> Sheet:
    # A charge that is changed still answers the same building.
    fields = {"planet": site} if (site := ask.maybe("planet", state.rules.planets)) else {}
    player, tracked = state.players[ask.seat], state.setup.options.track_bowls
    groups = [Group("", _charges(state, ask.seat, False, fields), "row")]
    if tracked and brings_token(player):
        groups = [
            Group(Message("Charge, then the token"), groups[0].choices, "row"),
            Group(Message("The token, then charge"), _charges(state, ask.seat, True, fields), "row"),
        ]
    note = (
        Message("Tap the power value on offer. The bowls hold {bowls}.", bowls=player.bowls.words)
        if tracked
        else Message("Tap what is really charged.")
    )
    return Sheet(Message("Charge from a neighbour"), groups, note)


def tile_purchases(state: GaiaState, seat: int) -> list[Choice]:
    detail = Message("4 tokens from the Gaia area")
    return [Choice(Message("Buy a tile"), move.to, detail) for move in research.tile_purchases(state, seat)]


def power(state: GaiaState, ask: Ask) -> Sheet:
    if not state.setup.options.track_bowls:
        return Sheet(Message("Power"), note=Message("This table keeps its bowls on the faction boards."))
    player = state.players[ask.seat]

    def move(label: Text, how: str, amount: int, detail: Text = "", **more: object) -> list[Choice]:
        sent = fitting(state, entry("power", ask.seat, move=how, amount=amount, **more))
        return [Choice(label, sent, detail)] if sent else []

    def amounts(how: str, among: Iterable[int] = range(1, 8), detail: Text = "", **more: object) -> list[Choice]:
        details = _SPENDING if how == "spend" else {}
        return [choice for n in among for choice in move(str(n), how, n, details.get(n, detail), **more)]

    discards = [
        choice
        for bowl in (1, 2, 3)
        for choice in move(Message("From {bowl}", bowl="I" * bowl), "discard", 1, bowl=bowl)
    ]
    rows = {
        Message("Spend"): amounts("spend"),
        # A plain “Spend” uses the brainstone for 3 power or more, so these two rows offer the opposite.
        Message("Spend, but keep the brainstone"): amounts("spend", range(3, 8), brainstone=False)
        if player.bowls.stone == 3
        else [],
        Message("Spend the brainstone"): amounts("spend", (1, 2), brainstone=True),
        Message("Burn"): amounts("burn"),
        Message("Charge for free"): amounts("charge", range(1, min(player.bowls.room, 5) + 1)),
        Message("Gain tokens"): amounts("gain", (1, 2, 3)),
        Message("Discard a token"): discards + move(Message("Brainstone"), "discard", 1, brainstone=True),
        Message("Tokens to the Gaia area"): amounts("gaia", _PROJECTS)
        + amounts("gaia", _PROJECTS, Message("with stone"), brainstone=True),
        Message("Bowl III to the Gaia area, for knowledge"): amounts("knowledge"),
    }
    others = [
        Choice(Message("Power actions"), link("actions"), icon="star"),
        Choice(Message.in_context("verb", "Correct"), link("figures"), icon="edit"),
    ]
    groups = [
        *slots.POWER_GROUPS.gather(state.rules, state, ask.seat),
        Group("", tile_purchases(state, ask.seat)),
        *(Group(title, row, "row") for title, row in rows.items()),
    ]
    return Sheet(Message("Power"), [*groups, Group("", others, "grid")], template="bowls", data=player.shown_bowls)


class Answer(NamedTuple):
    choice: Choice
    caption: Text
    icon: str
    amount: int = 0
    points: float = 0
    # None where the app does not keep them.
    bowls: Bowls | None = None
    # For a smaller charge, which is of use only to a player whose bowls fill up.
    seldom: bool = False


class Answers(NamedTuple):
    answers: list[Answer]
    # Whether the offer is declined by putting it away, which leaves these bowls.
    can_decline: bool
    bowls: Bowls | None


def _bowls(state: GaiaState, seat: int) -> Bowls | None:
    return state.players[seat].shown_bowls.copy() if state.setup.keeps_bowls else None


def _answer(state: GaiaState, seat: int, choice: Choice, first: bool) -> Answer:
    if not choice.entries:
        return Answer(choice, choice.label, "more")
    sent, out = choice.entries[-1], Outcome()
    bowls = _bowls(state.rules.book.after(state, *choice.entries, out=out), seat)
    points = sum(line.vp for line in out.lines if line.seat == seat)
    if power := sent.get("power"):
        token_first = bool(sent.get("token_first"))
        caption = Message("Token first") if token_first else Message("Charge")
        return Answer(choice, caption, "charge", power, points, bowls, seldom=not (first or token_first))
    if sent.get("take") == "nothing" or sent["kind"] == "decline":
        return Answer(choice, choice.label, "none", 0, points, bowls)
    return Answer(choice, Message("Token"), "tokens", 1, points, bowls)


def pictured_answers(state: GaiaState, seat: int, choices: Sequence[Choice], can_decline: bool = False) -> Region:
    answers = [_answer(state, seat, choice, first=not index) for index, choice in enumerate(choices)]
    return Region("answers", Answers(answers, can_decline, _bowls(state, seat)))
