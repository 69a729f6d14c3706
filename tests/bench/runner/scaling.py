"""Ten times the input must take about ten times as long, in what scripts make and in what files hold."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from .process import BENCH, cpu_seconds_of
from .scaling_files import GAMES
from .suite import Report, Settings, Suite

MOST_RATIO = 30
"""Linear work gives 10, or somewhat more once it outgrows the processor's caches. Quadratic work nears 100."""
NOISE_SECONDS = 0.005
"""A shorter time is counted as this."""

SCRIPTED = {
    5000: "sprites namesakes colliders queried_spawns moves followers platformers members composites scenes cells "
    "animated_cells solids new_animations timers owned_timers owners tasks waiting_tasks tweens table_tweens listeners "
    "game_listeners drawings fades children groups instances lights tracked_lights emitters voices picked_sprites "
    "profiles detached_children detached_members",
    1000: "texts pools attachments saves saved_sprites saved_cells saved_animations widgets contained_widgets "
    "added_widgets detached_widgets radio_buttons",
    300: "layers",
    100: "plugins saved_scenes",
}
"""The cases of scaling/main.lua, by their n."""
SIZES = {name: n for n, names in SCRIPTED.items() for name in names.split()}
SIZES |= {name: n for name, (_, n) in GAMES.items()}

RUN = ["--headless", "--frames", 5, "--threads", 1, "--script-timeout", 0]


def commands(name: str, n: int, folder: Path) -> Iterator[tuple[str, list[object]]]:
    """What is measured for a case, each with the arguments of gondwana-run."""
    run = [*RUN, "--save-dir", folder / "saves"]
    if name not in GAMES:
        yield name, [BENCH / "scaling", *run, "--", name, n]
        return
    game, bundle = folder / "game", folder / "game.gaf"
    for path, contents in {"game.json": '{ "size": [320, 240] }', **GAMES[name][0](n)}.items():
        (game / path).parent.mkdir(parents=True, exist_ok=True)
        (game / path).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    yield name, [game, *run]
    yield f"{name}: check and pack", ["pack", game, "-o", bundle]
    yield f"{name}: bundle", [bundle, *run]


def seconds(name: str, n: int, settings: Settings) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        return {what: cpu_seconds_of([settings.binary, *words]) for what, words in commands(name, n, Path(folder))}


def trial(name: str, settings: Settings) -> float:
    """The processor time of all of a case's commands at n, starting up included."""
    case = name.removeprefix("scaling.")
    return sum(seconds(case, SIZES[case], settings).values()) * 1000


def measure(names: Sequence[str], settings: Settings) -> Report:
    report = Report(
        f"Milliseconds of processor time, less that of a run with one item. The ratio's limit is {MOST_RATIO}.",
        ["Workload", "n", "At n", "At 10 n", "Ratio"],
    )
    for name in (name.removeprefix("scaling.") for name in names):
        n = SIZES[name]
        floor, small, large = (seconds(name, count, settings) for count in (1, n, 10 * n))
        for what, least in floor.items():
            few, many = (max(times[what] - least, NOISE_SECONDS) for times in (small, large))
            report.rows.append([what, str(n), f"{few * 1000:.0f}", f"{many * 1000:.0f}", f"{many / few:.1f}"])
            if many / few > MOST_RATIO:
                report.misses.append(f"{what}: ten times the input took {many / few:.0f} times as long")
    return report


SUITE = Suite([f"scaling.{name}" for name in SIZES], measure, trial)
