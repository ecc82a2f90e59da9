"""Finding the federations that need the fewest satellites.

That is a Steiner tree, found exactly by the method of Dreyfus and Wagner: the best tree over some clusters either
runs out to a hex, or splits there into the best trees over two parts of them. A set of hexes is one integer, with a
bit for each, so that a step of the search covers the whole map at once.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from companion.games.gaia.board.hexes import Hex, clusters, grown

# The search looks at more satellites only while it has found too few federations.
_LIMITS = (2, 4, 7, 11, 16, 24)
# Splits that a search may try, which takes some 100 ms.
_BUDGET = 400_000


class Federation(NamedTuple):
    satellites: frozenset[Hex]
    members: frozenset[Hex]
    power: int


class _Search:
    def __init__(self, members: Collection[Hex], free: Collection[Hex]) -> None:
        everything = [*members, *free]
        self._corner = min(q for q, _ in everything), min(r for _, r in everything)
        # One spare column keeps a step off the edge from coming back in at the other side.
        self._width = max(q for q, _ in everything) - self._corner[0] + 2
        self.clusters = clusters(members)
        self._masks = [self._mask(cluster) for cluster in self.clusters]
        self._free = self._mask(free)
        self.limit = self.work = 0
        self._reach: dict[tuple[int, ...], list[int]] = {}

    def _mask(self, hexes: Collection[Hex]) -> int:
        return sum(1 << (r - self._corner[1]) * self._width + q - self._corner[0] for q, r in hexes)

    def _hexes(self, mask: int) -> Iterator[Hex]:
        for bit in range(mask.bit_length()):
            if mask >> bit & 1:
                yield bit % self._width + self._corner[0], bit // self._width + self._corner[1]

    def _beside(self, mask: int) -> int:
        width = self._width
        return mask << 1 | mask >> 1 | mask << width | mask >> width | mask << width - 1 | mask >> width - 1

    def _spread(self, mask: int) -> int:
        """With all that a tree reaches from these hexes for no further satellite but that on its last hex."""
        beside = self._beside(mask)
        for cluster in self._masks:
            if cluster & (mask | beside):
                mask |= cluster
        return mask | self._beside(mask) & self._free

    def restart(self, limit: int) -> None:
        self.limit, self._reach = limit, {}

    def _splits(self, group: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
        for size in range(1, len(group)):
            for part in combinations(group[1:], size):
                yield part, tuple(index for index in group if index not in part)

    def reach(self, group: tuple[int, ...]) -> list[int]:
        """For each number of satellites, the hexes that a tree over these clusters can end on, that hex not counted."""
        if group not in self._reach:
            met = [self._masks[group[0]] if len(group) == 1 else 0] + [0] * self.limit
            for one, other in self._splits(group):
                ones, others = self.reach(one), self.reach(other)
                for spent, mask in enumerate(ones):
                    if mask:
                        for more in range(self.limit + 1 - spent):
                            met[spent + more] |= mask & others[more]
                        self.work += self.limit + 1 - spent
            levels, paid = [], 0
            for mask in met:
                standing = mask & ~self._free | paid
                levels.append(mask | (self._spread(standing) if standing else 0))
                paid = levels[-1]
            self._reach[group] = levels
        return self._reach[group]

    def cost(self, group: tuple[int, ...]) -> int | None:
        return next((n for n, mask in enumerate(self.reach(group)) if mask & self._masks[group[0]]), None)

    def satellites(self, group: tuple[int, ...], spent: int) -> frozenset[Hex]:
        return frozenset(self._hexes(self._trace(group, spent, self._masks[group[0]]) & self._free))

    def _trace(self, group: tuple[int, ...], spent: int, ends: int) -> int:
        """The hexes of a tree that `reach` has shown to end on one of `ends` for so many satellites."""
        levels = self.reach(group)
        spent = next(n for n in range(spent + 1) if levels[n] & ends)
        end = (ends := levels[spent] & ends) & -ends
        here = next((cluster for cluster in self._masks if cluster & end), end)
        if len(group) == 1 and here == self._masks[group[0]]:
            return here
        for one, other in self._splits(group):
            for part in range(spent + 1):
                if both := self.reach(one)[part] & self.reach(other)[spent - part] & here:
                    return here | self._trace(one, part, both) | self._trace(other, spent - part, both)
        before = self._beside(here) & ~here
        if spent and (satellite := before & self._free & levels[spent - 1]):
            return here | self._trace(group, spent - 1, satellite)
        return here | self._trace(group, spent, before & ~self._free & levels[spent])


def fewest_satellites(
    joined: Collection[Hex], members: Collection[Hex], free: Collection[Hex], most: int
) -> int | None:
    """How many join up these of a player's `members`; None if more than `most`."""
    search = _Search(members, free)
    search.restart(most)
    return search.cost(tuple(index for index, cluster in enumerate(search.clusters) if not cluster.isdisjoint(joined)))


def _strong_enough(
    search: _Search, powers: list[int], needed: int, root: int | None
) -> list[tuple[int, tuple[int, ...]]]:
    """Each set of clusters that is strong enough with none to spare, and what joining it costs."""
    found, first = [], () if root is None else (root,)
    others = [index for index in range(len(powers)) if index != root]
    weak: set[tuple[int, ...]] = set()
    candidates: list[tuple[int, ...]] = [()]
    while candidates and search.work < _BUDGET:
        for group in candidates:
            if search.work < _BUDGET and (cost := search.cost(first + group) if first + group else 0) is not None:
                if sum(powers[index] for index in first + group) >= needed:
                    found.append((cost, first + group))
                else:
                    weak.add(group)
        larger = ((*group, index) for group in candidates if group in weak for index in others if (index,) > group[-1:])
        candidates = [group for group in larger if weak.issuperset(combinations(group, len(group) - 1))]
    return found


def best_federations(
    power: Mapping[Hex, int], free: Collection[Hex], needed: int, count: int, extending: Hex | None = None
) -> list[Federation]:
    """Fewest satellites first, then the weakest. `extending` is a hex whose cluster each of them must hold."""
    if sum(power.values()) < needed:
        return []
    search = _Search(power, free)
    powers = [sum(power[at] for at in cluster) for cluster in search.clusters]
    root = next((index for index, cluster in enumerate(search.clusters) if extending in cluster), None)
    found: dict[frozenset[Hex], Federation] = {}
    for limit in _LIMITS:
        search.restart(limit)
        groups = _strong_enough(search, powers, needed, root)
        for cost, group in sorted(groups, key=lambda one: (one[0], sum(powers[index] for index in one[1])))[
            : 4 * count
        ]:
            satellites = search.satellites(group, cost)
            members = frozenset(grown(satellites | search.clusters[group[0]], power) - satellites)
            found.setdefault(members, Federation(satellites, members, sum(power[at] for at in members)))
        if len(found) >= count or search.work >= _BUDGET:
            break
    return sorted(found.values(), key=lambda one: (len(one.satellites), one.power, sorted(one.members)))[:count]
