"""The software renderer's paths that the peers' workloads miss."""

from collections.abc import Sequence

from . import engine
from .frame_copy import FRAME_PIXELS, copy_milliseconds
from .process import BENCH
from .suite import Report, Settings, Suite

GAME = BENCH / "scenes"
FRAMES = {"rotated": 200, "isometric": 600, "animated": 600}


def measure(names: Sequence[str], settings: Settings) -> Report:
    rounds = [{name: engine.run(settings, GAME, name, FRAMES[name]) for name in names} for _ in range(settings.rounds)]
    copy = copy_milliseconds()
    report = Report(
        f"Milliseconds a frame, best of {settings.rounds}. A plain copy of the frame takes {copy:.3f}.",
        ["Workload", "Gondwana", "p99", "Redrawn", "Frame copies"],
    )
    for name in names:
        best = min((runs[name] for runs in rounds), key=lambda stats: stats.frame.mean)
        time, redrawn = best.frame, best.redrawn_per_frame / FRAME_PIXELS
        report.rows.append([name, f"{time.mean:.3f}", f"{time.p99:.3f}", f"{redrawn:.0%}", f"{time.mean / copy:.1f}"])
    return report


SUITE = Suite(list(FRAMES), measure)
