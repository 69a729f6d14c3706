"""Builds gondwana-run, runs a game headless, and reads the statistics that it writes."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .process import ROOT, BenchError, output_of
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


def build() -> Path:
    """Builds for release, and asks cargo where the binary is, since its configuration may move it."""
    command = ["cargo", "build", "--release", "--bin", "gondwana-run", "--message-format=json-render-diagnostics"]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise BenchError("the build failed")
    messages = map(json.loads, done.stdout.splitlines())
    return Path(next(message["executable"] for message in messages if message.get("executable")))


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
        return Stats(frame, update, render, redrawn, draw_calls, stats["renderer"])
    except (OSError, ValueError, KeyError) as error:
        raise BenchError(f"{settings.binary} left no usable statistics in {path}: {error!r}") from error
