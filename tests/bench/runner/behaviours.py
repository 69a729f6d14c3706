"""Times what a behaviour on each of 2,000 sprites adds to a tick."""

from collections.abc import Sequence

from . import engine
from .process import BENCH
from .suite import Report, Settings, Suite

GAME = BENCH / "behaviours"
FRAMES = 600
BASELINE = "unscripted"
WORKLOADS = ["glow", "drift", "bob", "steer"]
MOST_ADDED_MS = 4


def measure(chosen: Sequence[str], settings: Settings) -> Report:
    names = [BASELINE, *chosen]
    rounds = [{name: engine.run(settings, GAME, name, FRAMES).update for name in names} for _ in range(settings.rounds)]
    best = {name: min((times[name] for times in rounds), key=lambda time: time.mean) for name in names}
    report = Report(
        f"Behaviours: update time in the best of {settings.rounds} runs of {FRAMES} ticks",
        ["Workload", "Mean ms", "p99 ms", "Added ms"],
    )
    for name, time in best.items():
        added = time.mean - best[BASELINE].mean
        report.rows.append([name, f"{time.mean:.2f}", f"{time.p99:.2f}", f"{added:.2f}"])
        if added > MOST_ADDED_MS:
            report.faults.append(f"{name} adds {added:.2f} ms to a tick; the target is {MOST_ADDED_MS}")
    return report


SUITE = Suite(WORKLOADS, measure)
