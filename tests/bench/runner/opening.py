"""Opening a GSCN of 256 x 256 x 3 cells, all full."""

import json
import random
import shutil
import uuid
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from . import engine, rounds
from .process import BENCH
from .suite import Report, Settings, Suite

SIDE, LAYERS = 256, 3
SECONDS = 20
SHEET = {
    "Name": "tiles",
    "Image": {"FilePath": "tiles.png"},
    "Regions": [{"Area": [0, 0, 128, 48], "TileSize": [16, 16]}],
}
USUAL_VALUES = {
    "Nickname": None,
    "Visible": True,
    "Transform": 0,
    "EnableAnimator": False,
    "AnimationKey": None,
    "StartAnimation": False,
    "EnableFog": False,
    "AdjustCollisionAreaByFrame": False,
    "AdjustCollisionArea": {"Top": 0, "Bottom": 0, "Left": 0, "Right": 0},
    "CollisionType": "None",
    "CollisionTypeByFrame": False,
    "CollisionProfileName": "World",
}
IS_FULL = {"opening.terse": False, "opening.full": True}
"""Whether each tile has every key, one to a line."""


@cache
def game(name: str, folder: Path) -> Path:
    dice, is_full = random.Random(1), IS_FULL[name]

    def tile(x: int, y: int, layer: int) -> dict[str, object]:
        frame = {"Tilesheet": "tiles", "XTile": dice.randrange(8), "YTile": layer}
        if not is_full:
            return {"X": x, "Y": y, "Frame": frame}
        identity = str(uuid.UUID(int=dice.getrandbits(128)))
        return {"X": x, "Y": y, "Id": identity, "Frame": {**frame, "RegionName": "default"}, **USUAL_VALUES}

    def layer(number: int) -> dict[str, object]:
        tiles = [tile(x, y, number) for y in range(SIDE) for x in range(SIDE)]
        return {"ID": f"n{number}", "Columns": SIDE, "Rows": SIDE, "TileWidth": 16, "TileHeight": 16, "Tiles": tiles}

    folder.mkdir(exist_ok=True)
    scene = {"ID": "large", "Layers": [layer(number) for number in range(LAYERS)]}
    (folder / "large.gscn").write_text(json.dumps(scene, indent=2 if is_full else None))
    (folder / "tiles.gts").write_text(json.dumps(SHEET))
    (folder / "main.lua").write_text("function gw.update() gw.open_scene('large') end")
    shutil.copy(BENCH / "game" / "tiles.png", folder)
    return folder


def run(name: str, settings: Settings) -> engine.Stats:
    return engine.run(settings, game(name, settings.output / name), name, 1)


def trial(name: str, settings: Settings) -> float:
    return engine.update_time(run(name, settings))


def measure(names: Sequence[str], settings: Settings) -> Report:
    report = Report("Milliseconds to open a scene.", ["Workload", "Gondwana", *rounds.COLUMNS])
    for name, contest in engine.alone(names, settings, run, engine.update_time, SECONDS).items():
        report.rows.append([name, f"{contest.time():.0f}", *contest.cells()])
    return report


SUITE = Suite(list(IS_FULL), measure, trial)
