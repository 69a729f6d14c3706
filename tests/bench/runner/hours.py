"""Plays each example game for an hour of game time, and checks that its memory stays flat."""

import shutil
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .process import BENCH, ROOT, BenchError
from .suite import Report, Settings, Suite

WORKLOADS = ["hour-platformer", "hour-adventure", "hour-tactics"]
# By then every level has been seen, and the caches have what they will keep.
SETTLED_MINUTES = 10
MOST_GROWTH = 1.1


def resident_megabytes(pid: int) -> float:
    for line in Path(f"/proc/{pid}/status").read_text().splitlines():
        if line.startswith("VmRSS:"):
            return int(line.split()[1]) * 1024 / 1e6
    return 0


def play(name: str, settings: Settings) -> list[tuple[float, float]]:
    """The minutes played and the resident megabytes after each round but the last, by when the process is ending."""
    game = settings.output / f"hour-{name}"
    shutil.rmtree(game, ignore_errors=True)
    shutil.copytree(ROOT / "games" / name, game)
    shutil.copy(BENCH / "hours" / "hour.lua", game / "tests")
    (game / "tests" / "game.txt").write_text(name)
    command: list[str | Path] = [settings.binary, "test", game, "--filter", "an hour"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        lines = [(line, resident_megabytes(process.pid)) for line in process.stdout or []]
    if process.returncode != 0:
        raise BenchError(f"{name} did not last an hour\n{''.join(line for line, _ in lines)}")
    return [(float(line), megabytes) for line, megabytes in lines if line[0].isdigit() and " " not in line][:-1]


def measure(chosen: Sequence[str], settings: Settings) -> Report:
    report = Report(
        "Resident memory over an hour of game time", ["Workload", "Rounds", "Settled MB", "Last MB", "Minutes"]
    )
    # All at once: each takes minutes, and one process's memory does not depend on another's.
    with ThreadPoolExecutor() as pool:
        played = list(pool.map(lambda workload: play(workload.removeprefix("hour-"), settings), chosen))
    for workload, samples in zip(chosen, played, strict=True):
        settled_at, settled = next(sample for sample in samples if sample[0] >= SETTLED_MINUTES)
        last_at, last = samples[-1]
        report.rows.append(
            [workload, str(len(samples)), f"{settled:.0f}", f"{last:.0f}", f"{settled_at:.0f} to {last_at:.0f}"]
        )
        if last > settled * MOST_GROWTH:
            report.misses.append(f"{workload} grew from {settled:.0f} to {last:.0f} MB")
    return report


SUITE = Suite(WORKLOADS, measure)
