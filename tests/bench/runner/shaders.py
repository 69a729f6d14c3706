"""Built-in shaders over a whole view: the software renderer against the same effects in LÖVE on llvmpipe."""

from collections.abc import Sequence
from functools import partial

from . import engine, rounds
from .peers import GAME, PICTURE_TOLERANCE, WARM_UP_FRAMES, frame_time, our_best, time_love
from .pictures import largest_difference
from .rounds import Contest
from .suite import Report, Settings, Suite

SIZE = "640x360"
"""As game/workload.lua tells LÖVE."""
FRAMES = {"crt": 180, "bloom": 90}
SECONDS = 40


def run(name: str, settings: Settings, *options: object) -> engine.Stats:
    return engine.run(settings, GAME, name, WARM_UP_FRAMES + FRAMES[name], ["--size", SIZE, *options])


def run_love(name: str, *picture: object) -> float:
    return time_love(name, FRAMES[name], *picture)


def trial(name: str, settings: Settings) -> float:
    return engine.frame_time(run(name, settings))


def picture_error(name: str, settings: Settings, report: Report) -> int:
    ours, theirs = (settings.output / f"{name}-{program}.png" for program in ("gondwana", "love"))
    for picture in (ours, theirs):
        picture.unlink(missing_ok=True)
    run(name, settings, "--screenshot", ours)
    run_love(name, theirs)
    difference = largest_difference(ours, theirs)
    if difference > PICTURE_TOLERANCE:
        report.faults.append(
            f"{name}: {ours} differs from {theirs} by {difference} in a channel; the limit is {PICTURE_TOLERANCE}"
        )
    return difference


def measure(names: Sequence[str], settings: Settings) -> Report:
    contests = [
        Contest[engine.Stats | float](name, [partial(run, name, settings), partial(run_love, name)], frame_time)
        for name in names
    ]
    rounds.take(contests, settings.limits, SECONDS)
    report = Report(
        f"Shaders at {SIZE}: milliseconds a frame; in brackets, how many times as fast Gondwana is.",
        ["Workload", "Gondwana", "p99", "LÖVE on llvmpipe", "Picture error", *rounds.COLUMNS],
    )
    for contest in contests:
        name, ours, love = contest.name, our_best(contest).frame, contest.time(1)
        lead, difference = love / ours.mean, picture_error(name, settings, report)
        figures = [f"{ours.mean:.3f}", f"{ours.p99:.3f}", f"{love:.3f} ({lead:.2f}x)", str(difference)]
        report.rows.append([name, *figures, *contest.cells()])
        if lead < 1:
            report.misses.append(f"{name}: {lead:.2f}x LÖVE's speed; the target is 1x")
    return report


SUITE = Suite(list(FRAMES), measure, trial, has_peers=True)
