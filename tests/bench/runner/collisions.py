"""Times the update of sprites that the engine moves and collides, and weighs the process."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import engine, rounds
from .process import BENCH, peak_megabytes_of
from .suite import Report, Settings, Suite

GAME = BENCH / "collisions"
SECONDS = 50
WEIGHED_TICKS = 300
CHURN_PER_TICK = 1000


@dataclass(frozen=True)
class Workload:
    ticks: int
    most_ms: float | None = None
    most_times_bounce: float | None = None
    most_megabytes: float | None = None


WORKLOADS = {
    "bounce": Workload(150, most_ms=4),
    "circles": Workload(150, most_times_bounce=2),
    "bounce_many": Workload(30, most_times_bounce=15),
    "bounce_wide": Workload(150, most_times_bounce=1.3, most_megabytes=150),
    "ghosts": Workload(300),
    "heap": Workload(30),
    "giant": Workload(150),
    "queries": Workload(60),
    "churn": Workload(100),
}


def megabytes(settings: Settings, name: str, frames: int) -> float:
    return peak_megabytes_of([settings.binary, GAME, "--headless", "--frames", frames, "--", name])


def run(name: str, settings: Settings) -> engine.Stats:
    return engine.run(settings, GAME, name, WORKLOADS[name].ticks)


def trial(name: str, settings: Settings) -> float:
    return engine.update_time(run(name, settings))


def measure(chosen: Sequence[str], settings: Settings) -> Report:
    names = [name for name in WORKLOADS if name in chosen or name == "bounce"]
    contests = engine.alone(names, settings, run, engine.update_time, SECONDS)
    report = Report(
        "Collisions: update time",
        ["Workload", "Ticks", "Mean ms", "p99 ms", "Times bounce", "Peak MB", *rounds.COLUMNS],
    )
    for name, contest in contests.items():
        target, time = WORKLOADS[name], contest.best().update
        ratio, weight = time.mean / contests["bounce"].time(), megabytes(settings, name, WEIGHED_TICKS)
        figures = [f"{time.mean:.2f}", f"{time.p99:.2f}", f"{ratio:.2f}", f"{weight:.0f}"]
        report.rows.append([name, str(target.ticks), *figures, *contest.cells()])
        for figure, most, unit in [
            (time.mean, target.most_ms, "ms"),
            (ratio, target.most_times_bounce, "times as long as bounce"),
            (weight, target.most_megabytes, "MB"),
        ]:
            if most is not None and figure > most:
                report.misses.append(f"{name} takes {figure:.2f} {unit}; the target is {most}")
        if name == "churn":
            later = megabytes(settings, name, 1_000_000 // CHURN_PER_TICK)
            report.rows.append(["churn, to a million", "", "", "", "", f"{later:.0f}", "", ""])
            if later > weight * 1.1:
                report.misses.append(f"churn grows from {weight:.0f} MB to {later:.0f} MB")
    return report


SUITE = Suite(list(WORKLOADS), measure, trial)
