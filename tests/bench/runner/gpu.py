"""The wgpu renderer against LÖVE, both on Mesa's software driver, with each frame timed until it is really drawn."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from . import engine, rounds
from .peers import GAME, WARM_UP_FRAMES, frame_time, our_best, run_love
from .pictures import largest_difference
from .process import BenchError
from .rounds import Contest
from .suite import Report, Settings, Suite

PREFIX = "gpu-"
# Against the software renderer. LÖVE does not sort by depth, so its picture is another.
PICTURE_TOLERANCE = 3
FRAMES = {"gpu-swarm": 30, "gpu-scroll": 240, "gpu-quiet": 600}
LEAST_LEAD = 3
SECONDS = 70


def on_lavapipe() -> dict[str, str]:
    """Hides every other Vulkan driver, so that a machine with a real GPU measures the same thing."""
    drivers = ":".join(map(str, Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json")))
    if not drivers:
        raise BenchError("Mesa's lavapipe is not installed; Debian has it in mesa-vulkan-drivers")
    return {"VK_ICD_FILENAMES": drivers, "VK_DRIVER_FILES": drivers}


def run(name: str, settings: Settings, *options: object, renderer: str = "gpu") -> engine.Stats:
    workload, frames = name.removeprefix(PREFIX), WARM_UP_FRAMES + FRAMES[name]
    stats = engine.run(settings, GAME, workload, frames, ["--renderer", renderer, *options], on_lavapipe())
    if stats.renderer != renderer:
        raise BenchError(f"{name}: in {settings.binary}, the {stats.renderer} renderer took over")
    return stats


def trial(name: str, settings: Settings) -> float:
    return run(name, settings).frame.mean


def picture_error(name: str, settings: Settings, report: Report) -> int:
    ours, theirs = (settings.output / f"{name}-{program}.png" for program in ("wgpu", "software"))
    for picture, renderer in [(ours, "gpu"), (theirs, "software")]:
        picture.unlink(missing_ok=True)
        run(name, settings, "--screenshot", picture, renderer=renderer)
    difference = largest_difference(ours, theirs)
    if difference > PICTURE_TOLERANCE:
        report.faults.append(f"{name}: {ours} differs from {theirs} by {difference} in a channel")
    return difference


def measure(names: Sequence[str], settings: Settings) -> Report:
    contests = [
        Contest[engine.Stats | float](
            name, [partial(run, name, settings), partial(run_love, name.removeprefix(PREFIX))], frame_time
        )
        for name in names
    ]
    rounds.take(contests, settings.limits, SECONDS)
    report = Report(
        "Milliseconds a frame; in brackets, how many times as fast Gondwana is.",
        ["Workload", "wgpu on lavapipe", "p99", "Draw calls", "LÖVE on llvmpipe", "Picture error", *rounds.COLUMNS],
    )
    for contest in contests:
        name, ours, love = contest.name, our_best(contest), contest.time(1)
        lead, difference = love / ours.frame.mean, picture_error(name, settings, report)
        figures = [f"{ours.frame.mean:.3f}", f"{ours.frame.p99:.3f}", f"{ours.draw_calls_per_frame:.1f}"]
        report.rows.append([name, *figures, f"{love:.3f} ({lead:.2f}x)", str(difference), *contest.cells()])
        if lead < LEAST_LEAD:
            report.misses.append(f"{name}: {lead:.2f}x LÖVE's speed; the target is {LEAST_LEAD}x")
    return report


SUITE = Suite(list(FRAMES), measure, trial, has_peers=True)
