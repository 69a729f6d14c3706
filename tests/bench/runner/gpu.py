"""The wgpu renderer against LÖVE, both on Mesa's software driver, with each frame timed until it is really drawn."""

import sys
from collections.abc import Sequence
from pathlib import Path

from . import engine
from .peers import GAME, WARM_UP_FRAMES, WORKLOADS, run_love
from .pictures import largest_difference
from .process import BenchError
from .suite import Report, Settings, Suite

PREFIX = "gpu-"
# Against the software renderer. LÖVE does not sort by depth, so its picture is another.
PICTURE_TOLERANCE = 3


def on_lavapipe() -> dict[str, str]:
    """Hides every other Vulkan driver, so that a machine with a real GPU measures the same thing."""
    drivers = ":".join(map(str, Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json")))
    if not drivers:
        raise BenchError("Mesa's lavapipe is not installed; Debian has it in mesa-vulkan-drivers")
    return {"VK_ICD_FILENAMES": drivers, "VK_DRIVER_FILES": drivers}


def compare(name: str, settings: Settings, report: Report) -> None:
    workload = name.removeprefix(PREFIX)
    frames = WORKLOADS[workload].frames
    our_picture, their_picture = (settings.output / f"{name}-{program}.png" for program in ("wgpu", "software"))
    engine.run(settings, GAME, workload, WARM_UP_FRAMES + frames, ["--screenshot", their_picture])
    our_runs: list[engine.Stats] = []
    love_runs: list[float] = []
    for turn in range(1, settings.rounds + 1):
        options = ["--renderer", "gpu", "--screenshot", our_picture]
        our_runs.append(engine.run(settings, GAME, workload, WARM_UP_FRAMES + frames, options, on_lavapipe()))
        love_runs.append(run_love(workload, frames))
        times = f"Gondwana {our_runs[-1].frame.mean:.3f}, LÖVE {love_runs[-1]:.3f}"
        print(f"{name} {turn}/{settings.rounds}: {times}", file=sys.stderr)

    ours, love = min(our_runs, key=lambda stats: stats.frame.mean), min(love_runs)
    lead, difference = love / ours.frame.mean, largest_difference(our_picture, their_picture)
    figures = [f"{ours.frame.mean:.3f}", f"{ours.frame.p99:.3f}", f"{ours.draw_calls_per_frame:.1f}"]
    report.rows.append([name, *figures, f"{love:.3f} ({lead:.2f}x)", str(difference)])
    if any(stats.renderer != "gpu" for stats in our_runs):
        report.faults.append(f"{name}: the software renderer took over")
    if lead < 1:
        report.faults.append(f"{name}: {lead:.2f}x LÖVE's speed; the target is 1x")
    if difference > PICTURE_TOLERANCE:
        report.faults.append(f"{name}: {our_picture} differs from {their_picture} by {difference} in a channel")


def measure(names: Sequence[str], settings: Settings) -> Report:
    report = Report(
        f"Milliseconds a frame, best of {settings.rounds}; in brackets, how many times as fast Gondwana is.",
        ["Workload", "wgpu on lavapipe", "p99", "Draw calls", "LÖVE on llvmpipe", "Picture error"],
    )
    for name in names:
        compare(name, settings, report)
    return report


SUITE = Suite([PREFIX + name for name in ("swarm", "scroll", "quiet")], measure)
