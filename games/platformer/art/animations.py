"""The animations that scripts play by name. Those that simply loop, such as an ember's, are in the Tiled tilesets."""

import json
from pathlib import Path

from tiled import Tileset

ANIMATIONS = {
    "idle": ("@", range(8), 0.16),
    "run": ("run", range(8), 0.055),
    "jump": ("air", [0], 1),
    "fall": ("air", [1, 2], 0.08),
    "hurt": ("air", [3], 1),
    "climb": ("climb", range(4), 0.09),
    "cling": ("climb", [1], 1),
    "cheer": ("cheer", range(6), 0.08),
    "lit_lantern": ("L", range(1, 5), 0.12),
    "bounce": ("m", [1, 2, 3, 4, 0], 0.07),
    "lit_beacon": ("B", range(1, 9), 0.08),
}
"""The key of a tile, the frames counted from it, and the seconds for each."""
PLAYED_ONCE = {"bounce"}


def write_document(path: Path, members: list[str]) -> None:
    path.write_text('{ "Definitions": [\n' + ",\n".join(members) + "\n] }\n", newline="\n")


def write(game: Path, tilesets: list[Tileset]) -> None:
    sheets, cycles = {}, []
    for name, (key, steps, seconds) in ANIMATIONS.items():
        tiles = next(tiles for tiles in tilesets if key in tiles.ids)
        (width, height), rows = tiles.size, len(tiles.frames) // tiles.columns
        area = f"0, 0, {width * tiles.columns}, {height * rows}"
        region = {"Name": "default", "Area": area, "TileSize": f"{width}, {height}"}
        sheet = {"Name": tiles.name, "Image": {"FilePath": f"images/{tiles.name}.png"}, "Regions": [region]}
        sheets[tiles.name] = "  " + json.dumps(sheet)
        cells = (divmod(tiles.ids[key] + step, tiles.columns) for step in steps)
        frames = ",\n".join("    " + json.dumps({"Tilesheet": tiles.name, "XTile": x, "YTile": y}) for y, x in cells)
        mode = "Simple" if name in PLAYED_ONCE else "Repeating"
        head = f'"Key": "{name}", "ThrottleTime": {seconds}, "CycleType": "{mode}"'
        cycles.append(f'  {{ {head}, "Frames": [\n{frames}\n  ] }}')
    write_document(game / "sheets.gts", list(sheets.values()))
    write_document(game / "animations.gani", cycles)
