"""Times whole frames of many particles, and of many lights in darkness, on the software renderer."""

from collections.abc import Sequence

from . import engine, rounds
from .process import BENCH
from .suite import Report, Settings, Suite

GAME = BENCH / "atmosphere"
FRAMES = 180
MOST_MS = 8
SECONDS = 25


def run(name: str, settings: Settings) -> engine.Stats:
    return engine.run(settings, GAME, name, FRAMES)


def trial(name: str, settings: Settings) -> float:
    return engine.frame_time(run(name, settings))


def measure(names: Sequence[str], settings: Settings) -> Report:
    report = Report(
        f"Particles and lights: milliseconds a frame, over {FRAMES} frames",
        ["Workload", "Frame", "p99", "Update", "Render", *rounds.COLUMNS],
    )
    for name, contest in engine.alone(names, settings, run, engine.frame_time, SECONDS).items():
        best = contest.best()
        figures = [best.frame.mean, best.frame.p99, best.update.mean, best.render.mean]
        report.rows.append([name, *(f"{figure:.2f}" for figure in figures), *contest.cells()])
        if best.frame.mean >= MOST_MS:
            report.misses.append(f"{name} takes {best.frame.mean:.2f} ms a frame; the target is under {MOST_MS}")
    return report


SUITE = Suite(["particles", "lights"], measure, trial)
