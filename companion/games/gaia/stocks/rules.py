"""Conversions, boosts, and a gaiaformer's tokens. These hold even where the stocks are no longer kept."""

from companion.core.kit import Checked, Entry, Message, Outcome, Price, Refusal, Term, Warn, costs, in_all, nothing
from companion.games.gaia.base import entries, sources
from companion.games.gaia.base.bowls import GAIA_AREA, Bowls
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.base.components.phrases import in_tokens
from companion.games.gaia.base.counts import spare_gaiaformers
from companion.games.gaia.base.rules.building import check_spare_gaiaformers
from companion.games.gaia.base.rules.power import (
    check_spending,
    lacks_tokens,
    project_tokens,
    spend_power,
    warn_of_few_tokens,
)
from companion.games.gaia.base.rules.rewards import receive_gain
from companion.games.gaia.base.rules.turns import check_institute, need_faction
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.tally import Tally
from companion.games.gaia.stocks.components import CONVERSIONS_SOURCE
from companion.games.gaia.stocks.entries import (
    Boosted,
    BoostedDeliver,
    BoostedFly,
    BoostedGaiaformer,
    BoostedMine,
    Convert,
)
from companion.games.gaia.stocks.state import account


def check_convert(state: GaiaState, sent: Convert, warn: Warn) -> None:
    seat, player, row, name = sent.seat, state.players[sent.seat], sent.row, state.name(sent.seat)
    if row.faction:
        need_faction(state, seat, row.faction)
    if row.needs_institute and state.setup.logs_moves:
        check_institute(state, seat, warn)

    if row.pay == "power":
        check_spending(state, seat, sent.paid, warn, sent.brainstone)
    elif row.pay == "token" and state.setup.options.track_bowls and player.bowls.tokens[3] < sent.paid:
        warn(Message("{name}'s bowl III held too few tokens for this.", name=name), "too-few-tokens")
    elif row.pay == "gaiaformer" and state.setup.logs_moves:
        check_spare_gaiaformers(state, seat, sent.paid, warn)
    elif row.pay == "gaia-power" and state.setup.keeps_stocks and account(player).gaia_power < sent.paid:
        warn(Message("{name}'s Gaia phase had too little power left for this.", name=name), "cannot-pay")


def price_of_convert(state: GaiaState, sent: Convert) -> Price:
    return costs(CONVERSIONS_SOURCE, **{sent.row.resource: sent.paid})


def convert(state: GaiaState, sent: Convert, out: Outcome) -> None:
    player = state.players[sent.seat]
    if sent.pay == "power":
        spend_power(state, sent.seat, out, sent.brainstone)
    elif sent.pay == "token":
        player.settle_income()
        player.bowls.move(3, GAIA_AREA, sent.paid)
    elif sent.pay == "gaiaformer":
        player.converted_gaiaformers += min(sent.paid, spare_gaiaformers(player))
    elif sent.pay == "gaia-power":
        account(player).gaia_power = max(0, account(player).gaia_power - sent.paid)
    receive_gain(state, sent.seat, sent.row.gain.times(sent.times), out, CONVERSIONS_SOURCE)


def check_boosts(state: GaiaState, sent: Boosted, warn: Warn) -> None:
    if sent.kind == "fly" and "flights" not in state.parts:
        raise Refusal(Message("This table plays without ships."), code="module-off")
    if sent.boosts is not None and isinstance(sent, entries.Founding) and not sent.is_carried:
        raise Refusal(Message("“boosts” go with a ship's move."), code="wrong-fields")
    check_spending(state, sent.seat, int("power" in (sent.boosts or ())), warn)


def price_of_boosts(state: GaiaState, sent: Boosted) -> Price:
    return costs(sources.RANGE, **dict.fromkeys(sent.boosts, 1)) if sent.boosts else ()


def check_project(state: GaiaState, sent: entries.Gaiaformer, warn: Warn) -> None:
    """The base game warns if even the brainstone would not do."""
    player = state.players[sent.seat]
    needed = project_tokens(player, sent.takes_grants)
    if player.bowls.needs_stone(needed) and not lacks_tokens(state, sent.seat, needed):
        warn_of_few_tokens(state, sent.seat, warn)


def pay_from_the_bowls(state: GaiaState, sent: Entry, out: Outcome) -> None:
    """A boost's power, and then a gaiaformer's tokens, before the move can bring any."""
    if isinstance(sent, Boosted) and sent.boosts:
        spend_power(state, sent.seat, out)
    if isinstance(sent, entries.Gaiaformer) and (tokens := in_all(out.paid)["tokens"]):
        player = state.players[sent.seat]
        player.settle_income()
        moved = player.bowls.remove(tokens)
        player.bowls.tokens[GAIA_AREA] += moved
        if moved and state.setup.keeps_bowls:
            out.note(Term("gaia-area-got", Message("The Gaia area got {tokens}.", tokens=in_tokens(moved))))


def begin_round(state: GaiaState, sent: entries.Round, out: Outcome) -> None:
    for player in state.players:
        account(player).gaia_power = player.back_from_gaia if player.faction_id == "terrans" else 0
        account(player).fell_short = 0


def done(state: GaiaState, sent: entries.Done, out: Outcome) -> None:
    account(state.players[sent.seat]).gaia_power = 0


def forget_corrections(state: GaiaState, sent: Tally, out: Outcome) -> None:
    """Once stocks are no longer kept, an earlier correction of one says nothing of the leftovers."""
    after_play = state.counting and not state.setup.options.score_sheet
    if sent.final or sent.seat in state.counted or after_play:
        return
    player = state.players[sent.seat]
    if not state.setup.keeps_stocks:
        player.extra |= dict.fromkeys(RESOURCES, 0)
        player.gave_leftovers = False
    if not state.setup.options.track_bowls:
        player.bowls = Bowls()


_BOOSTS: Checked[GaiaState] = Checked(check_boosts, nothing, price_of_boosts)
RULES: dict[type[Entry], Checked[GaiaState]] = {
    Convert: Checked(check_convert, convert, price_of_convert),
    **dict.fromkeys((BoostedFly, BoostedDeliver, BoostedMine, BoostedGaiaformer), _BOOSTS),
    entries.Gaiaformer: Checked(check_project, nothing),
    entries.Round: Checked(nothing, begin_round),
    entries.Done: Checked(nothing, done),
    Tally: Checked(nothing, forget_corrections),
}
