"""Takes short rounds of runs until the figures repeat.

On a shared machine one program's runs can differ by two or three times, in spells that last for seconds. Noise only
adds time, so each program is judged by its best run. A round runs every unsettled contest once, which spreads a
contest's runs over many spells. A figure is trusted when the odd rounds and the even rounds each give it.
"""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Run = TypeVar("Run")

AGREEMENT = 0.03
"""The spread within which a figure has repeated."""
LEAST_ROUNDS = 6
MOST_ROUNDS = 40


@dataclass(frozen=True)
class Limits:
    least: int = LEAST_ROUNDS
    most: int = MOST_ROUNDS
    timed: bool = True
    """Whether rounds beyond `least` also stop when their allowance of time is spent."""


@dataclass
class Contest(Generic[Run]):
    """One workload, and the programs that run it. The first is ours."""

    name: str
    programs: Sequence[Callable[[], Run]]
    milliseconds: Callable[[Run], float]
    rounds: list[list[Run]] = field(default_factory=list)
    """Each holds one run of each program, in the order of `programs`."""

    def take_round(self) -> None:
        count = len(self.programs)
        # Moving on every second round (AB BA BA AB) gives each order to both the odd and the even rounds.
        first = (len(self.rounds) + 1) // 2
        runs = {index % count: self.programs[index % count]() for index in range(first, first + count)}
        self.rounds.append([runs[index] for index in range(count)])

    def best(self, program: int = 0) -> Run:
        return min((runs[program] for runs in self.rounds), key=self.milliseconds)

    def time(self, program: int = 0) -> float:
        return self.milliseconds(self.best(program))

    def spread(self) -> float | None:
        """How far apart the odd and the even rounds put our ratio to a rival, at worst; with no rival, our time."""
        if len(self.rounds) < 2:
            return None
        odd, even = self._figures(self.rounds[0::2]), self._figures(self.rounds[1::2])
        return max(max(a, b) / min(a, b) - 1 for a, b in zip(odd, even, strict=True))

    def repeats(self) -> bool:
        spread = self.spread()
        return spread is not None and spread <= AGREEMENT

    def cells(self) -> list[str]:
        """Under `COLUMNS`."""
        spread = self.spread()
        return [str(len(self.rounds)), ("" if spread is None else f"{spread:.1%}") + ("" if self.repeats() else "?")]

    def _figures(self, rounds: list[list[Run]]) -> list[float]:
        ours, *rivals = (min(map(self.milliseconds, runs)) for runs in zip(*rounds, strict=True))
        return [ours / rival for rival in rivals] or [ours]


COLUMNS = ["Rounds", "Spread"]
LEGEND = (
    "Each time is the best of its rounds. Spread is how far apart the odd and the even rounds put the ratio or,"
    f" where there is none, the time; ? marks one over {AGREEMENT:.0%}."
)


def announce(number: int, names: Sequence[str]) -> None:
    print(f"round {number}: {', '.join(names) if len(names) <= 8 else f'{len(names)} workloads'}", file=sys.stderr)


def take(
    contests: Sequence[Contest[Run]],
    limits: Limits,
    seconds: float,
    settled: Callable[[Contest[Run]], bool] = Contest.repeats,
    clock: Callable[[], float] = time.monotonic,
) -> None:
    """Gives every contest its least rounds, then more to those that are not settled, until `seconds` have passed."""
    deadline = clock() + seconds
    for number in range(1, limits.most + 1):
        optional = number > limits.least
        if optional:
            contests = [contest for contest in contests if not settled(contest)]
        for index, contest in enumerate(contests):
            if optional and limits.timed and clock() >= deadline:
                return
            if index == 0:
                announce(number, [each.name for each in contests])
            contest.take_round()
