"""Runs the programs under measurement, and reports their failures."""

import os
import re
import resource
import shlex
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
ROOT = BENCH.parent.parent


class BenchError(Exception):
    """A program could not be measured."""


def output_of(command: Sequence[object], environment: Mapping[str, str] | None = None) -> str:
    """Runs a command to its end and returns its standard output."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, env={**os.environ, **(environment or {})}, capture_output=True, text=True)
    except OSError as error:
        raise BenchError(f"cannot run {words[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise BenchError(f"{shlex.join(words)} exited with {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


def peak_megabytes_of(command: Sequence[object]) -> float:
    """Runs a command to its end and returns the most memory that it had resident."""
    words, kilobytes = [str(word) for word in command], 0
    # Not by its rusage, which starts from the peak of this process.
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            kilobytes = int(peak[1]) if peak else kilobytes
            time.sleep(0.002)
    if process.returncode != 0:
        raise BenchError(f"{shlex.join(words)} exited with {process.returncode}")
    return kilobytes * 1024 / 1e6


def cpu_seconds_of(command: Sequence[object]) -> float:
    """Runs a command to its end and returns the processor time that it took, in all its threads."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output_of(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
