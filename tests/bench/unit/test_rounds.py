import itertools
import unittest
from collections.abc import Sequence
from functools import partial
from unittest import mock

from runner import against, rounds
from runner.rounds import Contest, Limits


def scripted(*programs: Sequence[float], name: str = "work") -> Contest[float]:
    """Each program gives its times in order, over and over."""
    return Contest(name, [itertools.cycle(times).__next__ for times in programs], float)


def finished(*programs: Sequence[float], name: str = "work") -> Contest[float]:
    contest = scripted(*programs, name=name)
    for _ in programs[0]:
        contest.take_round()
    return contest


class Figures(unittest.TestCase):
    def test_each_program_is_judged_by_its_best_run(self) -> None:
        contest = finished([3, 1, 2], [9, 8, 4])
        self.assertEqual([contest.time(0), contest.time(1)], [1, 4])

    def test_spread_compares_the_best_of_the_odd_rounds_with_the_best_of_the_even(self) -> None:
        self.assertEqual(finished([1, 9, 9, 1], [9, 3, 2, 9]).cells(), ["4", "50.0%?"])

    def test_a_slow_spell_for_both_leaves_the_ratio_alone(self) -> None:
        self.assertEqual(finished([1, 2], [3, 6]).cells(), ["2", "0.0%"])

    def test_the_least_steady_rival_gives_the_spread(self) -> None:
        self.assertEqual(finished([1, 1], [2, 2], [4, 5]).cells(), ["2", "25.0%?"])

    def test_with_no_rival_the_time_must_repeat(self) -> None:
        self.assertEqual(finished([100, 102]).cells(), ["2", "2.0%"])
        self.assertEqual(finished([104, 100]).cells(), ["2", "4.0%?"])

    def test_one_round_shows_nothing(self) -> None:
        self.assertEqual(finished([1], [1]).cells(), ["1", "?"])


class Turns(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(mock.patch.object(rounds, "announce"))
        self.ran: list[str] = []

    def logged(self, letters: str) -> Contest[str]:
        def run(letter: str) -> str:
            self.ran.append(letter)
            return letter

        return Contest(letters, [partial(run, letter) for letter in letters], ord)

    def test_the_order_moves_on_and_runs_stay_with_their_programs(self) -> None:
        contest = self.logged("abc")
        rounds.take([contest], Limits(6, 6), 0)
        self.assertEqual("".join(self.ran), "abc bca bca cab cab abc".replace(" ", ""))
        self.assertEqual(contest.rounds, [["a", "b", "c"]] * 6)

    def test_a_round_goes_through_every_contest(self) -> None:
        rounds.take([self.logged("ab"), self.logged("xy")], Limits(2, 2), 0)
        self.assertEqual("".join(self.ran), "abxybayx")

    def test_only_unsettled_contests_go_on_and_only_to_the_cap(self) -> None:
        contests = [scripted([1], [2]), scripted([1], [2, 5, 5, 5, 5, 2]), scripted([1], [2, 5])]
        rounds.take(contests, Limits(4, 9), 1, clock=lambda: 0)
        self.assertEqual([len(contest.rounds) for contest in contests], [4, 6, 9])

    def test_time_ends_only_the_optional_rounds(self) -> None:
        for limits, seconds, expected in [(Limits(4, 9), 1, 4), (Limits(4, 9), 7, 7), (Limits(4, 9, False), 1, 9)]:
            contest = scripted([1], [2, 5])
            rounds.take([contest], limits, seconds, clock=contest.rounds.__len__)
            self.assertEqual(len(contest.rounds), expected)

    def test_a_slowdown_is_confirmed_by_more_rounds(self) -> None:
        contests = [scripted([104], [100]), scripted([106], [100]), scripted([120] * 7 + [100] * 2, [100])]
        rounds.take(contests, Limits(6, 40), 1, against.is_settled, lambda: 0)
        self.assertEqual([len(contest.rounds) for contest in contests], [6, against.CONFIRMING_ROUNDS, 9])


class Verdicts(unittest.TestCase):
    def test_only_more_than_five_percent_is_slower_and_it_is_no_failure(self) -> None:
        ours = {"quick": [50, 50], "edge": [105, 105], "slow": [106, 106], "noisy": [110, 150]}
        report = against.summary([finished(times, [100, 100], name=name) for name, times in ours.items()], "v1")
        self.assertEqual([row[3] for row in report.rows], ["0.500", "1.050", "1.060", "1.100"])
        self.assertEqual([row[-1] for row in report.rows], ["ok", "ok", "SLOWER", "SLOWER?"])
        self.assertIn("More than 5% slower than v1: slow (+6.0%), noisy (+10.0%).", report.table())
        self.assertIn("run again: noisy", report.table())
        self.assertEqual(report.misses + report.faults, [])
