"""Ratings over time: Elo's system, with each play taken as a game between every two of its sides."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from companion.groups.plays import Play

START = 1000
# The most that one play can move a rating.
_STAKE = 32
# A side that is this far ahead is expected to win ten times as often.
_TENFOLD = 400
_MOST_DATES = 60

Skills = dict[str, float]
# Each side's place and people.
Match = Sequence[tuple[int, Sequence[str]]]


class RatedPlay(NamedTuple):
    play: Play
    # Of those who played, after it.
    skills: Skills


def after(match: Match, skills: Skills) -> Skills:
    """Points pass only from a worse place to a better one, so no win lowers a rating and no last place raises one."""
    strengths = [sum(skills.get(person, START) for person in side) / len(side) for _, side in match]
    gains, stake = [0.0] * len(match), _STAKE / (len(match) - 1)
    for ahead, behind in combinations(sorted(range(len(match)), key=lambda side: match[side][0]), 2):
        if match[ahead][0] < match[behind][0]:
            points = stake / (1 + 10 ** ((strengths[ahead] - strengths[behind]) / _TENFOLD))
            gains[ahead] += points
            gains[behind] -= points
    sides = zip(match, gains, strict=True)
    return {person: skills.get(person, START) + gain for (_, side), gain in sides for person in side if person}


def _match(play: Play) -> Match:
    return [(min(seat.place for seat in side), [seat.person for seat in side]) for side in play.sides]


def rate(plays: Sequence[Play], earlier: Sequence[RatedPlay] = ()) -> list[RatedPlay]:
    """A step for each of these plays, which all have sides. `earlier` ones are kept up to the first difference."""
    steps: list[RatedPlay] = []
    skills: Skills = {}
    unchanged = True
    for index, play in enumerate(plays):
        was = earlier[index] if unchanged and index < len(earlier) else None
        if was and (was.play is play or _match(was.play) == _match(play)):
            steps.append(was if was.play is play else RatedPlay(play, was.skills))
        else:
            unchanged = False
            steps.append(RatedPlay(play, after(_match(play), skills)))
        skills |= steps[-1].skills
    return steps


def over_time(
    steps: Sequence[RatedPlay], people: Sequence[str], since: str, until: str
) -> tuple[dict[str, int], list[tuple[str, list[int]]]]:
    """Everyone's rating at the end of a period, and those of these people on some of its dates.

    A rating builds on all earlier plays, so a period only chooses what is shown of it.
    """
    steps = [step for step in steps if not until or step.play.date <= until]
    theirs = [step.play.id for step in steps if since <= step.play.date and not step.skills.keys().isdisjoint(people)]
    charted = set(theirs[:: -(len(theirs) // _MOST_DATES + 1)])
    skills: Skills = {}
    course = []
    for play, after_it in steps:
        skills |= after_it
        if play.id in charted:
            course.append((play.date, [round(skills.get(one, START)) for one in people]))
    return {person: round(skill) for person, skill in skills.items()}, course
