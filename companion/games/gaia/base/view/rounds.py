"""Sheets for boosters, passing and rounds."""

from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import Ask, Choice, Counted, Group, Message, Sheet, Text, entry, joined, link
from companion.games.gaia.base import slots
from companion.games.gaia.base.asking import fits
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.offers import actions as offers
from companion.games.gaia.base.rules.rounds import boosters_in_play, not_passed, passing_points
from companion.games.gaia.base.rules.turns import own_actions
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view import gaps
from companion.games.gaia.base.view.faces import Shelf, pictured


def boosters_for(state: GaiaState, seat: int, kind: str, odd: bool = False) -> list[Shelf]:
    """The boosters that can be taken without a warning or, with `odd`, only with one."""

    def remark(booster: str) -> Text:
        return joined("commas", *slots.BOOSTER_REMARKS.ask(rules, state, seat, booster))

    rules = state.rules
    names = list(dict.fromkeys([*boosters_in_play(state), *rules.boosters]))
    tiles = [
        pictured(rules, "boosters", name, move.to, remark(name) if kind == "pass" else "")
        for name in names
        if (move := offers.booster(state, seat, kind, name)) and bool(fits(move)) != odd
    ]
    return [Shelf("", tiles, 3 if len(tiles) < 4 else 4)]


def booster(state: GaiaState, ask: Ask) -> Sheet:
    note: Text = Message("This sets the booster that is held, and scores nothing.") if state.round else ""
    if not state.round and (held := state.players[ask.seat].booster):
        note = Message(
            "{name} has taken “{booster}”. Another would replace it.",
            name=state.name(ask.seat),
            booster=state.rules.boosters[held].name,
        )
    return Sheet(Message("Take a booster"), note=note, template="tiles", data=boosters_for(state, ask.seat, "booster"))


def _passed_already(state: GaiaState, seat: int) -> Sheet:
    name, vp = state.name(seat), state.points[seat]
    if held := state.players[seat].booster:
        facts = Message(
            "{name} passed, took “{booster}” and is on {vp} VP.",
            name=name,
            booster=state.rules.boosters[held].name,
            vp=vp,
        )
    else:
        facts = Message("{name} passed and is on {vp} VP.", name=name, vp=vp)
    note = joined("sentences", facts, Message("To change the pass, undo it or change it in the log."))
    return Sheet(Message("Passed already"), note=note)


class Passing(NamedTuple):
    shelves: list[Shelf]
    # In the last round, the button that passes without a booster.
    last: Choice | None
    board: gaps.LoggedBoard
    # What to think of first.
    ahead: list[Group]


def passing(state: GaiaState, ask: Ask) -> Sheet:
    seat, player, notes = ask.seat, state.players[ask.seat], []
    if seat in state.passed and "edit" not in ask.params:
        return _passed_already(state, seat)
    if ask.maybe("show", ("rest",)):
        unnamed = Group("", [Choice(Message("Do not log one"), entry("pass", seat))])
        return Sheet(
            Message("Pass and take"), [unnamed], template="tiles", data=boosters_for(state, seat, "pass", odd=True)
        )
    if vp := passing_points(state, seat):
        notes.append(Message("Passing scores {vp:signed} VP.", vp=vp))
    spent = {*player.used, *slots.IDLE_ACTIONS.gather(state.rules, player)}
    if unused := [state.rules.actions[name].name for name in own_actions(player) if name not in spent]:
        notes.append(Message("Still to use, if you have not: {actions:semicolons}.", actions=unused))
    ahead = slots.BEFORE_PASSING.gather(state.rules, state, seat)
    board = gaps.board(state, seat)
    if state.round == ROUNDS:
        last = Choice(
            Message("Pass"), entry("pass", seat), Message("The last round: no booster is taken"), "pass", primary=True
        )
        return Sheet(
            Message("Pass"), note=joined("sentences", *notes), template="pass", data=Passing([], last, board, ahead)
        )
    data = Passing(boosters_for(state, seat, "pass"), None, board, ahead)
    rest = Choice(Message("Another booster"), link("pass", show="rest"), Message("The log has it elsewhere"))
    # The app's own player takes its booster from the row, so alone that row must be as the log has it.
    groups = [] if state.setup.alone else [Group("", [rest])]
    return Sheet(Message("Pass and take"), groups, joined("sentences", *notes), template="pass", data=data)


