"""Cards and cargo as they are shown: one by one while they are few, and else a heap of each kind with its figure."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from companion.games.truckin.components import COLOURS
from companion.games.truckin.setup import TruckinSetup


class Heap(NamedTuple):
    icon: str
    size: int
    # The move on offer would spend it.
    spent: bool = False


def heaps(counts: Mapping[str, int], most: int, spent: Mapping[str, int] = {}) -> list[Heap]:
    """Both are by icon."""
    kept = Counter(counts) - Counter(spent)
    found = [Heap(icon, n, goes) for icon in counts for n, goes in ((kept[icon], False), (spent.get(icon, 0), True))]
    if sum(counts.values()) > most:
        return [heap for heap in found if heap.size]
    return [heap._replace(size=1) for heap in found for _ in range(heap.size)]


def cargo_icons(setup: TruckinSetup) -> dict[str, str]:
    """By colour. One with a name of its own takes an icon that is left over."""
    spare = (usual for usual in COLOURS if usual not in setup.colours)
    return {colour: f"cargo-{colour if colour in COLOURS else next(spare)}" for colour in setup.colours}


def by_icon(setup: TruckinSetup, cargo: Mapping[str, int]) -> dict[str, int]:
    return {icon: cargo[colour] for colour, icon in cargo_icons(setup).items() if cargo.get(colour)}
