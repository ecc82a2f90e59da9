"""Drawing a stage card, and what all stages share."""

from companion.core.kit import Counted, Fix, Message, Outcome, Refusal, Warn, entry, fix, joined, nothing
from companion.games.truckin.components import HAND_LIMIT, STAGES
from companion.games.truckin.entries import Done, DrawStage
from companion.games.truckin.rules.known import check_galaxy
from companion.games.truckin.state import TruckinState, Turn

_NO_STAGE = Message("No stage has been drawn yet.")


def check_draw(state: TruckinState, sent: DrawStage, warn: Warn) -> None:
    check_galaxy(state)
    if state.last_round_drawn:
        raise Refusal(
            Counted("The table agreed on {count} round.", "The table agreed on {count} rounds.", count=state.round),
            fix(Message("End the game"), entry("finish"), instead=True),
            fix(Message("Play one more round"), entry("rules", rounds=state.round + 1)),
            code="no-rounds-left",
        )
    if sent.seat != state.next_drawer:
        name = state.name(state.next_drawer)
        why = Message("Stages are drawn in turn from the First Fleet marker: {name} is next.", name=name)
        raise Refusal(why, code="out-of-turn")
    if sent.stage in state.drawn and not state.round_complete:
        why = Message("Each stage card is drawn once a round, and {stage} is taken.", stage=STAGES[sent.stage].name)
        raise Refusal(why, code="stage-taken")
    if due := state.due("demand"):
        warn(Message("{names} had yet to draw.", names=map(state.name, due)), "cards-due")
    if due := state.due("attack"):
        warn(Message("{names} had yet to discard.", names=map(state.name, due)), "cards-due")


def _cards_due(state: TruckinState, stage: str) -> dict[int, int]:
    if state.cards and stage == "demand":
        return dict.fromkeys(state.seats, state.options.draws)
    sizes = (hand.total() for hand in state.cards.hands) if state.cards and stage == "attack" else ()
    return {seat: size // 2 for seat, size in enumerate(sizes) if size > HAND_LIMIT}


def last_cards(state: TruckinState) -> int | None:
    """How many cards are left to draw, if those are too few for a Demand stage."""
    if not state.cards:
        return None
    left = state.cards.deck.total() + state.cards.pile.total()
    return left if left < state.options.draws * len(state.seats) else None


def draw(state: TruckinState, sent: DrawStage, out: Outcome) -> None:
    if state.round_complete:
        state.round, state.drawn, state.rolled = state.round + 1, [], None
    state.drawn.append(sent.stage)
    if state.cards and not (state.turn and state.turn.stage == "attack"):
        state.cards.taken = {}
    state.turn = Turn(sent.stage, sent.seat, sent.stage not in state.stages_played, _cards_due(state, sent.stage))
    if sent.stage == "demand":
        state.turn.draws, state.turn.last_cards = state.options.draws, last_cards(state)
    state.stages_played.add(sent.stage)
    if state.cards:
        state.cards.fresh = {}


def check_done(state: TruckinState, sent: Done, warn: Warn) -> None:
    if not state.turn:
        raise Refusal(_NO_STAGE, code="no-stage")


def done(state: TruckinState, sent: Done, out: Outcome) -> None:
    out.redundant = sent.seat in state.playing.done
    state.playing.done.add(sent.seat)


def _ways_into(state: TruckinState, stage: str) -> list[Fix]:
    if (drawer := state.next_drawer) in state.bots:
        return []
    try:
        check_draw(state, DrawStage(seat=drawer, stage=stage), nothing)
    except Refusal:
        return []
    label = Message("Start a new {stage} stage ({name} draws)", stage=STAGES[stage].name, name=state.name(drawer))
    return [fix(label, entry("stage", drawer, stage=stage))]


def check_stage(state: TruckinState, stage: str, seat: int) -> None:
    if not state.turn or state.turn.stage != stage:
        rule = Message("That move belongs to the {stage} stage.", stage=STAGES[stage].name)
        now = Message("This is the {stage} stage.", stage=STAGES[state.turn.stage].name) if state.turn else _NO_STAGE
        raise Refusal(joined("sentences", rule, now), *_ways_into(state, stage), code="wrong-stage")
    if stage in ("demand", "attack") and seat != (drawer := state.turn.drawer):
        why = Message("That is for the player who drew the stage, who is {name}.", name=state.name(drawer))
        raise Refusal(why, code="not-the-drawer")
