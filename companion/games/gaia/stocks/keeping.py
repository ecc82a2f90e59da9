"""Keeping the stocks: every entry pays its price, and then takes its gains up to the limits.

What falls short, is wasted or is corrected gets a line too, so an entry's lines add up to its change of the stock.
"""

from companion.core.kit import Entry, Json, Message, Outcome, Term, in_all
from companion.core.messages import id_of
from companion.games.gaia.base.components.figures import BOWL_FIGURES, RESOURCES
from companion.games.gaia.base.components.prices import amounts_in_words
from companion.games.gaia.base.counts import figure, spare_gaiaformers
from companion.games.gaia.base.entries import Move, Round, Use
from companion.games.gaia.base.plans import SHORTAGES
from companion.games.gaia.base.sources import WASTED
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.base.tally import Tally
from companion.games.gaia.stocks.components import CORRECTED, LIMITS, UNPAID
from companion.games.gaia.stocks.entries import Boosted
from companion.games.gaia.stocks.state import account, stock_of

# The notes that tell a player to move the markers on the faction board.
_MARKER_NOTES = frozenset({"take", "pay", "pay-and-range", "pay-range", "starting-level"})


def room_for(resource: str, held: int, gained: int) -> int:
    """How much of a gain a stock takes. One that was corrected to above its limit keeps that."""
    return min(gained, max(0, LIMITS[resource] - held)) if resource in LIMITS else gained


def note_corrections(state: GaiaState, sent: Entry, out: Outcome) -> None:
    if isinstance(sent, Tally):
        player = state.players[sent.seat]
        for name in filter(sent.counts.__contains__, RESOURCES):
            out.gain(sent.seat, name, sent.counts[name] - figure(player, name), CORRECTED)
        if not sent.counts.keys().isdisjoint({*RESOURCES, *BOWL_FIGURES, "brainstone"}):
            account(player).fell_short = 0


def _pay(state: GaiaState, seat: int, price: dict[str, int], out: Outcome) -> None:
    player, short = state.players[seat], {}
    for name, amount in price.items():
        paid = min(amount, figure(player, name))
        player.add(name, -paid)
        out.gain(seat, name, amount - paid, UNPAID)
        short[name] = amount - paid
    if goods := amounts_in_words(short):
        out.warn(Message("{name}'s stock was short of {goods}.", name=state.name(seat), goods=goods), "cannot-pay")


def _take(state: GaiaState, seat: int, gains: dict[str, int], out: Outcome) -> None:
    player, wasted = state.players[seat], {}
    for name, amount in gains.items():
        taken = room_for(name, figure(player, name), amount)
        player.add(name, taken)
        out.gain(seat, name, taken - amount, WASTED)
        wasted[name] = amount - taken
    if goods := amounts_in_words(wasted):
        out.note(Term("wasted", Message("{name} has no room for {goods}.", name=state.name(seat), goods=goods)))


def settle(state: GaiaState, sent: Entry, out: Outcome) -> None:
    out.notes = tuple(note for note in out.notes if id_of(note) not in _MARKER_NOTES)
    if isinstance(sent, Use | Boosted) and (power := in_all(out.paid).get("power")):
        out.note(Term("paid", Message("Paid {goods}.", goods=amounts_in_words({"power": power}))))
    lines = [line for line in out.resources if line.resource in RESOURCES and line.source is not CORRECTED]
    for seat in sorted({line.seat for line in lines}):
        own = [line for line in lines if line.seat == seat]
        price = in_all(line._replace(amount=-line.amount) for line in own if line.amount < 0)
        gains = in_all(line for line in own if line.amount > 0)
        if price:
            out.note(Term("paid", Message("Paid {goods}.", goods=amounts_in_words(price))))
            _pay(state, seat, price, out)
        if gains and not isinstance(sent, Round):
            out.note(Term("got", Message("Got {goods}.", goods=amounts_in_words(gains))))
        _take(state, seat, gains, out)
    if isinstance(sent, Move) and any(warning.id in SHORTAGES for warning in out.warnings):
        own_account, unpaid = account(state.players[sent.seat]), (one for one in out.resources if one.source is UNPAID)
        own_account.fell_short += 1
        own_account.lacked = next((line.resource for line in unpaid if line.amount), "bowl-3")


def convertible_gaiaformers(player: Player) -> int:
    return spare_gaiaformers(player) if player.faction_id == "baltaks" else 0


def summarise(state: GaiaState, seat: int, summary: Json) -> None:
    if state.setup.keeps_stocks:
        summary["resources"] = stock_of(state.players[seat])
