"""Runs our workloads on two binaries in turn, to find those that have become slower."""

import shutil
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from . import rounds
from .builds import BINARY
from .rounds import Contest
from .suite import Report, Settings, Trial

MOST_SLOWDOWN = 0.05
SECONDS = 330
CONFIRMING_ROUNDS = 16
"""A workload that looks slower gets this many, in case the other binary has had one lucky run in each half."""


def ratio(contest: Contest[float]) -> float:
    return contest.time(0) / contest.time(1)


def is_slower(contest: Contest[float]) -> bool:
    return ratio(contest) > 1 + MOST_SLOWDOWN


def is_settled(contest: Contest[float]) -> bool:
    return contest.repeats() and (len(contest.rounds) >= CONFIRMING_ROUNDS or not is_slower(contest))


def side(name: str, binary: Path, settings: Settings) -> Settings:
    """Runs a copy, so that a build during the benchmark cannot change what is measured."""
    folder = settings.output / name
    folder.mkdir(exist_ok=True)
    draft = Path(shutil.copy(binary, folder / "draft"))
    return replace(settings, binary=draft.replace(folder / BINARY), output=folder)


def summary(contests: list[Contest[float]], label: str) -> Report:
    report = Report(
        f"Milliseconds, ours and those of {label}. A ratio over 1 means that ours is slower.",
        ["Workload", "Ours", "Base", "Ours / base", *rounds.COLUMNS, "Verdict"],
    )
    for contest in contests:
        figures = (f"{figure:.3f}" for figure in (contest.time(0), contest.time(1), ratio(contest)))
        verdict = ("SLOWER" if is_slower(contest) else "ok") + ("" if contest.repeats() else "?")
        report.rows.append([contest.name, *figures, *contest.cells(), verdict])
    slower = [f"{contest.name} ({ratio(contest) - 1:+.1%})" for contest in contests if is_slower(contest)]
    report.notes.append(f"More than {MOST_SLOWDOWN:.0%} slower than {label}: {', '.join(slower) or 'none'}.")
    if unsure := [contest.name for contest in contests if not contest.repeats()]:
        report.notes.append(f"Did not repeat within {rounds.AGREEMENT:.0%}, so run again: {' '.join(unsure)}")
    return report


def measure(trials: Mapping[str, Trial], settings: Settings, base: Path, label: str) -> Report:
    sides = [side("ours", settings.binary, settings), side("base", base, settings)]
    contests = [
        Contest[float](name, [partial(trial, name, each) for each in sides], float) for name, trial in trials.items()
    ]
    rounds.take(contests, settings.limits, SECONDS, is_settled)
    return summary(contests, label)
