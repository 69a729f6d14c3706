"""Times what a behaviour on each of 2,000 sprites adds to a tick."""

from collections.abc import Sequence

from . import engine, rounds
from .process import BENCH
from .suite import Report, Settings, Suite

GAME = BENCH / "behaviours"
FRAMES = 200
BASELINE = "unscripted"
WORKLOADS = ["glow", "drift", "bob", "steer"]
MOST_ADDED_MS = 4
SECONDS = 25


def run(name: str, settings: Settings) -> engine.Stats:
    return engine.run(settings, GAME, name, FRAMES)


def trial(name: str, settings: Settings) -> float:
    return engine.update_time(run(name, settings))


def measure(chosen: Sequence[str], settings: Settings) -> Report:
    contests = engine.alone([BASELINE, *chosen], settings, run, engine.update_time, SECONDS)
    report = Report(
        f"Behaviours: update time over {FRAMES} ticks", ["Workload", "Mean ms", "p99 ms", "Added ms", *rounds.COLUMNS]
    )
    for name, contest in contests.items():
        time = contest.best().update
        added = time.mean - contests[BASELINE].time()
        report.rows.append([name, f"{time.mean:.2f}", f"{time.p99:.2f}", f"{added:.2f}", *contest.cells()])
        if added > MOST_ADDED_MS:
            report.misses.append(f"{name} adds {added:.2f} ms to a tick; the target is {MOST_ADDED_MS}")
    return report


SUITE = Suite(WORKLOADS, measure, trial)
