"""The time from saving a script to the changed picture on the screen, in a game of many scripts."""

import contextlib
import mmap
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from .process import BenchError
from .suite import Report, Settings, Suite

SCRIPTS = 200
FUNCTIONS = 20
SAVES = 50
TRIAL_SAVES = 4
TARGET_MS = 100
WIDTH, HEIGHT = 1280, 720


def module(color: int) -> str:
    steps = "".join(
        f"function M.step{n}(x)\n  calls = calls + 1\n  if x > {n} then return x - {n} end\n  return x + calls\nend\n"
        for n in range(FUNCTIONS)
    )
    return f'local M = {{}}\nlocal calls = 0\n{steps}function M.color() return "#{color:06x}" end\nreturn M\n'


def write_game(game: Path) -> None:
    """The background takes its colour from the first module, so each save repaints the whole window."""
    shutil.rmtree(game, ignore_errors=True)
    (game / "parts").mkdir(parents=True)
    for number in range(1, SCRIPTS):
        (game / "parts" / f"part{number}.lua").write_text(module(1))
    (game / "main.lua").write_text(
        "local parts = {}\n"
        f'for n = 1, {SCRIPTS - 1} do parts[n] = require("parts.part" .. n) end\n'
        "function gw.update()\n"
        "  for n, part in ipairs(parts) do part.step1(n) end\n"
        "  gw.background = parts[1].color()\n"
        "end\n"
    )


def save_in_place(path: Path, text: str) -> None:
    path.write_text(text)


def save_by_rename(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    draft.write_text(text)
    draft.replace(path)


@contextlib.contextmanager
def running(command: Sequence[object], **options: Any) -> Iterator[subprocess.Popen[str]]:
    try:
        process = subprocess.Popen([str(word) for word in command], text=True, **options)
    except OSError as error:
        raise BenchError(f"cannot run {command[0]}: {error.strerror}") from error
    with process:
        try:
            yield process
        finally:
            process.terminate()


def wait_for(screen: mmap.mmap, color: int) -> None:
    """Watches the last pixel of the X server's own memory."""
    deadline = time.perf_counter() + 30
    while int.from_bytes(screen[-4:], sys.byteorder) & 0xFFFFFF != color:
        if time.perf_counter() > deadline:
            raise BenchError("reload: the picture never changed")
        time.sleep(0.0005)


def time_save(screen: mmap.mmap, save: Callable[[Path, str], None], path: Path, color: int) -> float:
    # So that saves fall anywhere within a frame.
    time.sleep(random.uniform(0.05, 0.1))
    text, began = module(color), time.perf_counter()
    save(path, text)
    wait_for(screen, color)
    return (time.perf_counter() - began) * 1000


def time_saves(count: int, settings: Settings) -> dict[str, list[float]]:
    """Starts the game, and saves `count` times in each way."""
    game = settings.output / "reload"
    write_game(game)
    size = f"{WIDTH}x{HEIGHT}x24"
    xvfb = ["Xvfb", "-displayfd", 1, "-screen", 0, size, "-nolisten", "tcp", "-fbdir", settings.output]
    with running(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        number = server.stdout.readline().strip() if server.stdout else ""
        if not number:
            raise BenchError("reload: Xvfb did not start")
        environment = {**os.environ, "DISPLAY": f":{number}", "WAYLAND_DISPLAY": "", "WINIT_X11_SCALE_FACTOR": "1"}
        with open(settings.output / "Xvfb_screen0", "rb") as file:
            screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        with screen, running([settings.binary, game], env=environment):
            wait_for(screen, 1)
            path, colors = game / "parts" / "part1.lua", iter(range(2, 1 << 24))
            return {
                name: [time_save(screen, save, path, next(colors)) for _ in range(count)]
                for name, save in [("In place", save_in_place), ("By rename", save_by_rename)]
            }


def trial(_: str, settings: Settings) -> float:
    """The quickest save, which is the one that waited least for a tick."""
    return min(map(min, time_saves(TRIAL_SAVES, settings).values()))


def measure(_: Sequence[str], settings: Settings) -> Report:
    report = Report(
        f"From save to changed picture with {SCRIPTS} scripts, in ms", ["Save", "Median", "Worst", "Target"]
    )
    for name, times in time_saves(SAVES, settings).items():
        report.rows.append([name, f"{statistics.median(times):.1f}", f"{max(times):.1f}", f"{TARGET_MS}"])
        if max(times) >= TARGET_MS:
            report.misses.append(f"reload: a save {name.lower()} took {max(times):.0f} ms to show")
    return report


SUITE = Suite(["reload"], measure, trial)
