"""Times the update of sprites that the engine moves and collides, and weighs the process."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import engine
from .process import BENCH, peak_megabytes_of
from .suite import Report, Settings, Suite

GAME = BENCH / "collisions"
FRAMES = 300
CHURN_PER_TICK = 1000


@dataclass(frozen=True)
class Workload:
    most_ms: float | None = None
    most_times_bounce: float | None = None
    most_megabytes: float | None = None


WORKLOADS = {
    "bounce": Workload(most_ms=4),
    "bounce_many": Workload(most_times_bounce=15),
    "bounce_wide": Workload(most_times_bounce=1.3, most_megabytes=150),
    "ghosts": Workload(),
    "heap": Workload(),
    "giant": Workload(),
    "queries": Workload(),
    "churn": Workload(),
}


def megabytes(settings: Settings, name: str, frames: int) -> float:
    return peak_megabytes_of([settings.binary, GAME, "--headless", "--frames", frames, "--", name])


def measure(chosen: Sequence[str], settings: Settings) -> Report:
    names = [name for name in WORKLOADS if name in chosen or name == "bounce"]
    rounds = [{name: engine.run(settings, GAME, name, FRAMES).update for name in names} for _ in range(settings.rounds)]
    best = {name: min((times[name] for times in rounds), key=lambda time: time.mean) for name in names}
    report = Report(
        f"Collisions: update time in the best of {settings.rounds} runs of {FRAMES} ticks",
        ["Workload", "Mean ms", "p99 ms", "Times bounce", "Peak MB"],
    )
    for name, time in best.items():
        target, ratio, weight = WORKLOADS[name], time.mean / best["bounce"].mean, megabytes(settings, name, FRAMES)
        report.rows.append([name, f"{time.mean:.2f}", f"{time.p99:.2f}", f"{ratio:.2f}", f"{weight:.0f}"])
        for figure, most, unit in [
            (time.mean, target.most_ms, "ms"),
            (ratio, target.most_times_bounce, "times as long as bounce"),
            (weight, target.most_megabytes, "MB"),
        ]:
            if most is not None and figure > most:
                report.faults.append(f"{name} takes {figure:.2f} {unit}; the target is {most}")
        if name == "churn":
            later = megabytes(settings, name, 1_000_000 // CHURN_PER_TICK)
            report.rows.append(["churn, to a million", "", "", "", f"{later:.0f}"])
            if later > weight * 1.1:
                report.faults.append(f"churn grows from {weight:.0f} MB to {later:.0f} MB")
    return report


SUITE = Suite(list(WORKLOADS), measure)
