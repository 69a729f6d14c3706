"""The software renderer against pygame-ce and LÖVE, all three drawing the same frames.

One program's runs can vary by a factor of two on a busy machine, so the programs take turns
and each is judged by its best run.
"""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import engine
from .frame_copy import FRAME_PIXELS, copy_milliseconds
from .pictures import largest_difference
from .process import BENCH, BenchError, output_of
from .suite import Report, Settings, Suite

GAME = BENCH / "game"
# The peers draw these before they start their clocks. We draw them too, timed, and so end on the same picture.
WARM_UP_FRAMES = 10
# The programs round translucent pixels differently.
PICTURE_TOLERANCE = 5


@dataclass(frozen=True)
class Workload:
    frames: int
    least_lead: float
    """How many times as fast as the faster peer we must be."""
    most_redrawn: float = 1


WORKLOADS = {
    "swarm": Workload(frames=100, least_lead=3),
    "scroll": Workload(frames=1200, least_lead=2),
    "quiet": Workload(frames=1200, least_lead=4, most_redrawn=0.2),
}


def printed_milliseconds(program: str, output: str) -> float:
    try:
        return float(output.split()[-1])
    except (IndexError, ValueError) as error:
        raise BenchError(f"{program} printed no time:\n{output}") from error


def run_pygame(name: str, frames: int, picture: Path) -> float:
    command = [sys.executable, BENCH / "pygame" / "bench.py", GAME, name, frames, picture]
    return printed_milliseconds("pygame-ce", output_of(command))


def run_love(name: str, frames: int) -> float:
    command = ["xvfb-run", "--auto-servernum", "love", BENCH / "love", GAME, name, frames]
    on_llvmpipe = {"SDL_VIDEODRIVER": "x11", "LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}
    return printed_milliseconds("LÖVE", output_of(command, on_llvmpipe))


def compare(name: str, settings: Settings, report: Report) -> None:
    workload = WORKLOADS[name]
    our_picture, their_picture = (settings.output / f"{name}-{program}.png" for program in ("gondwana", "pygame"))
    our_runs: list[engine.Stats] = []
    pygame_runs: list[float] = []
    love_runs: list[float] = []
    difference = 0
    for turn in range(1, settings.rounds + 1):
        our_picture.unlink(missing_ok=True)
        options = ["--screenshot", our_picture]
        our_runs.append(engine.run(settings, GAME, name, WARM_UP_FRAMES + workload.frames, options))
        pygame_runs.append(run_pygame(name, workload.frames, their_picture))
        love_runs.append(run_love(name, workload.frames))
        difference = max(difference, largest_difference(our_picture, their_picture))
        times = f"Gondwana {our_runs[-1].frame.mean:.3f}, pygame-ce {pygame_runs[-1]:.3f}, LÖVE {love_runs[-1]:.3f}"
        print(f"{name} {turn}/{settings.rounds}: {times}", file=sys.stderr)

    ours = min(our_runs, key=lambda stats: stats.frame.mean)
    peer_times = [min(pygame_runs), min(love_runs)]
    redrawn = ours.redrawn_per_frame / FRAME_PIXELS
    leads = [time / ours.frame.mean for time in peer_times]
    report.rows.append(
        [
            name,
            f"{ours.frame.mean:.3f}",
            f"{ours.frame.p99:.3f}",
            f"{redrawn:.0%}",
            f"{ours.frame.mean / copy_milliseconds():.1f}",
            *(f"{time:.3f} ({lead:.2f}x)" for time, lead in zip(peer_times, leads, strict=True)),
            str(difference),
        ]
    )
    if min(leads) < workload.least_lead:
        report.faults.append(f"{name}: {min(leads):.2f}x the faster peer's speed; the target is {workload.least_lead}x")
    if redrawn > workload.most_redrawn:
        report.faults.append(
            f"{name}: {redrawn:.0%} of the pixels are redrawn; the limit is {workload.most_redrawn:.0%}"
        )
    if difference > PICTURE_TOLERANCE:
        report.faults.append(
            f"{name}: {our_picture} differs from {their_picture} by {difference} in a channel;"
            f" the limit is {PICTURE_TOLERANCE}"
        )


def measure(names: Sequence[str], settings: Settings) -> Report:
    report = Report(
        f"Milliseconds a frame, best of {settings.rounds}; in brackets, how many times as fast Gondwana is.",
        ["Workload", "Gondwana", "p99", "Redrawn", "Frame copies", "pygame-ce", "LÖVE on llvmpipe", "Picture error"],
    )
    for name in names:
        compare(name, settings, report)
    return report


SUITE = Suite(list(WORKLOADS), measure)
