"""The rules of the Automa's entries, and what changes for the player's."""

from collections.abc import Callable

from companion.core.kit import (
    Checked,
    Counted,
    Entry,
    Json,
    Message,
    Outcome,
    Refusal,
    SeatEntry,
    Term,
    Text,
    Warn,
    nothing,
)
from companion.games.gaia.automa import actions, choosing, deck
from companion.games.gaia.automa.actions import Turn
from companion.games.gaia.automa.components import AUTOMA, CARDS, FEWEST_CARDS, LAST_EARLY_ROUND, PASSING_VP, PLAYER
from companion.games.gaia.automa.entries import AutomaBooster, AutomaMove, AutomaStart, AutomaTurn
from companion.games.gaia.automa.state import ID, Deed, Reason, Report, automa_of
from companion.games.gaia.base import entries, sources
from companion.games.gaia.base.components.phrases import with_full_stop
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.components.tracks import TRACKS
from companion.games.gaia.base.counts import figure
from companion.games.gaia.base.rules.structures import in_supply, put
from companion.games.gaia.base.state import GaiaState, Player
from companion.games.gaia.base.tally import Tally
from companion.games.gaia.lost_fleet.entries import TakeArtifact
from companion.games.gaia.starmap.entries import Decline

_CARDS = Term("automa-cards", "Automa's cards")
_TALLIED = {"vp", "research", "satellites"}


def _is_a_correction(sent: Entry) -> bool:
    if isinstance(sent, Tally):
        levels = sent.counts.get("research", {})
        return sent.counts.keys() <= _TALLIED and not any(levels[track] for track in levels.keys() - TRACKS.keys())
    return isinstance(sent, entries.StructureCorrection | entries.Booster)


def check_seat(state: GaiaState, sent: Entry) -> None:
    """Ahead of every other check."""
    if not isinstance(sent, SeatEntry):
        return
    if isinstance(sent, AutomaMove) and sent.seat != AUTOMA:
        raise Refusal(Message("Only the Automa plays by its cards."), code="wrong-seat")
    if sent.seat == AUTOMA and not (isinstance(sent, AutomaMove) or _is_a_correction(sent)):
        why = Message(
            "The Automa plays by its cards. Only its points, structures, booster, satellites and its levels on the six "
            "usual tracks can be corrected."
        )
        raise Refusal(why, code="wrong-seat")
    if isinstance(sent, entries.Tech) and sent.tile in state.players[AUTOMA].covered:
        raise Refusal(Message("The Automa has removed that tile from the game."), code="tile-taken")
    if isinstance(sent, TakeArtifact):
        raise Refusal(Message("A game with the Automa has no artifacts."), code="not-in-play")


def _report(turn: Turn, support: int, action: int | None = None) -> None:
    own = automa_of(turn.state)
    if own.answered:
        own.reports, own.answered = [], False
    points = tuple((line.label, int(line.vp)) for line in turn.out.lines)
    own.reports.append(Report(action, support, tuple(turn.deeds), points))
    turn.out.deeds = tuple(with_full_stop(deed.text) for deed in turn.deeds)


def _homes(state: GaiaState) -> list[str]:
    home = state.players[AUTOMA].faction.home
    return [planet for planet in choosing.empty_planets(state) if state.rules.planets[planet].printed == home]


def has_a_mine_to_place(state: GaiaState) -> bool:
    automa = state.players[AUTOMA]
    return automa.starts < len(automa.faction.starts) and bool(_homes(state)) and in_supply(automa, "mine")


def check_start(state: GaiaState, sent: AutomaStart, warn: Warn) -> None:
    if not has_a_mine_to_place(state):
        raise Refusal(Message("The Automa has placed all the starting mines that it can."), code="too-many-starts")


def start(state: GaiaState, sent: AutomaStart, out: Outcome) -> None:
    turn, why = Turn(state, CARDS[sent.card], out), Message("Empty planets of its home type")
    chosen = choosing.choose(state, _homes(state), why, turn.card, choosing.near_the_middle(state))
    put(state, AUTOMA, chosen.planet, "mine")
    state.players[AUTOMA].starts += 1
    turn.deeds.append(chosen.deed("mine", Message("Mine on {planet}", planet=state.rules.planets[chosen.planet].name)))
    _report(turn, sent.card)


def _close_the_row(state: GaiaState, *_: object) -> None:
    """A booster that was taken leaves it, and one that was handed back goes to its right end."""
    own, held = automa_of(state), [player.booster for player in state.players]
    own.row = [name for name in dict.fromkeys([*own.row, *state.setup.layout.boosters]) if name not in held]


def _take_booster(state: GaiaState, place: int) -> tuple[Text, Reason]:
    row = automa_of(state).row
    name = state.players[AUTOMA].booster = row[(place - 1) % len(row)]
    _close_the_row(state)
    return state.rules.boosters[name].name, Reason(Message("The card takes booster {place} from the left", place=place))


def check_first_booster(state: GaiaState, sent: AutomaBooster, warn: Warn) -> None:
    if state.players[AUTOMA].booster:
        raise Refusal(Message("The Automa holds a booster already."), code="booster-held")


