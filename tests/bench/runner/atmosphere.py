"""Times whole frames of many particles, and of many lights in darkness, on the software renderer."""

from collections.abc import Sequence

from . import engine
from .process import BENCH
from .suite import Report, Settings, Suite

GAME = BENCH / "atmosphere"
FRAMES = 300
MOST_MS = 8


def measure(names: Sequence[str], settings: Settings) -> Report:
    rounds = [{name: engine.run(settings, GAME, name, FRAMES) for name in names} for _ in range(settings.rounds)]
    report = Report(
        f"Particles and lights: milliseconds in the best of {settings.rounds} runs of {FRAMES} frames",
        ["Workload", "Frame", "p99", "Update", "Render"],
    )
    for name in names:
        best = min((runs[name] for runs in rounds), key=lambda stats: stats.frame.mean)
        figures = [best.frame.mean, best.frame.p99, best.update.mean, best.render.mean]
        report.rows.append([name, *(f"{figure:.2f}" for figure in figures)])
        if best.frame.mean >= MOST_MS:
            report.faults.append(f"{name} takes {best.frame.mean:.2f} ms a frame; the target is under {MOST_MS}")
    return report


SUITE = Suite(["particles", "lights"], measure)
