"""Boosters, passing and the start of a round."""

from companion.core.kit import BeginCount, Message, Outcome, Refusal, Term, Warn, entry, fix
from companion.games.gaia.base import entries, slots, sources
from companion.games.gaia.base.components.effects import When
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.counts import income, income_sources
from companion.games.gaia.base.rules.power import hold_back_for_tiles
from companion.games.gaia.base.rules.rewards import add_lines, trigger, triggered
from companion.games.gaia.base.rules.turns import act, check_turn
from companion.games.gaia.base.state import GaiaState, Player


def boosters_in_play(state: GaiaState) -> list[str]:
    return list(state.setup.layout.boosters or state.rules.boosters)


def _check_free(state: GaiaState, booster: str, warn: Warn) -> None:
    tile = state.rules.boosters[booster]
    if booster not in boosters_in_play(state):
        warn(Message("The setup does not have the booster “{tile}” in play.", tile=tile.name), "not-in-play")
    for seat, player in enumerate(state.players if state.setup.logs_moves else ()):
        if player.booster == booster:
            warn(
                Message("The log shows the booster “{tile}” with {name}.", tile=tile.name, name=state.name(seat)),
                "booster-held",
            )


def check_booster(state: GaiaState, sent: entries.Booster, warn: Warn) -> None:
    if sent.booster:
        _check_free(state, sent.booster, warn)


def booster(state: GaiaState, sent: entries.Booster, out: Outcome) -> None:
    state.players[sent.seat].booster, state.players[sent.seat].booster_paid = sent.booster, False


def check_pass_round(state: GaiaState, sent: entries.Pass, warn: Warn) -> None:
    seat, boosters = sent.seat, state.rules.boosters
    if sent.booster and sent.booster == state.players[seat].booster:
        held = {"name": state.name(seat), "booster": boosters[sent.booster].name}
        if seat in state.passed:
            raise Refusal(Message("{name} has passed already, and taken “{booster}”.", **held), code="same-booster")
        why = Message("{name} holds the booster “{booster}”, and passing takes a different one.", **held)
        fixes = (
            fix(Message("It was “{booster}”", booster=boosters[other].name), entry("booster", seat, booster=other))
            for other in boosters_in_play(state)
            if other != sent.booster
        )
        raise Refusal(why, *fixes, code="same-booster")
    check_turn(state, seat, warn)
    if sent.booster and state.round == ROUNDS:
        warn(Message("No booster is taken in the last round."), "last-round")
    elif sent.booster:
        _check_free(state, sent.booster, warn)


def pass_round(state: GaiaState, sent: entries.Pass, out: Outcome) -> None:
    seat, player = sent.seat, state.players[sent.seat]
    act(state, sent.seat)
    if seat in state.passed:
        out.note(Term("second-pass", "A second pass scores nothing."))
    else:
        trigger(state, seat, When.PASS, out)
        state.passed.append(seat)
    player.booster, player.booster_paid = sent.booster if state.round < ROUNDS else None, False
    if state.round == ROUNDS and len(state.passed) == len(state.players):
        state.counting = True


def passing_points(state: GaiaState, seat: int) -> int:
    if seat in state.passed:
        return 0
    from_tiles = sum(vp for vp, _, _ in triggered(state, seat, When.PASS))
    return from_tiles + sum(slots.FOR_PASSING.ask(state.rules, state, seat))


def not_passed(state: GaiaState) -> dict[int, int]:
    """The seats that have yet to pass, and what that would score, at a table that logs passing."""
    if not (state.round and state.setup.logs_moves):
        return {}
    return {seat: passing_points(state, seat) for seat in state.order if seat not in state.passed}


def _check_passes(state: GaiaState, warn: Warn) -> None:
    for seat, vp in not_passed(state).items():
        if vp or seat in state.computers:
            warn(
                Message(
                    "{name} did not pass in round {round}, which would score {vp} VP. If they did, add it in the log.",
                    name=state.name(seat),
                    round=state.round,
                    vp=vp,
                ),
                "not-passed",
            )


def check_begin_count(state: GaiaState, sent: BeginCount, warn: Warn) -> None:
    if not state.counting:
        _check_passes(state, warn)


def begin_count(state: GaiaState, sent: BeginCount, out: Outcome) -> None:
    out.redundant, state.counting = state.counting, True


def check_begin_round(state: GaiaState, sent: entries.Round, warn: Warn) -> None:
    if sent.number > ROUNDS:
        count = fix(Message("Begin the final count"), entry("count"), instead=True)
        raise Refusal(Message("The game has {rounds} rounds.", rounds=ROUNDS), count, code="no-such-round")
    if sent.number < state.round:
        raise Refusal(
            Message("Round {round} has begun. To go back, undo its start in the log.", round=state.round),
            code="round-over",
        )
    if sent.number > state.round:
        _check_passes(state, warn)


def _power_income(player: Player) -> None:
    paid = income_sources(player)
    outcomes = player.bowls.after_income([gain.charge for gain in paid], [gain.tokens for gain in paid])
    for bowls in outcomes:
        player.back_from_gaia = bowls.return_from_gaia_area(2 if player.can(Ability.RETURN_TO_BOWL_2) else 1)
    player.bowls, player.income_orders = outcomes[0], outcomes
    hold_back_for_tiles(player)


def begin_round(state: GaiaState, sent: entries.Round, out: Outcome) -> None:
    if sent.number == state.round:
        out.redundant = True
        return
    state.round, state.order, state.passed, state.taken = sent.number, state.next_order, [], {}
    state.moved_last = None
    for seat, player in enumerate(state.players):
        player.received = income(player)
        out.score(seat, player.received.vp, sources.INCOME, Message("income of {name}", name=state.name(seat)))
        add_lines(seat, player.received, out, sources.INCOME)
        if state.setup.options.track_bowls:
            _power_income(player)
        # A step may have been declined, so it is pointed out only in its own round.
        player.skipped = [
            due for due in player.skipped + player.follow_ups if due.can_be_late and due.kind != "research"
        ]
        player.booster_paid, player.used, player.follow_ups = True, set(), []
        player.forming, player.paid_to_gaia, player.converted_gaiaformers, player.extra_turns = set(), 0, 0, 0
