"""Runs the chosen workloads and prints their figures. Exits 1 if one misses its target or draws a wrong picture.

With --against or --against-binary, runs them on two binaries in turn and marks those that are more than 5% slower in
ours. No timing then changes the exit status.
"""

import argparse
import os
import sys
from pathlib import Path

from . import (
    against,
    atmosphere,
    behaviours,
    builds,
    collisions,
    effects,
    gpu,
    hours,
    media,
    opening,
    page,
    peers,
    reload,
    rounds,
    scaling,
    scenes,
    scripts,
    shaders,
    studio,
    tools,
    worlds,
)
from .process import ROOT, BenchError
from .suite import Report, Settings, Suite

SUITES: list[Suite] = [
    peers.SUITE,
    gpu.SUITE,
    page.SUITE,
    scripts.SUITE,
    scenes.SUITE,
    atmosphere.SUITE,
    shaders.SUITE,
    effects.SUITE,
    collisions.SUITE,
    opening.SUITE,
    worlds.SUITE,
    media.SUITE,
    behaviours.SUITE,
    reload.SUITE,
    scaling.SUITE,
    tools.SUITE,
    studio.SUITE,
    hours.SUITE,
]


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not '{text}'")
    return int(text)


def program(text: str) -> Path:
    path = Path(text).resolve()
    if not path.is_file() or not os.access(path, os.X_OK):
        raise argparse.ArgumentTypeError(f"there is no executable file {text}")
    return path


def parse_arguments() -> argparse.Namespace:
    known = [name for suite in SUITES for name in suite.workloads]
    listed = ", ".join(dict.fromkeys(name.partition(".")[0] for name in known))
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=f"{listed}, or scaling.CASE (default: all)")
    parser.add_argument("--binary", type=program, metavar="PATH", help="use this gondwana-run as ours, not a new build")
    base = parser.add_mutually_exclusive_group()
    base.add_argument("--against", metavar="REV", help="compare with this commit, built once under target/against")
    base.add_argument("--against-binary", type=program, metavar="PATH", help="compare with this gondwana-run")
    parser.add_argument("--peers", action="store_true", help="after such a comparison, also run LÖVE and pygame-ce")
    limits = parser.add_mutually_exclusive_group()
    limits.add_argument(
        "--rounds",
        type=count,
        metavar="N",
        help=f"take exactly N rounds (default: {rounds.LEAST_ROUNDS}, then up to {rounds.MOST_ROUNDS} while a figure"
        " does not repeat and there is time)",
    )
    limits.add_argument(
        "--max-rounds", type=count, metavar="N", help="take up to N while a figure does not repeat, however long"
    )
    arguments = parser.parse_intermixed_args()
    arguments.comparing = arguments.against is not None or arguments.against_binary is not None
    if arguments.peers and not arguments.comparing:
        parser.error("--peers goes with --against or --against-binary; without them the peers always run")
    untimed = [name for suite in SUITES if not suite.trial for name in suite.workloads]
    for name in arguments.workloads:
        if not any(name in (each, each.partition(".")[0]) for each in known):
            parser.error(f"unknown workload '{name}'; expected scaling or one of {', '.join(known)}")
        if arguments.comparing and name in untimed:
            parser.error(f"'{name}' has no one time to compare")
    asked = set(arguments.workloads or known)
    arguments.workloads = [name for name in known if asked & {name, name.partition(".")[0]}]
    return arguments


def limits_of(arguments: argparse.Namespace) -> rounds.Limits:
    if arguments.rounds:
        return rounds.Limits(least=arguments.rounds, most=arguments.rounds)
    if arguments.max_rounds:
        return rounds.Limits(most=arguments.max_rounds, timed=False)
    return rounds.Limits()


def show(report: Report) -> Report:
    print(f"\n{report.table()}\n", flush=True)
    return report


def main() -> int:
    arguments = parse_arguments()
    base, label = arguments.against_binary, str(arguments.against_binary)
    if arguments.against is not None:
        commit = builds.commit_named(arguments.against, ROOT)
        base, label = builds.build_commit(commit, ROOT), commit[:12]
    output = ROOT / "target" / "bench"
    output.mkdir(parents=True, exist_ok=True)
    settings = Settings(arguments.binary or builds.build(ROOT), limits_of(arguments), output)
    chosen = [(suite, [name for name in suite.workloads if name in arguments.workloads]) for suite in SUITES]

    reports: list[Report] = []
    if base:
        trials = {name: suite.trial for suite, names in chosen if suite.trial for name in names}
        reports.append(show(against.measure(trials, settings, base, label)))
        chosen = [(suite, names) for suite, names in chosen if arguments.peers and suite.has_peers]
    reports += (show(suite.measure(names, settings)) for suite, names in chosen if names)
    if any(rounds.COLUMNS[-1] in report.columns for report in reports):
        print(rounds.LEGEND, flush=True)
    failures = [text for report in reports for text in (report.faults if base else report.misses + report.faults)]
    for failure in failures:
        print(f"FAILED: {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchError as error:
        sys.exit(f"bench: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
