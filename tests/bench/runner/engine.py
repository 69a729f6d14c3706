"""Runs a game headless, and reads the statistics that it writes."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import rounds
from .process import BenchError, output_of
from .rounds import Contest
from .suite import Settings


@dataclass(frozen=True)
class Milliseconds:
    mean: float
    p99: float


@dataclass(frozen=True)
class Stats:
    frame: Milliseconds
    update: Milliseconds
    render: Milliseconds
    redrawn_per_frame: float
    """In pixels."""
    draw_calls_per_frame: float
    renderer: str
    each_update: Sequence[float] = ()
    """In milliseconds, frame by frame."""


def run(
    settings: Settings,
    game: Path,
    workload: str,
    frames: int,
    options: Sequence[object] = (),
    environment: Mapping[str, str] | None = None,
) -> Stats:
    """Runs `game` with `workload` as its argument; `options` are further options of gondwana-run."""
    path = settings.output / f"{workload}.json"
    path.unlink(missing_ok=True)
    command = [settings.binary, game, "--headless", "--frames", frames, "--stats", path, *options, "--", workload]
    output_of(command, environment)
    try:
        stats = json.loads(path.read_text())
        if stats["frames"] != frames:
            raise BenchError(f"{workload} stopped after {stats['frames']} of {frames} frames")
        frame, update, render = (
            Milliseconds(stats[key]["mean"], stats[key]["p99"]) for key in ("frame_ms", "update_ms", "render_ms")
        )
        redrawn, draw_calls = (stats[key] / frames for key in ("redrawn_pixels", "draw_calls"))
        return Stats(frame, update, render, redrawn, draw_calls, stats["renderer"], stats.get("each_update_ms", ()))
    except (OSError, ValueError, KeyError) as error:
        raise BenchError(f"{settings.binary} left no usable statistics in {path}: {error!r}") from error


def frame_time(stats: Stats) -> float:
    return stats.frame.mean


def update_time(stats: Stats) -> float:
    return stats.update.mean


def alone(
    names: Sequence[str],
    settings: Settings,
    run_one: Callable[[str, Settings], Stats],
    milliseconds: Callable[[Stats], float],
    seconds: float,
) -> dict[str, Contest[Stats]]:
    """Takes the rounds of workloads that have no peer."""
    contests = [Contest(name, [partial(run_one, name, settings)], milliseconds) for name in names]
    rounds.take(contests, settings.limits, seconds)
    return {contest.name: contest for contest in contests}