def next_round(state: GaiaState) -> Choice:
    if state.round == ROUNDS:
        return Choice(Message("Begin the final count"), entry("count"), icon="flag", primary=True)
    drawn = state.setup.round_tiles
    tile = state.rules.round_tiles[drawn[state.round]].name if drawn else ""
    # A booster is held for one round, and where passing is not logged nothing else hands it back.
    holders = [seat for seat in state.seats if state.players[seat].booster and seat not in state.passed]
    handing_back = [entry("booster", seat) | {"booster": None} for seat in holders]
    begin = entry("round", number=state.round + 1)
    return Choice(
        Message("Start round {round}", round=state.round + 1),
        [*handing_back, begin] if holders and state.round and not state.setup.logs_moves else begin,
        tile,
        "next",
        primary=True,
    )


def _end_early(state: GaiaState) -> Choice:
    return Choice(Message("End early"), entry("count"), Message("go to the final count"), "flag")


def _just_begun(state: GaiaState) -> bool:
    return bool(state.round) and all(any(player.received) for player in state.players if player.has_economy)


def going_on(state: GaiaState) -> list[Choice]:
    """The ways out of a round. Where that may be a mistake, they lead to the sheet that says why."""
    choices = [replace(next_round(state), primary=False), *([_end_early(state)] if state.round < ROUNDS else [])]
    if _just_begun(state):
        detail = Message("Round {round} has just begun", round=state.round)
    elif waiting := not_passed(state):
        detail = Counted(
            "{names} has not passed", "{names} have not passed", count=len(waiting), names=map(state.name, waiting)
        )
    else:
        return choices
    links = (link("round", leaving=state.round), link("round", leaving=state.round, to="count"))
    return [replace(choice, to=to, detail=detail) for choice, to in zip(choices, links, strict=False)]


def _anyway(state: GaiaState, early: bool) -> Text:
    if early:
        return Message("End early anyway")
    return (
        Message("Begin the final count anyway")
        if state.round == ROUNDS
        else Message("Start round {round} anyway", round=state.round + 1)
    )


def round_sheet(state: GaiaState, ask: Ask) -> Sheet:
    # An open sheet is kept current, and must not come to offer the round after the one that it was opened for.
    if ask.params.get("leaving", str(state.round)) != str(state.round):
        return Sheet(
            Message("Round {round} has begun", round=state.round), note=Message("Another phone has gone on already.")
        )
    early = bool(ask.maybe("to", ("count",)))
    onward = _end_early(state) if early else next_round(state)
    if _just_begun(state) and "sure" not in ask.params and state.setup.logs_moves:
        skip = Choice(
            Message("Leave it all the same"), link("round", leaving=state.round, to=ask.params.get("to"), sure=1)
        )
        return Sheet(
            Message("Round {round} has just begun", round=state.round),
            [Group("", [skip])],
            Message("Nobody has made a move in it yet."),
        )
    if waiting := not_passed(state):
        passes = [
            Choice(
                Message("Pass for {name}", name=state.name(seat)),
                link("pass", seat=seat),
                Message("scores {vp:signed} VP", vp=vp) if vp else "",
                "pass",
            )
            for seat, vp in waiting.items()
            if seat not in state.computers
        ]
        lost = [
            Message("{name} gets none of the {vp} VP", name=state.name(seat), vp=vp)
            for seat, vp in waiting.items()
            if vp
        ]
        anyway = replace(onward, label=_anyway(state, early), detail=joined("semicolons", *lost), primary=False)
        note = Message("Passing scores boosters and tiles, and takes the next booster.")
        return Sheet(Message("Not everyone has passed"), [Group("", passes), Group("", [anyway])], note)
    if state.round == ROUNDS:
        return Sheet(Message("This was the last round"), [Group("", [onward])])
    return Sheet(Message("Next round"), [Group("", [onward])], Message("Income is paid when a round starts."))
