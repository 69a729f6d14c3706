"""The software renderer's paths that the peers' workloads miss."""

from collections.abc import Sequence

from . import engine, rounds
from .frame_copy import FRAME_PIXELS, copy_milliseconds
from .process import BENCH
from .suite import Report, Settings, Suite

GAME = BENCH / "scenes"
FRAMES = {"rotated": 100, "isometric": 300, "animated": 600}
SECONDS = 15


def run(name: str, settings: Settings) -> engine.Stats:
    return engine.run(settings, GAME, name, FRAMES[name])


def trial(name: str, settings: Settings) -> float:
    return engine.frame_time(run(name, settings))


def measure(names: Sequence[str], settings: Settings) -> Report:
    contests = engine.alone(names, settings, run, engine.frame_time, SECONDS)
    copy = copy_milliseconds()
    report = Report(
        f"Milliseconds a frame. A plain copy of the frame takes {copy:.3f}.",
        ["Workload", "Gondwana", "p99", "Redrawn", "Frame copies", *rounds.COLUMNS],
    )
    for name, contest in contests.items():
        time, redrawn = contest.best().frame, contest.best().redrawn_per_frame / FRAME_PIXELS
        figures = [f"{time.mean:.3f}", f"{time.p99:.3f}", f"{redrawn:.0%}", f"{time.mean / copy:.1f}"]
        report.rows.append([name, *figures, *contest.cells()])
    return report


SUITE = Suite(list(FRAMES), measure, trial)
