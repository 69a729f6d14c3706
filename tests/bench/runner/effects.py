"""Times scenes with flashes and with shadows, each in turn with the same scene plain."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import atmosphere, engine, rounds, scenes
from .rounds import Contest
from .suite import Report, Settings, Suite

FRAMES = 180
SECONDS = 40


@dataclass(frozen=True)
class Workload:
    game: Path
    plain: str
    """The game's workload that is the same but for the effect."""
    most_ratio: float | None = None
    """How many times as long as that it may take."""

    def run(self, name: str, settings: Settings) -> engine.Stats:
        return engine.run(settings, self.game, name, FRAMES)


WORKLOADS = {
    "flashing": Workload(scenes.GAME, "moving", most_ratio=2),
    "shadows": Workload(atmosphere.GAME, "lights", most_ratio=3),
    "soft_shadows": Workload(atmosphere.GAME, "lights"),
}


def trial(name: str, settings: Settings) -> float:
    return engine.frame_time(WORKLOADS[name].run(name, settings))


def against_plain(name: str, settings: Settings) -> Contest[engine.Stats]:
    workload = WORKLOADS[name]
    return Contest(name, [partial(workload.run, each, settings) for each in (name, workload.plain)], engine.frame_time)


def measure(names: Sequence[str], settings: Settings) -> Report:
    contests = [against_plain(name, settings) for name in names]
    rounds.take(contests, settings.limits, SECONDS)
    report = Report(
        f"Flashes and shadows: milliseconds a frame, over {FRAMES} frames",
        ["Workload", "Frame", "p99", "Update", "Render", "Plain", "Frame / plain", *rounds.COLUMNS],
    )
    for contest in contests:
        name, best, plain = contest.name, contest.best(), contest.time(1)
        workload, ratio = WORKLOADS[name], best.frame.mean / plain
        figures = [best.frame.mean, best.frame.p99, best.update.mean, best.render.mean, plain, ratio]
        report.rows.append([name, *(f"{figure:.2f}" for figure in figures), *contest.cells()])
        if workload.most_ratio is not None and ratio > workload.most_ratio:
            report.misses.append(
                f"{name} takes {ratio:.2f} times as long as {workload.plain}; the target is {workload.most_ratio}"
            )
    return report


SUITE = Suite(list(WORKLOADS), measure, trial)
