"""Runs the chosen workloads and prints their figures. Exits 1 if one misses its target or draws a wrong picture."""

import argparse
import sys
from pathlib import Path

from . import atmosphere, behaviours, collisions, engine, gpu, hours, peers, reload, scaling, scenes
from .process import ROOT, BenchError
from .suite import Settings, Suite

SUITES: list[Suite] = [
    peers.SUITE,
    gpu.SUITE,
    scenes.SUITE,
    atmosphere.SUITE,
    collisions.SUITE,
    behaviours.SUITE,
    reload.SUITE,
    scaling.SUITE,
    hours.SUITE,
]


def parse_arguments() -> argparse.Namespace:
    known = [name for suite in SUITES for name in suite.workloads]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=f"{', '.join(known)} (default: all)")
    parser.add_argument("--rounds", type=int, default=5, metavar="N", help="runs of each program (default: 5)")
    parser.add_argument("--binary", type=Path, metavar="PATH", help="measure this gondwana-run, and build nothing")
    arguments = parser.parse_args()
    for name in arguments.workloads:
        if name not in known:
            parser.error(f"unknown workload '{name}'; expected one of {', '.join(known)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.binary and not arguments.binary.is_file():
        parser.error(f"--binary: there is no file {arguments.binary}")
    arguments.workloads = arguments.workloads or known
    return arguments


def main() -> int:
    arguments = parse_arguments()
    output = ROOT / "target" / "bench"
    output.mkdir(parents=True, exist_ok=True)
    binary = arguments.binary.resolve() if arguments.binary else engine.build()
    settings = Settings(binary, arguments.rounds, output)
    faults: list[str] = []
    for suite in SUITES:
        chosen = [name for name in suite.workloads if name in arguments.workloads]
        if chosen:
            report = suite.measure(chosen, settings)
            print(f"\n{report.table()}\n", flush=True)
            faults += report.faults
    for fault in faults:
        print(f"FAILED: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchError as error:
        sys.exit(f"bench: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
