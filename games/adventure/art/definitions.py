"""Packs pictures into sheets, and writes definition files with their defaults left out."""

import itertools
import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from art.canvas import Canvas
from PIL import Image

Record = dict[str, object]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom edges."""
TILE = 16
WHOLE_TILE = (0, 0, TILE, TILE)
SHEET_WIDTH = 384


@dataclass
class Art:
    """The frames of one thing, which become one region of a sheet."""

    frames: list[Canvas]
    body: Box | None = None
    """What collides."""
    collision: str = "Blocking"
    frame_time: float | None = None
    """Makes the frames an animation, with the region's name as its key."""
    repeats: bool = True
    order: tuple[int, ...] = ()
    """The frames that the animation shows, if not each in turn."""

    @property
    def size(self) -> tuple[int, int]:
        return self.frames[0].width, self.frames[0].height

    @property
    def columns(self) -> int:
        return min(len(self.frames), SHEET_WIDTH // self.size[0])

    @property
    def below_body(self) -> int:
        return self.size[1] - self.body[3] if self.body else 0

    def insets(self, body: Box) -> Record:
        return sparse(Left=body[0], Top=body[1], Right=self.size[0] - body[2], Bottom=self.size[1] - body[3])


def sparse(**fields: object) -> Record:
    """A record without the fields that are zero, false or empty, as their defaults are."""
    return {key: value for key, value in fields.items() if value}


def render(value: object) -> str:
    """JSON with one line for each tile, sprite, region or animation."""
    if isinstance(value, list):
        return "[\n" + ",\n".join(map(render, value)) + "\n]"
    if isinstance(value, dict) and value.keys() & {"Definitions", "Layers", "Tiles", "Sprites", "Regions", "Resources"}:
        return "{" + ",".join(f'"{key}":{render(item)}' for key, item in value.items()) + "}"
    return json.dumps(value, separators=(",", ":"))


def write_document(path: Path, members: list[Record]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(render({"Definitions": members}) + "\n", newline="\n")


def layer(
    name: str, z: int, size: tuple[int, int], tile_at: Callable[[int, int], Record | None] | None = None, **more: object
) -> Record:
    cells = itertools.product(range(size[1]), range(size[0])) if tile_at else ()
    tiles = [{"X": column, "Y": row, **tile} for row, column in cells if (tile := tile_at(column, row))]
    return sparse(
        ID=name, Columns=size[0], Rows=size[1], TileWidth=TILE, TileHeight=TILE, ZOrder=z, **more, Tiles=tiles
    )


@dataclass
class Sheet:
    name: str
    holds_sprites: bool = False
    regions: dict[str, Art] = field(default_factory=dict)
    tile_bodies: list[Box | None] = field(default_factory=list)

    def frame(self, region: str, index: int = 0) -> Record:
        row, column = divmod(index, self.regions[region].columns)
        return sparse(Tilesheet=self.name, RegionName=region != "default" and region, XTile=column, YTile=row)

    def tile(self, picture: Canvas, body: Box | None = None) -> Record | None:
        """The fields of a tile that shows a still picture, which joins the default region unless it is there."""
        if not picture.pixels and not body:
            return None
        frames = self.regions.setdefault("default", Art([])).frames
        known = zip(frames, self.tile_bodies)
        index = next((n for n, (a, b) in enumerate(known) if b == body and a.pixels == picture.pixels), len(frames))
        frames[index : index + 1], self.tile_bodies[index : index + 1] = [picture], [body]
        return sparse(
            Frame=self.frame("default", index),
            CollisionType=body and "Blocking",
            AdjustCollisionAreaByFrame=body not in (None, WHOLE_TILE),
        )

    def showing(self, region: str, draw: Callable[[], Art] | None = None) -> Record:
        """The fields with which a tile or sprite shows a region, plays it, and collides as it says."""
        if region not in self.regions:
            self.regions[region] = draw()
        art = self.regions[region]
        plays = bool(art.frame_time) and art.repeats
        return sparse(
            Frame=self.frame(region),
            AnimationKey=plays and region,
            StartAnimation=plays,
            CollisionType=art.body and art.collision,
            AdjustCollisionAreaByFrame=bool(art.body),
        )

    def animations(self) -> list[Record]:
        return [
            sparse(
                Key=name,
                ThrottleTime=art.frame_time,
                CycleType=art.repeats and "Repeating",
                Frames=[self.frame(name, index) for index in art.order or range(len(art.frames))],
            )
            for name, art in self.regions.items()
            if art.frame_time
        ]

    def region(self, name: str, area: Box) -> Record:
        art = self.regions[name]
        record = sparse(Name=name, Area=", ".join(map(str, area)), TileSize="{}, {}".format(*art.size))
        if name == "default":
            record |= sparse(
                Frames=[
                    sparse(XTile=index % art.columns, YTile=index // art.columns, CollisionAdjust=art.insets(body))
                    for index, body in enumerate(self.tile_bodies)
                    if body not in (None, WHOLE_TILE)
                ]
            )
        if art.body:
            record |= sparse(
                # A sprite is sorted by its bottom edge less this, so by its feet and not by its shadow.
                Overhang=self.holds_sprites and sparse(Bottom=art.below_body),
                CollisionType=art.collision,
                CollisionAdjust=art.insets(art.body),
            )
        return record

    def write(self, folder: Path) -> None:
        """Packs the regions on shelves, tallest first, and writes the PNG, its GTS and its GANI."""
        areas: dict[str, Box] = {}
        x = y = bottom = 0
        for name, art in sorted(self.regions.items(), key=lambda item: -item[1].size[1]):
            width, height = art.size[0] * art.columns, art.size[1] * math.ceil(len(art.frames) / art.columns)
            if x + width > SHEET_WIDTH:
                x, y = 0, bottom
            areas[name] = (x, y, width, height)
            x, bottom = x + width, max(bottom, y + height)
        picture = Image.new("RGBA", (SHEET_WIDTH, bottom))
        for name, art in self.regions.items():
            for index, frame in enumerate(art.frames):
                row, column = divmod(index, art.columns)
                picture.paste(
                    frame.image(), (areas[name][0] + column * frame.width, areas[name][1] + row * frame.height)
                )
        regions = [self.region(name, areas[name]) for name in self.regions]
        member: Record = {"Name": self.name, "Image": {"FilePath": f"{self.name}.png"}, "Regions": regions}
        write_document(folder / f"{self.name}.gts", [member])
        save_indexed(picture, folder / f"{self.name}.png")
        if animations := self.animations():
            write_document(folder / f"{self.name}.gani", animations)


def save_indexed(picture: Image.Image, path: Path) -> None:
    """With a palette, which halves the file, and loses nothing: a sheet has at most 256 colours."""
    colors = {color: index for index, color in enumerate(sorted(color for _, color in picture.getcolors(256)))}
    data = picture.tobytes()
    indexed = Image.frombytes("P", picture.size, bytes(colors[tuple(data[n : n + 4])] for n in range(0, len(data), 4)))
    indexed.putpalette([channel for color in colors for channel in color], "RGBA")
    indexed.save(path, optimize=True)
