"""Makes a Tiled map of a level: it picks the tiles, places the objects, and scatters plants."""

import itertools
import json
from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element

from art.canvas import Canvas, grain
from levels import TITLE, Level
from terrain import AROUND, SLOPES, TILE, Slope, significant
from tiled import VERSION, ObjectId, Properties, Tileset, add, save_document
from tilesets import TUFTS, VARIANTS, VINES

FLIPPED = 1 << 31
SOLID = "#" + "".join(SLOPES)
BACKDROPS = {
    "sky": (0, 0, 0),
    "clouds": (0.04, 0.02, 0),
    "peaks": (0.1, 0.06, 52),
    "hills": (0.22, 0.16, 80),
    "woods": (0.45, 0.36, 76),
    "sunbeams": (0.6, 0, 0),
}
"""The parallax across and down, and where the top is on the screen when the camera is at its lowest."""


class Map:
    """A whole level, or one of its rooms. Cells are counted from the level's corner, so that rooms join up."""

    def __init__(self, level: Level, tilesets: list[Tileset], room: str | None = None) -> None:
        self.level, self.rows = level, level.rows()
        self.file = f"{level.name}_{room}.tmx" if room else f"{level.name}.tmx"
        left, top, width, height = level.rooms[room] if room else (0, 0, len(self.rows[0]), level.height)
        self.across, self.down = range(left, left + width), range(top, top + height)
        self.x, self.y = left * TILE, top * TILE
        properties: Properties = dict(level.properties)
        if room:
            is_first = room == next(iter(level.rooms))
            properties = properties | {"embers": "".join(self.rows).count("o")} if is_first else {}
        self.layer_ids, self.object_ids = itertools.count(1), itertools.count(1)
        self.root = add(
            Element("file"),
            "map",
            properties,
            version=VERSION,
            orientation="orthogonal",
            renderorder="right-down",
            width=width,
            height=height,
            tilewidth=TILE,
            tileheight=TILE,
            # The layers line up when the view's top-left corner is at the map's.
            parallaxoriginx=-192,
            parallaxoriginy=-108,
        )
        self.tiles: dict[object, tuple[int, Tileset]] = {}
        first = 1
        for tileset in tilesets:
            add(self.root, "tileset", firstgid=first, source=f"{tileset.name}.tsx")
            self.tiles |= {key: (first + index, tileset) for key, index in tileset.ids.items()}
            first += len(tileset.frames)

    def at(self, column: int, row: int) -> str:
        """The level goes on past its edges as it ends."""
        return self.rows[max(0, min(len(self.rows) - 1, row))][max(0, min(len(self.rows[0]) - 1, column))]

    def cells(self) -> list[tuple[int, int, str]]:
        return [(column, row, self.at(column, row)) for column in self.across for row in self.down]

    def rank(self, letters: str, column: int, row: int) -> int:
        """How many of these letters the level has before a cell, going by columns."""
        text = "".join("".join(cells) for cells in zip(*self.rows))
        return sum(letter in letters for letter in text[: column * len(self.rows) + row])

    def slope(self, column: int, row: int) -> Slope | None:
        letter = self.at(column, row)
        return SLOPES[letter][-(self.at(column - 1, row) == letter)] if letter in SLOPES else None

    def is_cave(self, column: int, row: int) -> bool:
        """A cave's wall goes on behind whatever is in it or around it."""
        if self.at(column, row) + self.at(column, row + 1) == "HH":
            return self.is_cave(column, row + 1)
        around = [self.at(column + dx, row + dy) for dx, dy in AROUND[::2]]
        return self.at(column, row) == ":" or (self.at(column, row) != "." and ":" in around)

    def wall(self, column: int, row: int) -> object:
        if not self.is_cave(column, row):
            return None
        is_open = [self.at(column + side, row) == "." for side in (-1, 1)]
        return "wall", is_open[1] - is_open[0], int(grain(column, row) * VARIANTS)

    def trimming(self, column: int, row: int) -> object:
        """Waterfalls, and the posts under the ends of planks."""
        above = next((y for y in range(row, -1, -1) if self.at(column, y) in "#=|"), 0)
        if self.at(column, above) == "|" and self.at(column, row - 1) != "~":
            return "waterfall"
        beside = sorted(self.at(column - 1, above) + self.at(column + 1, above))
        return "post" if self.at(column, above) == "=" and beside == [".", "="] else None

    def ground(self, column: int, row: int) -> object:
        if slope := self.slope(column, row):
            return "slope", slope
        if slope := self.slope(column, row - 1):
            return "under", slope
        match self.at(column, row):
            case "#":
                shape = significant(tuple(self.at(column + dx, row + dy) in SOLID for dx, dy in AROUND))
                is_plain = all(shape) and grain(column, row, 9) < 0.6
                return shape, 0 if is_plain else int(grain(column, row) * VARIANTS)
            case "=":
                return "plank", self.at(column - 1, row) not in "=H", self.at(column + 1, row) not in "=H"
            case "H":
                return "ladder" if self.at(column, row - 1) == "H" else "ladder top"
            case "^":
                return "thorns"
            case "~":
                return ("surface", "depths", "abyss")[sum(self.at(column, row - up) == "~" for up in (1, 2))]
        return None

    def plant(self, column: int, row: int) -> object:
        chance = grain(column, row, 3)
        if self.at(column, row) + self.at(column, row - 1) == "~|":
            return "foam"
        if slope := self.slope(column, row):
            return "tuft", slope
        if self.at(column, row) in "#~^":
            return None
        if self.at(column, row + 1) == "#":
            return "tuft", int(chance**2.2 * TUFTS)
        return ("vine", int(chance * 100) % VINES) if self.at(column, row - 1) == "#" and chance < 0.7 else None

    def layer(self, tag: str, name: str, properties: Properties | None = None, **attributes: object) -> Element:
        return add(self.root, tag, properties, id=next(self.layer_ids), name=name, **attributes)

    def tile_layer(self, name: str, pick: Callable[[int, int], object], properties: Properties | None = None) -> None:
        layer = self.layer("layer", name, properties, width=len(self.across), height=len(self.down))
        keys = ([pick(column, row) for column in self.across] for row in self.down)
        lines = (",".join(str(self.tiles[key][0] if key else 0) for key in row) for row in keys)
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(lines) + "\n"

    def place(self, layer: Element, key: str, column: int, row: int, flip: bool = False, **properties: object) -> None:
        (gid, tileset), x, y = self.tiles[key], column * TILE + TILE // 2, (row + 1) * TILE
        width, height = tileset.size
        name, gid = "hero" if key == "@" else None, gid | FLIPPED * flip
        # The fox's outline is below its feet.
        y += key == "@"
        add(
            layer,
            "object",
            properties,
            id=next(self.object_ids),
            name=name,
            gid=gid,
            x=x - self.x,
            y=y - self.y,
            width=width,
            height=height,
        )

    def add_scenery(self) -> None:
        layer = self.layer("objectgroup", "Scenery", draworder="index")
        for column, row, letter in self.cells():
            if letter in "TtYIAf":
                self.place(layer, letter, column, row)
        for column, row, letter in self.cells():
            is_clear = all(
                self.at(column + dx, row) in ".:TtYI" and self.at(column + dx, row + 1) == "#" for dx in (-1, 0, 1)
            )
            if is_clear and grain(column, row, 4) < 0.42:
                self.place(layer, "3" if letter == ":" else str(int(grain(column, row, 5) * 4)), column, row)

    def add_things(self) -> None:
        layer = self.layer("objectgroup", "Things", {"sprite_layer": "Ground"})
        lines = self.layer("objectgroup", "Routes", color="#ffffff")
        for column, row, letter in self.cells():
            if letter == "?":
                self.place(layer, letter, column, row, text=self.level.signs[self.rank("?", column, row)])
            elif letter in "Rw":
                across, down, seconds = self.level.routes[self.rank("Rw", column, row)]
                route, x, y = ObjectId(next(self.object_ids)), column * TILE - self.x, row * TILE - self.y
                line = add(lines, "object", id=route, x=x + TILE // 2, y=y + TILE // 2)
                add(line, "polyline", points=f"0,0 {across * TILE},{down * TILE}")
                self.place(layer, letter, column, row, flip=letter == "w", route=route, seconds=seconds)
            elif letter == "B" and self.level is TITLE:
                self.place(layer, letter, column, row, lit=True)
            elif letter in "@o+LBmbx":
                self.place(layer, letter, column, row, flip=letter in "bx" or self.level is TITLE)

    def write(self, game: Path, backdrops: dict[str, Canvas]) -> None:
        lowest_camera = self.level.height * TILE - 216
        for name, picture in backdrops.items():
            across, down, top = BACKDROPS[name]
            # Less what the room's place adds, so that every room's backdrop is at the same height.
            offset = top + round(down * lowest_camera) - round(down * self.y)
            layer = self.layer("imagelayer", name.title(), offsety=offset, parallaxx=across, parallaxy=down, repeatx=1)
            source = f"../images/{self.level.theme.name}_{name}.png"
            add(layer, "image", source=source, width=picture.width, height=picture.height)
        self.tile_layer("Caves", self.wall)
        self.tile_layer("Trimmings", self.trimming)
        self.add_scenery()
        self.tile_layer("Ground", self.ground, {"collision": True})
        self.add_things()
        self.tile_layer("Plants", self.plant)
        self.root.set("nextlayerid", str(next(self.layer_ids)))
        self.root.set("nextobjectid", str(next(self.object_ids)))
        save_document(self.root, game / "maps" / self.file)


def write_level(game: Path, level: Level, tilesets: list[Tileset], backdrops: dict[str, Canvas]) -> None:
    maps = [Map(level, tilesets, room) for room in level.rooms] or [Map(level, tilesets)]
    for each in maps:
        each.write(game, backdrops)
    if level.rooms:
        places = [
            {"fileName": it.file, "x": it.x, "y": it.y, "width": len(it.across) * TILE, "height": len(it.down) * TILE}
            for it in maps
        ]
        world = json.dumps({"type": "world", "maps": places}, indent=1)
        (game / "maps" / f"{level.name}.world").write_text(world + "\n", newline="\n")
