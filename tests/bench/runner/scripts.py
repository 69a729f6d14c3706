"""Gameplay code that makes no engine call, against Debian's Lua 5.4 and LuaJIT, and watched against unwatched."""

from collections.abc import Sequence
from functools import partial

from . import engine, rounds
from .peers import printed_milliseconds
from .process import BENCH, output_of
from .rounds import Contest
from .suite import Report, Settings, Suite

GAME = BENCH / "script"
LEAST_LEAD, MOST_WATCHED = 1.3, 1.2
SECONDS = 60
WORKLOADS = {"script.flock": 40, "script.paths": 10, "script.battle": 100}
"""With their ticks."""


def run(name: str, settings: Settings, *options: object) -> float:
    """All its ticks are in one of the engine's, since a watched game sleeps between those and its caches go cold."""
    ticks = WORKLOADS[name]
    return engine.run(settings, GAME, f"{name.partition('.')[2]}-{ticks}", 1, options).update.mean / ticks


def run_peer(program: str, name: str) -> float:
    command = [program, GAME / "peer.lua", GAME, name.partition(".")[2], WORKLOADS[name]]
    return printed_milliseconds(program, output_of(command))


def contest_of(name: str, settings: Settings) -> Contest[float]:
    ours = [partial(run, name, settings), partial(run, name, settings, "--watch")]
    return Contest(name, [*ours, partial(run_peer, "lua5.4", name), partial(run_peer, "luajit", name)], float)


def measure(names: Sequence[str], settings: Settings) -> Report:
    contests = [contest_of(name, settings) for name in names]
    rounds.take(contests, settings.limits, SECONDS)
    report = Report(
        "Milliseconds a tick; in brackets, how many times as long as in an unwatched game.",
        ["Workload", "Gondwana", "Watched", "lua5.4", "LuaJIT", *rounds.COLUMNS],
    )
    for contest in contests:
        ours, *others = map(contest.time, range(len(contest.programs)))
        cells = (f"{time:.3f} ({time / ours:.2f}x)" for time in others)
        report.rows.append([contest.name, f"{ours:.3f}", *cells, *contest.cells()])
        watched, lead = (time / ours for time in others[:2])
        if lead < LEAST_LEAD:
            report.misses.append(f"{contest.name}: {lead:.2f}x the speed of lua5.4; the target is {LEAST_LEAD}x")
        if watched > MOST_WATCHED:
            report.misses.append(f"{contest.name}: {watched:.2f}x as long when watched; the target is {MOST_WATCHED}x")
    return report


SUITE = Suite(list(WORKLOADS), measure, run, has_peers=True)
