"""Runs the programs under measurement, and reports their failures."""

import os
import resource
import shlex
import subprocess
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
    words = [str(word) for word in command]
    _, status, usage = os.wait4(os.posix_spawn(words[0], words, os.environ), 0)
    if status != 0:
        raise BenchError(f"{shlex.join(words)} exited with {os.waitstatus_to_exitcode(status)}")
    return usage.ru_maxrss * 1024 / 1e6


def cpu_seconds_of(command: Sequence[object]) -> float:
    """Runs a command to its end and returns the processor time that it took, in all its threads."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output_of(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
