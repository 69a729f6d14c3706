"""Times a brush stroke and its undo in Studio, on a scene of 512 x 512 x 3 cells."""

import json
import shutil

from . import builds
from .process import BENCH, ROOT, output_of
from .suite import Report, Settings, Suite

SIDE, TILE, FRAME_MS = 512, 16, 1000 / 60
LAYERS = ["ground", "detail", "roofs"]


def layer_text(name: str, depth: int) -> str:
    """Every cell has a tile, and no two neighbours have the same one."""
    tiles = (
        f'{{"X": {x}, "Y": {y}, "Frame": {{"Tilesheet": "tiles", "XTile": {(x + 2 * y + depth) % 4}}}}}'
        for y in range(SIDE)
        for x in range(SIDE)
    )
    grid = f'"Columns": {SIDE}, "Rows": {SIDE}, "TileWidth": {TILE}, "TileHeight": {TILE}'
    return f'{{"ID": "{name}", "ZOrder": {-depth}, {grid}, "Tiles": [\n' + ",\n".join(tiles) + "]}"


def measure(settings: Settings, report: Report) -> None:
    game = settings.output / "studio"
    shutil.rmtree(game, ignore_errors=True)
    game.mkdir()
    shutil.copy(BENCH / "game" / "tiles.png", game)
    region = {"Area": [0, 0, 4 * TILE, TILE], "TileSize": [TILE, TILE]}
    (game / "tiles.gts").write_text(json.dumps({"Image": {"FilePath": "tiles.png"}, "Regions": [region]}))
    layers = ",\n".join(layer_text(name, depth) for depth, name in enumerate(LAYERS))
    (game / "level.gscn").write_text(f'{{"ID": "level", "Layers": [{layers}]}}')
    program = builds.build(ROOT, program=("--example", "stroke"))
    for what, milliseconds in json.loads(output_of([program, game / "level.gscn"])).items():
        is_frame = "stroke" in what or "undo" in what
        report.add_figure(f"studio: {what}, ms", milliseconds, FRAME_MS if is_frame else None)


SUITE = Suite.of_figures("Studio: from the input to the window's pixels, at 1440 x 900", {"studio": measure})