def first_booster(state: GaiaState, sent: AutomaBooster, out: Outcome) -> None:
    turn = Turn(state, CARDS[sent.card], out)
    booster, why = _take_booster(state, turn.card.first_booster)
    turn.deeds.append(Deed("pass", Message("It takes the booster “{booster}”", booster=booster), (why,)))
    _report(turn, sent.card)


def check_turn(state: GaiaState, sent: AutomaTurn, warn: Warn) -> None:
    if AUTOMA in state.passed:
        raise Refusal(Message("The Automa has passed in this round."), code="already-passed")
    if not (state.round and state.players[AUTOMA].booster) or has_a_mine_to_place(state):
        why = Message("The Automa's turns begin in round 1, once it has its starting mines and a booster.")
        raise Refusal(why, code="not-set-out")
    deck.check_cards(state, sent.cards)


def _passing_vp(state: GaiaState) -> int:
    early, late = PASSING_VP[(state.setup.round_tiles or ())[state.round - 1]]
    return early if state.round <= LAST_EARLY_ROUND else late


def passing_points(state: GaiaState, seat: int) -> int:
    return actions.with_its_bonus(state, _passing_vp(state)) if seat == AUTOMA else 0


def _pass(turn: Turn, why: Text) -> None:
    state = turn.state
    turn.gain(_passing_vp(state), sources.ROUND_TILES, sources.A_ROUND_TILE)
    state.passed.append(AUTOMA)
    if state.round < ROUNDS:
        booster, counted = _take_booster(state, turn.card.booster)
        text = Message("It passes, and takes “{booster}”", booster=booster)
        turn.deeds.append(Deed("pass", text, (Reason(why), counted)))
    else:
        state.players[AUTOMA].booster = None
        state.counting |= PLAYER in state.passed
        turn.deeds.append(Deed("pass", Message("It passes"), (Reason(why),)))


def take_turn(state: GaiaState, sent: AutomaTurn, out: Outcome) -> None:
    deck.turn_up(state, sent.cards)
    turned, left = automa_of(state).turned, deck.cards_left(state)
    support, action = turned[-2:] if sent.cards else (turned[-1], None)
    turn, state.moved_last = Turn(state, CARDS[support], out), AUTOMA
    if action is None:
        _pass(turn, Message("Its deck is empty"))
    elif CARDS[action].pass_mark and left < FEWEST_CARDS:
        why = Counted(
            "The action card has the pass mark, and leaves {count} card",
            "The action card has the pass mark, and leaves {count} cards",
            count=left,
        )
        _pass(turn, why)
    else:
        turn.gain(CARDS[action].vp, _CARDS, Term("card", "card"))
        actions.take(turn, CARDS[action].action)
        if not turn.deeds:
            no_choice = Reason(Message("It has no valid choice for this action"))
            turn.deeds.append(Deed("none", Message("Nothing to move"), (no_choice,)))
    _report(turn, support, action)


def check_booster(state: GaiaState, sent: entries.Booster | entries.Pass, warn: Warn) -> None:
    if sent.booster not in automa_of(state).row and not (isinstance(sent, entries.Pass) and state.round == ROUNDS):
        row = [state.rules.boosters[name].name for name in automa_of(state).row]
        raise Refusal(Message("Take a booster from the row: {boosters:or}.", boosters=row), code="not-in-the-row")


def begin_round(state: GaiaState, sent: entries.Round, out: Outcome) -> None:
    automa_of(state).turned = []


def after_entry(state: GaiaState, sent: Entry, out: Outcome) -> None:
    own, automa = automa_of(state), state.players[AUTOMA]
    # Setting out goes on without a mine that has no planet to go to.
    if automa.starts < len(automa.faction.starts) and not has_a_mine_to_place(state):
        automa.starts = len(automa.faction.starts)
    # Whoever has gone on has seen the reports. A charge of 1 may have been taken by the app.
    is_a_move = state.moved_last == PLAYER or (isinstance(sent, entries.Start | entries.Booster) and not state.round)
    if (isinstance(sent, SeatEntry) and sent.seat == PLAYER and is_a_move) or (sent.opens_phase and not out.redundant):
        own.reports = []
    elif isinstance(sent, entries.Done | Decline) or (isinstance(sent, entries.Charge) and sent.power > 1):
        own.answered = True
    if not own.reports:
        own.answered = False


# The final tiles that it counts in its own way.
PIECES: dict[str, Callable[[Player], int]] = {
    "federated-structures": lambda player: 0 if player.has_economy else max(0, figure(player, "structures") - 1),
    "trade-tokens": lambda player: 0 if player.has_economy else figure(player, "satellites"),
}


def summarise(state: GaiaState, seat: int, summary: Json) -> None:
    if ID in state.parts and seat == AUTOMA:
        automa, covered = state.players[AUTOMA], [name for name, taker in state.taken.items() if taker == AUTOMA]
        summary |= {"planets": dict(automa.structures), "covered": sorted(covered), "booster": automa.booster}


RULES: dict[type[Entry], Checked[GaiaState]] = {
    AutomaStart: Checked(check_start, start),
    AutomaBooster: Checked(check_first_booster, first_booster),
    AutomaTurn: Checked(check_turn, take_turn),
    entries.Booster: Checked(check_booster, _close_the_row),
    entries.Pass: Checked(check_booster, _close_the_row),
    entries.Round: Checked(nothing, begin_round),
}
