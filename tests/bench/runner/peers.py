"""The software renderer against pygame-ce and LÖVE, all three drawing the same frames."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from . import engine, rounds
from .frame_copy import FRAME_PIXELS, copy_milliseconds
from .pictures import largest_difference
from .process import BENCH, BenchError, output_of
from .rounds import Contest
from .suite import Report, Settings, Suite

GAME = BENCH / "game"
# The peers draw these before they start their clocks. We draw them too, timed, and so end on the same picture.
WARM_UP_FRAMES = 10
# The programs round translucent pixels differently.
PICTURE_TOLERANCE = 5
SECONDS = 100


@dataclass(frozen=True)
class Workload:
    frames: int
    love_frames: int
    """Fewer, since a run must be short to fall within a quiet spell."""
    least_lead: float
    """How many times as fast as the faster peer we must be."""
    most_redrawn: float = 1


WORKLOADS = {
    "swarm": Workload(frames=100, love_frames=10, least_lead=4),
    "scroll": Workload(frames=900, love_frames=80, least_lead=3),
    "quiet": Workload(frames=1200, love_frames=120, least_lead=5, most_redrawn=0.2),
}


def printed_milliseconds(program: str, output: str) -> float:
    try:
        return float(output.split()[-1])
    except (IndexError, ValueError) as error:
        raise BenchError(f"{program} printed no time:\n{output}") from error


def run_pygame(name: str, *picture: object) -> float:
    command = [sys.executable, BENCH / "pygame" / "bench.py", GAME, name, WORKLOADS[name].frames, *picture]
    return printed_milliseconds("pygame-ce", output_of(command))


def time_love(name: str, frames: int, *picture: object) -> float:
    command = ["xvfb-run", "--auto-servernum", "love", BENCH / "love", GAME, name, frames, *picture]
    on_llvmpipe = {"SDL_VIDEODRIVER": "x11", "LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}
    return printed_milliseconds("LÖVE", output_of(command, on_llvmpipe))


def run_love(name: str) -> float:
    return time_love(name, WORKLOADS[name].love_frames)


def run(name: str, settings: Settings, *options: object) -> engine.Stats:
    return engine.run(settings, GAME, name, WARM_UP_FRAMES + WORKLOADS[name].frames, options)


def trial(name: str, settings: Settings) -> float:
    return run(name, settings).frame.mean


def frame_time(run: engine.Stats | float) -> float:
    """A peer's run is only its time."""
    return run.frame.mean if isinstance(run, engine.Stats) else run


def our_best(contest: Contest[engine.Stats | float]) -> engine.Stats:
    ours = contest.best()
    assert isinstance(ours, engine.Stats)
    return ours


def picture_error(name: str, settings: Settings, report: Report) -> int:
    ours, theirs = (settings.output / f"{name}-{program}.png" for program in ("gondwana", "pygame"))
    ours.unlink(missing_ok=True)
    run(name, settings, "--screenshot", ours)
    run_pygame(name, theirs)
    difference = largest_difference(ours, theirs)
    if difference > PICTURE_TOLERANCE:
        report.faults.append(
            f"{name}: {ours} differs from {theirs} by {difference} in a channel; the limit is {PICTURE_TOLERANCE}"
        )
    return difference


def add_row(contest: Contest[engine.Stats | float], settings: Settings, report: Report) -> None:
    name, workload, ours = contest.name, WORKLOADS[contest.name], our_best(contest)
    peer_times = [contest.time(1), contest.time(2)]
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
            str(picture_error(name, settings, report)),
            *contest.cells(),
        ]
    )
    if min(leads) < workload.least_lead:
        report.misses.append(f"{name}: {min(leads):.2f}x the faster peer's speed; the target is {workload.least_lead}x")
    if redrawn > workload.most_redrawn:
        report.faults.append(
            f"{name}: {redrawn:.0%} of the pixels are redrawn; the limit is {workload.most_redrawn:.0%}"
        )


def measure(names: Sequence[str], settings: Settings) -> Report:
    contests = [
        Contest[engine.Stats | float](
            name, [partial(run, name, settings), partial(run_pygame, name), partial(run_love, name)], frame_time
        )
        for name in names
    ]
    rounds.take(contests, settings.limits, SECONDS)
    columns = ["Gondwana", "p99", "Redrawn", "Frame copies", "pygame-ce", "LÖVE on llvmpipe", "Picture error"]
    report = Report(
        "Milliseconds a frame; in brackets, how many times as fast Gondwana is.",
        ["Workload", *columns, *rounds.COLUMNS],
    )
    for contest in contests:
        add_row(contest, settings, report)
    return report


SUITE = Suite(list(WORKLOADS), measure, trial, has_peers=True)
