"""Makes a Tiled map of a level: it picks the tiles, places the objects, and scatters plants."""

import itertools
from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element

from art.canvas import Canvas, grain
from levels import ROWS, TITLE, Level
from terrain import AROUND, TILE, significant
from tiled import VERSION, ObjectId, Properties, Tileset, add, save_document
from tilesets import TUFTS, VARIANTS, VINES

FLIPPED = 1 << 31
LOWEST_CAMERA = ROWS * TILE - 216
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
    def __init__(self, level: Level, tilesets: list[Tileset]) -> None:
        self.level, self.rows = level, level.rows()
        self.columns = len(self.rows[0])
        self.layer_ids, self.object_ids = itertools.count(1), itertools.count(1)
        self.root = add(
            Element("file"),
            "map",
            dict(level.properties),
            version=VERSION,
            orientation="orthogonal",
            renderorder="right-down",
            width=self.columns,
            height=ROWS,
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
        """The map goes on past its edges as it ends."""
        return self.rows[max(0, min(ROWS - 1, row))][max(0, min(self.columns - 1, column))]

    def cells(self) -> list[tuple[int, int, str]]:
        return [(column, row, self.at(column, row)) for column in range(self.columns) for row in range(ROWS)]

    def is_cave(self, column: int, row: int) -> bool:
        """A cave's wall goes on behind whatever is in it or around it."""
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
        match self.at(column, row):
            case "#":
                shape = significant(tuple(self.at(column + dx, row + dy) == "#" for dx, dy in AROUND))
                is_plain = all(shape) and grain(column, row, 9) < 0.6
                return shape, 0 if is_plain else int(grain(column, row) * VARIANTS)
            case "=":
                return "plank", self.at(column - 1, row) != "=", self.at(column + 1, row) != "="
            case "^":
                return "thorns"
            case "~":
                return ("surface", "depths", "abyss")[sum(self.at(column, row - up) == "~" for up in (1, 2))]
        return None

    def plant(self, column: int, row: int) -> object:
        chance = grain(column, row, 3)
        if self.at(column, row) + self.at(column, row - 1) == "~|":
            return "foam"
        if self.at(column, row) in "#~^":
            return None
        if self.at(column, row + 1) == "#":
            return "tuft", int(chance**2.2 * TUFTS)
        return ("vine", int(chance * 100) % VINES) if self.at(column, row - 1) == "#" and chance < 0.7 else None

    def layer(self, tag: str, name: str, properties: Properties | None = None, **attributes: object) -> Element:
        return add(self.root, tag, properties, id=next(self.layer_ids), name=name, **attributes)

    def tile_layer(self, name: str, pick: Callable[[int, int], object], properties: Properties | None = None) -> None:
        layer = self.layer("layer", name, properties, width=self.columns, height=ROWS)
        keys = ([pick(column, row) for column in range(self.columns)] for row in range(ROWS))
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
            x=x,
            y=y,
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
        signs, routes = iter(self.level.signs), iter(self.level.routes)
        for column, row, letter in self.cells():
            if letter == "?":
                self.place(layer, letter, column, row, text=next(signs))
            elif letter in "Rw":
                (across, down, seconds), route = next(routes), ObjectId(next(self.object_ids))
                line = add(lines, "object", id=route, x=(2 * column + 1) * TILE // 2, y=(2 * row + 1) * TILE // 2)
                add(line, "polyline", points=f"0,0 {across * TILE},{down * TILE}")
                self.place(layer, letter, column, row, flip=letter == "w", route=route, seconds=seconds)
            elif letter == "B" and self.level is TITLE:
                self.place(layer, letter, column, row, lit=True)
            elif letter in "@o+LBmbx":
                self.place(layer, letter, column, row, flip=letter in "bx" or self.level is TITLE)

    def write(self, game: Path, backdrops: dict[str, Canvas]) -> None:
        for name, picture in backdrops.items():
            across, down, top = BACKDROPS[name]
            offset = top + round(down * LOWEST_CAMERA)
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
        save_document(self.root, game / "maps" / f"{self.level.name}.tmx")
