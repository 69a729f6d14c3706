"""Our page against Phaser, both in Chromium with no GPU, with each frame timed until it is presented."""

import os
from collections.abc import Mapping, Sequence
from functools import partial

from . import rounds
from .peers import GAME, PICTURE_TOLERANCE, printed_milliseconds
from .pictures import largest_difference
from .process import ROOT, output_of
from .rounds import Contest
from .suite import Report, Settings, Suite

PREFIX = "page."
PROGRAMS = ["gondwana", "canvas", "webgl"]
"""The last two are Phaser's renderers."""
LEAST_LEAD = 1.5
SECONDS = 400


def runtimes() -> str:
    if ready := os.environ.get("GONDWANA_RUNTIMES"):
        return ready
    output_of([ROOT / "dev", "dist", "web"])
    return str(ROOT / "target" / "dist" / "runtimes")


def play(name: str, program: str, environment: Mapping[str, str], *picture: object) -> str:
    script = ROOT / "ports" / "bench" / "play.js"
    return output_of(["node", script, GAME, name.removeprefix(PREFIX), program, *picture], environment)


def run(name: str, program: str, environment: Mapping[str, str]) -> float:
    return printed_milliseconds(program, play(name, program, environment))


def picture_error(name: str, environment: Mapping[str, str], settings: Settings, report: Report) -> int:
    ours, *theirs = pictures = [settings.output / f"{name}-{program}.png" for program in PROGRAMS]
    for program, picture in zip(PROGRAMS, pictures, strict=True):
        play(name, program, environment, picture)
    difference, worst = max((largest_difference(ours, picture), picture) for picture in theirs)
    if difference > PICTURE_TOLERANCE:
        report.faults.append(f"{name}: {ours} differs from {worst} by {difference} in a channel")
    return difference


def measure(names: Sequence[str], settings: Settings) -> Report:
    environment = {"GONDWANA_RUN": str(settings.binary), "GONDWANA_RUNTIMES": runtimes()}
    contests = [
        Contest[float](name, [partial(run, name, program, environment) for program in PROGRAMS], float)
        for name in names
    ]
    rounds.take(contests, settings.limits, SECONDS)
    report = Report(
        "Milliseconds a frame in Chromium; in brackets, how many times as fast Gondwana is.",
        ["Workload", "Gondwana", "Phaser on Canvas", "Phaser on WebGL", "Picture error", *rounds.COLUMNS],
    )
    for contest in contests:
        name, (ours, *theirs) = contest.name, map(contest.time, range(len(PROGRAMS)))
        figures = [f"{ours:.3f}", *(f"{time:.3f} ({time / ours:.2f}x)" for time in theirs)]
        report.rows.append([name, *figures, str(picture_error(name, environment, settings, report)), *contest.cells()])
        if (lead := min(theirs) / ours) < LEAST_LEAD:
            report.misses.append(f"{name}: {lead:.2f}x Phaser's speed; the target is {LEAST_LEAD}x")
    return report


SUITE = Suite([f"{PREFIX}swarm", f"{PREFIX}scroll"], measure)
