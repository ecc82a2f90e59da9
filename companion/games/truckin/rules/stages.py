"""Drawing a stage card, and what all stages share."""

from companion.core.entry import entry
from companion.core.refusal import Fix, Refusal, fix
from companion.core.rules import Warn, nothing
from companion.core.state import Outcome
from companion.core.words import listing, plural
from companion.games.truckin.components import HAND_LIMIT, STAGES
from companion.games.truckin.entries import Done, DrawStage
from companion.games.truckin.rules.known import check_galaxy
from companion.games.truckin.state import TruckinState, Turn


def check_draw(state: TruckinState, sent: DrawStage, warn: Warn) -> None:
    check_galaxy(state)
    if state.last_round_drawn:
        raise Refusal(
            f"The table agreed on {plural(state.round, 'round')}.",
            fix("End the game", entry("finish"), instead=True),
            fix("Play one more round", entry("rules", rounds=state.round + 1)),
            code="no-rounds-left",
        )
    if sent.seat != state.next_drawer:
        raise Refusal(
            f"Stages are drawn in turn from the First Fleet marker: {state.name(state.next_drawer)} is next.",
            code="out-of-turn",
        )
    if sent.stage in state.drawn and not state.round_complete:
        raise Refusal(
            f"Each stage card is drawn once a round, and {STAGES[sent.stage].name} is taken.", code="stage-taken"
        )
    for stage, verb in (("demand", "draw"), ("attack", "discard")):
        if due := state.due(stage):
            warn(f"{listing(map(state.name, due))} had yet to {verb}.", "cards-due")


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
        state.round, state.drawn = state.round + 1, []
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
        raise Refusal("No stage has been drawn yet.", code="no-stage")


def done(state: TruckinState, sent: Done, out: Outcome) -> None:
    out.redundant = sent.seat in state.playing.done
    state.playing.done.add(sent.seat)


def _ways_into(state: TruckinState, stage: str) -> list[Fix]:
    drawer = state.next_drawer
    try:
        check_draw(state, DrawStage(seat=drawer, stage=stage), nothing)
    except Refusal:
        return []
    label = f"Start a new {STAGES[stage].name} stage ({state.name(drawer)} draws)"
    return [fix(label, entry("stage", drawer, stage=stage))]


def check_stage(state: TruckinState, stage: str, rule: str) -> None:
    """`rule` is the sentence that says which stage the move belongs to."""
    if not state.turn:
        raise Refusal(f"{rule} No stage has been drawn yet.", *_ways_into(state, stage), code="wrong-stage")
    if state.turn.stage != stage:
        now = STAGES[state.turn.stage].name
        raise Refusal(f"{rule} This is the {now} stage.", *_ways_into(state, stage), code="wrong-stage")


def check_drawer(state: TruckinState, seat: int) -> None:
    if seat != (drawer := state.playing.drawer):
        raise Refusal(f"That is for the player who drew the stage, who is {state.name(drawer)}.", code="not-the-drawer")
