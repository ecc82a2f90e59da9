"""Ratings over time, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from companion.groups.plays import Play

_MODEL = PlackettLuce()
# openskill's cautious figure starts at 0 and seldom passes 40. This spreads it over whole numbers.
_SCALE = 10

Skills = dict[str, PlackettLuceRating]
# Each side's place and people.
_Match = tuple[tuple[int, tuple[str, ...]], ...]


class Step(NamedTuple):
    play: Play
    # Of those who played, after it.
    skills: Skills


def shown(skill: PlackettLuceRating) -> int:
    return round(skill.ordinal() * _SCALE)


def _match(play: Play) -> _Match:
    return tuple((min(seat.place for seat in side), tuple(seat.person for seat in side)) for side in play.sides)


def rate(plays: Sequence[Play], earlier: Sequence[Step] = ()) -> list[Step]:
    """A step for each of these plays, which all have sides. `earlier` ones are kept up to the first difference."""
    steps: list[Step] = []
    skills: Skills = {}
    unchanged = True
    for index, play in enumerate(plays):
        was = earlier[index] if unchanged and index < len(earlier) else None
        if was and (was.play is play or _match(was.play) == _match(play)):
            steps.append(was if was.play is play else Step(play, was.skills))
        else:
            unchanged, match = False, _match(play)
            teams = [[skills.get(person) or _MODEL.rating() for person in side] for _, side in match]
            rated = _MODEL.rate(teams, ranks=[place for place, _ in match])
            pairs = (
                pair for (_, side), team in zip(match, rated, strict=True) for pair in zip(side, team, strict=True)
            )
            steps.append(Step(play, {person: skill for person, skill in pairs if person}))
        skills |= steps[-1].skills
    return steps
