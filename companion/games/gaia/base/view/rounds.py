"""Sheets for boosters, passing and rounds."""

from dataclasses import replace

from companion.core.entry import entry
from companion.core.refusal import Json
from companion.core.screen import Ask, Choice, Group, Sheet, link
from companion.core.words import listing, quoted, signed
from companion.games.gaia.base.components.tiles import ROUNDS
from companion.games.gaia.base.rules.rounds import boosters_in_play, not_passed, passing_points
from companion.games.gaia.base.rules.turns import own_actions
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view import gaps
from companion.games.gaia.base.view.faces import Shelf, pictured
from companion.games.gaia.base.view.offers import doubts


def boosters_for(state: GaiaState, seat: int, kind: str, odd: bool = False) -> list[Shelf]:
    """With `odd`, those that get a warning."""
    rules = state.rules
    names = list(dict.fromkeys([*boosters_in_play(state), *rules.boosters]))
    if not state.setup.logs_passing:
        names.sort(key=lambda name: not rules.origin("boosters", name).mark)
    tiles = [
        pictured(rules, "boosters", name, sent)
        for name in names
        if (found := doubts(state, sent := entry(kind, seat, booster=name))) is not None and bool(found) == odd
    ]
    return [Shelf("", tiles, 3 if len(tiles) < 4 else 4)]


def booster(state: GaiaState, ask: Ask) -> Sheet:
    note = "This sets the booster that is held, and scores nothing." if state.round else ""
    if not state.round and (held := state.players[ask.seat].booster):
        note = f"{state.name(ask.seat)} has taken {quoted(state.rules.boosters[held].name)}. Another would replace it."
    return Sheet("Take a booster", note=note, template="tiles", data=boosters_for(state, ask.seat, "booster"))


def passed_already(state: GaiaState, seat: int, *groups: Group) -> Sheet:
    held = state.players[seat].booster
    took = f", took {quoted(state.rules.boosters[held].name)}" if held else ""
    facts = f"{state.name(seat)} passed{took} and is on {state.points[seat]} VP."
    return Sheet("Passed already", list(groups), f"{facts} To change the pass, undo it or change it in the log.")


def passing(state: GaiaState, ask: Ask) -> Sheet:
    seat, player, notes = ask.seat, state.players[ask.seat], []
    if seat in state.passed and "edit" not in ask.params:
        return passed_already(state, seat)
    if ask.maybe("show", ("rest",)):
        unnamed = Group("", [Choice("Do not log one", entry("pass", seat))])
        return Sheet("Pass and take", [unnamed], template="tiles", data=boosters_for(state, seat, "pass", odd=True))
    if vp := passing_points(state, seat):
        notes.append(f"Passing scores {signed(vp)} VP.")
    if unused := [state.rules.actions[name].name for name in own_actions(player) if name not in player.used]:
        notes.append(f"Still to use, if you have not: {'; '.join(unused)}.")
    data: Json = {"shelves": [], "last": None, "board": gaps.board(state, seat) if state.setup.logs_moves else None}
    if state.round == ROUNDS:
        data["last"] = Choice("Pass", entry("pass", seat), "The last round: no booster is taken", "pass", primary=True)
        return Sheet("Pass", note=" ".join(notes), template="pass", data=data)
    data["shelves"] = boosters_for(state, seat, "pass")
    rest = Choice("Another booster", link("pass", show="rest"), "The log has it elsewhere")
    return Sheet("Pass and take", [Group("", [rest])], " ".join(notes), template="pass", data=data)


def next_round(state: GaiaState) -> Choice:
    if state.round == ROUNDS:
        return Choice("Begin the final count", entry("count"), icon="flag", primary=True)
    drawn = state.setup.round_tiles
    tile = state.rules.round_tiles[drawn[state.round]].name if drawn else ""
    return Choice(f"Start round {state.round + 1}", entry("round", number=state.round + 1), tile, "next", primary=True)


def _end_early(state: GaiaState) -> Choice:
    return Choice("End early", entry("count"), "go to the final count", "flag")


def _just_begun(state: GaiaState) -> bool:
    return bool(state.round) and all(any(player.received) for player in state.players)


def going_on(state: GaiaState) -> list[Choice]:
    """The ways out of a round. Where that may be a mistake, they lead to the sheet that says why."""
    choices = [replace(next_round(state), primary=False), *([_end_early(state)] if state.round < ROUNDS else [])]
    if _just_begun(state):
        detail = f"Round {state.round} has just begun"
    elif waiting := not_passed(state):
        detail = f"{listing(map(state.name, waiting))} {'has' if len(waiting) == 1 else 'have'} not passed"
    else:
        return choices
    links = (link("round", leaving=state.round), link("round", leaving=state.round, to="count"))
    return [replace(choice, to=to, detail=detail) for choice, to in zip(choices, links, strict=False)]


def round_sheet(state: GaiaState, ask: Ask) -> Sheet:
    # An open sheet is kept current, and must not come to offer the round after the one that it was opened for.
    if ask.params.get("leaving", str(state.round)) != str(state.round):
        return Sheet(f"Round {state.round} has begun", note="Another phone has gone on already.")
    onward = _end_early(state) if ask.maybe("to", ("count",)) else next_round(state)
    if _just_begun(state) and "sure" not in ask.params and state.setup.logs_moves:
        skip = Choice("Leave it all the same", link("round", leaving=state.round, to=ask.params.get("to"), sure=1))
        return Sheet(f"Round {state.round} has just begun", [Group("", [skip])], "Nobody has made a move in it yet.")
    if waiting := not_passed(state):
        passes = [
            Choice(
                f"Pass for {state.name(seat)}", link("pass", seat=seat), f"scores {signed(vp)} VP" if vp else "", "pass"
            )
            for seat, vp in waiting.items()
        ]
        lost = [f"{state.name(seat)} gets none of the {vp} VP" for seat, vp in waiting.items() if vp]
        anyway = replace(onward, label=f"{onward.label} anyway", detail="; ".join(lost), primary=False)
        note = "Passing scores boosters and tiles, and takes the next booster."
        return Sheet("Not everyone has passed", [Group("", passes), Group("", [anyway])], note)
    if state.round == ROUNDS:
        return Sheet("This was the last round", [Group("", [onward])])
    return Sheet("Next round", [Group("", [onward])], "Income is paid when a round starts.")
