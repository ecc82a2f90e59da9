"""The offer to merge two people whom copies of a play show to be one."""

from collections import Counter, defaultdict
from collections.abc import Collection

from companion.groups.ledger import Ledger
from companion.groups.people import Person
from companion.groups.service import Group, Groups


def same_people(ledger: Ledger) -> list[tuple[Person, Person]]:
    """Two people who had the same score in copies of a play and never met, each in one pair, the surest first."""
    people = ledger.people
    votes = Counter(
        (people.now(one), people.now(other)) for play in ledger.shown for one, other in play.origin.same_people
    )
    plays_of: defaultdict[str, set[str]] = defaultdict(set)
    for play in ledger.shown if votes else ():
        for seat in play.seats:
            plays_of[seat.person].add(play.id)
    found, paired = [], set[str]()
    for (one, other), _ in votes.most_common():
        free = one and other and one != other and paired.isdisjoint((one, other))
        if free and plays_of[one].isdisjoint(plays_of[other]):
            found.append((people.listed[one], people.listed[other]))
            paired |= {one, other}
    return found


def answer(groups: Groups, group: Group, asked: Collection[str], same: Collection[str]) -> None:
    """Each pair is two ids with a space between. Those that are not the same are not offered again."""
    ledger, apart = groups.ledger(group), set()
    for kept, other in same_people(ledger):
        if (pair := f"{kept.id} {other.id}") in same:
            groups.merge(group, other, kept.id)
        elif pair in asked:
            apart.add(frozenset((kept.id, other.id)))
    revisions = []
    for play in ledger.by_id.values():
        left = [two for two in play.origin.same_people if frozenset(map(ledger.people.now, two)) not in apart]
        if len(left) < len(play.origin.same_people):
            revisions.append(play.with_origin(play.origin._replace(same_people=left)))
    if revisions:
        groups.revise(group, revisions)
