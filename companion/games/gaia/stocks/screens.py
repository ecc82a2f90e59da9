"""Prompts and plain sheets for resources."""

import json
from collections.abc import Iterator

from companion.core.kit import (
    Ask,
    Choice,
    Counted,
    Group,
    Json,
    Message,
    Prompt,
    Refusal,
    Sheet,
    Text,
    Viewer,
    capital,
    entry,
    joined,
    link,
)
from companion.core.validation import validate
from companion.games.gaia.base.asking import offer
from companion.games.gaia.base.components.phrases import NO_THING
from companion.games.gaia.base.components.prices import amounts_in_words, price_words
from companion.games.gaia.base.entries import Move
from companion.games.gaia.base.final import LEFTOVERS_PER_VP, leftovers, not_in_the_log
from companion.games.gaia.base.plans import plan
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.starmap.state import map_of
from companion.games.gaia.stocks.components import CONVERSIONS
from companion.games.gaia.stocks.offers import gaia_power
from companion.games.gaia.stocks.outlook import outlook, still_affordable
from companion.games.gaia.stocks.paying import converting
from companion.games.gaia.stocks.state import account, stock_of

_LONGEST_MOVE = 600


def wasted_with(state: GaiaState, seat: int, booster: str) -> Text:
    """All that the next income would waste, if this booster adds to that."""
    wasted = outlook(state, seat, booster).wasted
    return Message("wastes {goods}", goods=amounts_in_words(wasted)) if wasted != outlook(state, seat).wasted else ""


def before_passing(state: GaiaState, seat: int) -> Iterator[Group]:
    if wasted := amounts_in_words(outlook(state, seat).wasted):
        too_much = Choice(Message("The next income would waste {goods}", goods=wasted), link("actions"), icon="credits")
        yield Group("", [too_much])
    if choices := still_affordable(state, seat):
        yield Group(Message("You can still pay for"), choices, "row")


def _gaia_phase(state: GaiaState, seat: int, power: int) -> Prompt:
    choices = []
    for row in CONVERSIONS.values():
        if row.pay == "gaia-power" and row.rate <= power:
            # Credits take all that is left, so that they are one tap.
            times = power if row.rate == 1 else 1
            choices.append(Choice(row.gain.times(times).words, converting(seat, row, times), icon=row.get))
    left = Counted("{count} power to convert.", "{count} power to convert.", count=power)
    return Prompt(Message("The Gaia phase"), [*choices, Choice(Message("Done"), entry("done", seat))], seat, left)


def reminders(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    """They come after the income, as the Gaia phase does."""
    for seat in viewer.answers_for if not state.is_over else ():
        if power := gaia_power(state, seat):
            yield _gaia_phase(state, seat, power)


def _leftovers(state: GaiaState, seat: int) -> Prompt:
    player = state.players[seat]
    left, goods = leftovers(player), amounts_in_words(stock_of(player)) or NO_THING
    return Prompt(
        Message("{left} left over, for {vp} VP", left=left, vp=left // LEFTOVERS_PER_VP),
        [Choice(Message.in_context("verb", "Correct"), link("stock", seat=seat))],
        seat,
        Message("{goods:capital}; the bowls hold {bowls}.", goods=goods, bowls=player.bowls.words),
    )


def questions(state: GaiaState, viewer: Viewer) -> Iterator[Prompt]:
    if state.counting and not state.finished:
        yield from (_leftovers(state, seat) for seat in state.seats if state.players[seat].has_economy)
        return
    for seat in viewer.answers_for:
        if (own := account(state.players[seat])).fell_short:
            figure = link("stock", seat=seat, of=own.lacked)
            correct = Choice(Message("Correct the stock"), figure, primary=True)
            key = f"short.{seat}.{state.round}.{own.fell_short}"
            yield Prompt(Message("The stock could not pay for a move"), [correct], seat, key=key)


def counts_itself(state: GaiaState) -> bool:
    all_drawn = all(presence.all_drawn for presence in map_of(state).players)
    federations_known = all_drawn or "federated-structures" not in state.setup.final_tiles
    return federations_known and not any(not_in_the_log(state, seat) for seat in state.seats)


def _move_asked(state: GaiaState, ask: Ask) -> list[Json]:
    """The entries that `Plan.ways_to_pay` put into the address. Empty if they are not moves of this seat."""
    text = ask.params.get("move", "")
    try:
        entries = list(json.loads(text[:_LONGEST_MOVE]))
        read = [validate(state.rules.kinds[own.pop("kind")], json.dumps(own)) for own in map(dict.copy, entries)]
    except (ValueError, TypeError, LookupError, AttributeError):
        return []
    return entries if all(isinstance(sent, Move) and sent.seat == ask.seat for sent in read) else []


def pay(state: GaiaState, ask: Ask) -> Sheet:
    entries = _move_asked(state, ask)
    if not (whole := plan(state, offer(state, *entries)) if entries else None):
        raise Refusal(Message("That choice is no longer open. Close this and pick again."), code="choice-gone")
    ways = [whole, *whole.others] if whole.can_pay else []
    choices = [
        Choice(capital(way.payment.words) or Message("From the stock"), way.to, primary=way is whole) for way in ways
    ]
    if whole.payment.exchanges or not whole.can_pay:
        short = whole.payment.words if whole.payment.missing else ""
        choices.append(Choice(Message("Log it unpaid"), whole.unpaid.to, short))
    note = joined("dots", whole.move.describe(state.setup), price_words(whole.price))
    return Sheet(Message("How to pay"), [Group("", choices)], note, for_one=True)
