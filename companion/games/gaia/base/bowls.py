"""A player's power bowls."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.core.kit import Message, Text

GAIA_AREA = 4
BRAINSTONE_POWER = 3


@dataclass(slots=True)
class Bowls:
    """Tokens by place: bowls 1 to 3 and the Gaia area. The brainstone is apart; 0 means that there is none."""

    tokens: dict[int, int] = field(default_factory=lambda: {1: 0, 2: 0, 3: 0, GAIA_AREA: 0})
    stone: int = 0

    def copy(self) -> "Bowls":
        return Bowls(self.tokens.copy(), self.stone)

    @property
    def room(self) -> int:
        """The largest charge that they can take."""
        return 2 * self.tokens[1] + self.tokens[2] + {1: 2, 2: 1}.get(self.stone, 0)

    @property
    def in_bowls(self) -> int:
        """With the brainstone, which counts as one token."""
        return self.tokens[1] + self.tokens[2] + self.tokens[3] + (self.stone in (1, 2, 3))

    def needs_stone(self, count: int) -> bool:
        """Whether giving up so many takes the brainstone, which goes last."""
        return self.stone in (1, 2, 3) and count >= self.in_bowls

    @property
    def can_burn(self) -> bool:
        return self.tokens[2] + (self.stone == 2) >= 2

    def power(self, per_token: int, with_stone: bool = True) -> int:
        return self.tokens[3] * per_token + BRAINSTONE_POWER * (with_stone and self.stone == 3)

    def move(self, source: int, target: int, wanted: int) -> int:
        moved = min(wanted, self.tokens[source])
        self.tokens[source] -= moved
        self.tokens[target] += moved
        return moved

    def charge(self, amount: int) -> None:
        # The brainstone goes first, as it is worth the most.
        for bowl in (1, 2):
            if amount and self.stone == bowl:
                self.stone, amount = bowl + 1, amount - 1
            amount -= self.move(bowl, bowl + 1, amount)

    def spend(self, power: int, per_token: int, with_stone: bool | None = None) -> None:
        """Left open, the brainstone is spent when none of it is wasted, or when tokens would not do."""
        if with_stone is None:
            with_stone = power >= BRAINSTONE_POWER or power > self.tokens[3] * per_token
        if with_stone and self.stone == 3:
            self.stone, power = 1, max(0, power - BRAINSTONE_POWER)
        self.move(3, 1, -(-power // per_token))

    def burn(self, keep_in_gaia_area: bool) -> None:
        if self.stone == 2:
            self.stone = 3
        else:
            self.move(2, 3, 1)
        self.tokens[2] -= 1
        self.tokens[GAIA_AREA] += keep_in_gaia_area

    def remove(self, count: int, source: int | None = None) -> int:
        """Takes tokens out of one bowl, or the lowest ones first. Returns how many there were to take."""
        removed = 0
        for bowl in (source,) if source else (1, 2, 3):
            taken = min(count - removed, self.tokens[bowl])
            self.tokens[bowl] -= taken
            removed += taken
        return removed

    def return_from_gaia_area(self, bowl: int) -> int:
        if self.stone == GAIA_AREA:
            self.stone = bowl
        return self.move(GAIA_AREA, bowl, self.tokens[GAIA_AREA])

    def after_income(self, charges: Sequence[int], new_tokens: Sequence[int]) -> list["Bowls"]:
        """What an income can leave, over every order of its sources, the most power first."""
        sources = tuple(sorted([*((n, 0) for n in charges if n), *((0, n) for n in new_tokens if n)]))
        paths = {(sources, self._contents): self.copy()}
        for _ in sources:
            paths = {
                (left[:index] + left[index + 1 :], (after := bowls._paid(*source))._contents): after
                for (left, _), bowls in paths.items()
                for index, source in enumerate(left)
            }
        return sorted(paths.values(), key=lambda bowls: (bowls.power(1), bowls.tokens[2]), reverse=True)

    def _paid(self, charge: int, new_tokens: int) -> "Bowls":
        bowls = self.copy()
        bowls.charge(charge)
        bowls.tokens[1] += new_tokens
        return bowls

    @property
    def _contents(self) -> tuple[int, ...]:
        return *self.tokens.values(), self.stone

    @property
    def words(self) -> Text:
        one, two, three = (
            Message("{tokens} + stone", tokens=self.tokens[bowl]) if self.stone == bowl else self.tokens[bowl]
            for bowl in (1, 2, 3)
        )
        return Message("{one} / {two} / {three}", one=one, two=two, three=three)
