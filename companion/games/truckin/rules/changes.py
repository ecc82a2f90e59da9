"""Playing on with other rules, routes or players. What has been scored and paid stays as it was."""

from companion.core.kit import Counted, Message, Outcome, Refusal, Warn
from companion.games.truckin.entries import NewRules, TakeHand, TakeOver
from companion.games.truckin.rules.known import check_galaxy, check_route
from companion.games.truckin.setup import MOST_ROUTES, NEEDS_CARDS, Route, TruckinOptions, reachable
from companion.games.truckin.state import TruckinState


def _check_closing(state: TruckinState, closed: int) -> None:
    others = (route for number, route in state.routes.items() if number != closed)
    if len(reachable(0, others)) < len(state.setup.planets):
        name = state.setup.route_name(closed)
        why = Message("Without {route} the galaxy would fall apart. Open another route first.", route=name)
        raise Refusal(why, code="galaxy-not-connected")


def _check_route(state: TruckinState, number: int, length: int) -> None:
    known = state.setup.numbered_routes | state.rerouted
    if not state.setup.ends(number) or (not length and number not in known):
        check_route(state, number)
    if not length:
        _check_closing(state, number)
    elif number not in known and len(known) >= MOST_ROUTES:
        why = Message("A galaxy has {most} routes at most, open or closed.", most=MOST_ROUTES)
        raise Refusal(why, code="galaxy-full")


def check_new_rules(state: TruckinState, sent: NewRules, warn: Warn) -> None:
    check_galaxy(state)
    if sent.rounds and sent.rounds < state.round:
        rounds = Counted("{count} round", "{count} rounds", count=sent.rounds)
        why = Message("This is round {round}, so the game cannot end after {rounds}.", round=state.round, rounds=rounds)
        raise Refusal(why, code="rounds-played")
    if sent.cards and not state.cards:
        why = Message("The app does not know the paper hands, so it cannot take them over.")
        raise Refusal(why, code="cards-on-paper")
    if sent.cards is False and state.bots:
        raise Refusal(NEEDS_CARDS, code="cards-on-paper")
    if sent.route is not None and sent.length is not None:
        _check_route(state, sent.route, sent.length)
    elif (sent.route, sent.length) != (None, None):
        raise Refusal(Message("“route” and “length” go together."), code="missing-field")


def _options(state: TruckinState, sent: NewRules) -> TruckinOptions:
    changed = sent.model_dump(include=set(TruckinOptions.model_fields), exclude_none=True)
    return state.options.model_copy(update=changed | ({"rounds": None} if sent.rounds == 0 else {}))


def _close(state: TruckinState, number: int) -> None:
    if (owner := state.owners.get(number)) is not None:
        state.players[owner].closed.append(state.worth(number))
    state.set_owner(number, None)
    state.mined.discard(number)
    if state.attack_ship == number:
        state.attack_ship = state.blocked = None
    state.rerouted[number] = None


def _set_length(state: TruckinState, number: int, length: int) -> None:
    if number in state.owners:
        state.scored_as[number] = state.worth(number)
    ends = state.setup.ends(number)
    assert ends
    state.rerouted[number] = Route(a=ends[0], b=ends[1], length=length)


def new_rules(state: TruckinState, sent: NewRules, out: Outcome) -> None:
    before = state.options, state.routes
    state.agreed = _options(state, sent)
    if sent.route is not None and sent.length:
        _set_length(state, sent.route, sent.length)
    elif sent.route is not None:
        _close(state, sent.route)
    if state.cards and not state.options.cards:
        state.hands_to_take = {seat: +hand for seat, hand in enumerate(state.cards.hands) if hand.total()}
        state.cards = None
    out.redundant = before == (state.options, state.routes)


def check_take_hand(state: TruckinState, sent: TakeHand, warn: Warn) -> None:
    if state.cards:
        raise Refusal(Message("This table's cards are on the phones."), code="cards-on-phones")


def take_hand(state: TruckinState, sent: TakeHand, out: Outcome) -> None:
    out.redundant = state.hands_to_take.pop(sent.seat, None) is None


def check_take_over(state: TruckinState, sent: TakeOver, warn: Warn) -> None:
    if sent.bot and not state.cards:
        raise Refusal(NEEDS_CARDS, code="cards-on-paper")


def take_over(state: TruckinState, sent: TakeOver, out: Outcome) -> None:
    out.redundant = state.bots.pop(sent.seat, None) == sent.bot
    if sent.bot:
        state.bots[sent.seat] = sent.bot
