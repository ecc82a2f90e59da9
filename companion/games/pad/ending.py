"""Saying who won or who came where, and offering the result."""

from typing import NamedTuple

from companion.core.kit import Ask, Choice, Counted, Group, Message, Prompt, Sheet, Text, entry, isolated, link
from companion.games.pad.rules import Pad, contest, winners


class Finisher(NamedTuple):
    """A side in a game without points, or in a tie-break."""

    seats: list[int]
    roles: list[str]
    choice: Choice
    # 0 until it has one.
    place: int
    outcome: Text
    # Gives it the same place as the side before.
    tie: Choice | None


def _finisher(state: Pad, side: int, places: list[int]) -> Finisher:
    setup, tie = state.setup, None
    seats, name = setup.side(side), setup.side_name(side)
    if setup.by_places:
        place = 0 if state.rank(side) is None else places[side]
        tap, outcome = entry("place", side, placed=False if place else None), Message("{place:ordinal}", place=place)
        if state.order and not place:
            label = Message("{names} with {other}", names=name, other=setup.side_name(state.order[-1][-1]))
            tie = Choice(label, entry("place", side, tied=True), stays=True)
    else:
        place, outcome = int(side in winners(state)), Message("Won")
        breaks_a_tie = (setup.has_points and state.leads([side])) or None
        tap = entry("winner", side, won=False) if place else entry("winner", side, tie_break=breaks_a_tie)
    starts = Message("Starts") if state.first_player in seats and not state.begun else ""
    roles = [isolated(role) for seat in seats if (role := setup.players[seat].plays_as)]
    return Finisher(seats, roles, Choice(name, tap, stays=setup.by_places), place, outcome if place else starts, tie)


def finishers(state: Pad) -> list[Finisher]:
    """In seat order whatever their places, so that no button moves under a finger."""
    places = contest(state).places(state.points)
    return [_finisher(state, side, places) for side in state.setup.sides]


def won_or_lost(state: Pad) -> list[Choice]:
    """For a single side."""
    ending, several = [] if state.finished else [entry("finish")], len(state.seats) > 1
    won, lost = (Message("We won"), Message("We lost")) if several else (Message("I won"), Message("I lost"))
    return [
        Choice(won, [entry("winner", 0), *ending], icon="trophy"),
        Choice(lost, [entry("winner", 0, won=False), *ending], icon="close"),
    ]


def end_choice(state: Pad) -> Choice:
    setup, label = state.setup, Message("End the game")
    if len(setup.sides) == 1:
        return Choice(label, link("winner"), icon="flag")
    if setup.scoring == "winner" and not state.winners:
        return Choice(Message("Nobody won"), entry("finish"), icon="flag")
    if not state.begun:
        return Choice(label, icon="flag")
    if setup.by_places and (left := list(map(state.rank, setup.sides)).count(None)) > 1:
        sharing = Counted("{count} shares last place", "{count} share last place", count=left)
        return Choice(label, entry("finish"), sharing, "flag")
    to = link("unscored") if state.unscored else entry("finish")
    return Choice(label, to, icon="flag", primary=not setup.has_points)


def _why_it_is_over(state: Pad) -> Text:
    setup = state.setup
    if reached := [side for side in setup.sides if setup.target and state.points[side] >= setup.target]:
        return Counted(
            "{names} has reached {target}.",
            "{names} have reached {target}.",
            count=1 if setup.together else sum(len(setup.side(side)) for side in reached),
            names=list(map(setup.side_name, reached)),
            target=setup.target,
        )
    if (last := setup.last_round) and (state.round > last or not state.lacking(last)):
        return Message("Round {number} was the last.", number=last)
    if setup.categories and not any(map(state.lacking, range(len(setup.categories)))):
        return Message("Every category is filled in.")
    return ""


def result_offer(state: Pad) -> list[Prompt]:
    """Only an offer, since many games play the round out or go on after a tie. Put away, it returns next round."""
    if not (why := _why_it_is_over(state)):
        return []
    detail: Text = ""
    if state.round and (lacking := state.lacking(state.round)):
        names = list(map(state.setup.side_name, lacking))
        detail = Message("Round {number} still lacks {names}.", number=state.round, names=names)
    show = Choice(Message("Show the result"), end_choice(state).to, icon="trophy", primary=not detail)
    return [Prompt(why, [show], detail=detail, key=f"over-{state.round}")]


def winner_sheet(state: Pad, ask: Ask) -> Sheet:
    setup = state.setup
    if len(setup.sides) == 1:
        return Sheet(Message("Who won?"), [Group("", won_or_lost(state))], for_all=True)
    title = Message("Who came where?") if setup.by_places else Message("Who won?")
    note = Message("For a tie-break. While nobody is marked, the totals decide.") if setup.has_points else ""
    return Sheet(title, note=note, template="finishers", data=finishers(state), for_all=True)
