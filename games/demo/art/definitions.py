"""Packs pictures into sheets, and writes definition files with their defaults left out."""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path

from art.canvas import Canvas
from PIL import Image

Record = dict[str, object]
Box = tuple[int, int, int, int]
SHEET_WIDTH = 384


@dataclass
class Art:
    """The frames of one thing, which become one region of a sheet."""

    frames: list[Canvas]
    body: Box | None = None
    """The left, top, right and bottom edges of what collides."""
    collision: str = "Blocking"
    frame_time: float | None = None
    """Makes the frames an animation, with the region's name as its key."""
    repeats: bool = True

    @property
    def size(self) -> tuple[int, int]:
        return self.frames[0].width, self.frames[0].height

    @property
    def columns(self) -> int:
        return min(len(self.frames), SHEET_WIDTH // self.size[0])

    @property
    def below_body(self) -> int:
        return self.size[1] - self.body[3] if self.body else 0


def sparse(**fields: object) -> Record:
    """A record without the fields that are zero, false or empty, as their defaults are."""
    return {key: value for key, value in fields.items() if value}


def render(value: object, indent: str = "") -> str:
    """JSON with one line for each record that holds no list."""
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + render(item, inner) for item in value) + f"\n{indent}]"
    if isinstance(value, dict) and any(isinstance(item, list) for item in value.values()):
        fields = (f'{inner}"{key}": {render(item, inner)}' for key, item in value.items())
        return "{\n" + ",\n".join(fields) + f"\n{indent}}}"
    return json.dumps(value)


def write_document(path: Path, members: list[Record]) -> None:
    path.write_text(render({"Definitions": members}) + "\n", newline="\n")


def sheet_sources(*names: str) -> list[Record]:
    return [{"Tilesheet": name, "GtsPath": f"{name}.gts"} for name in names]


@dataclass
class Sheet:
    name: str
    holds_sprites: bool = False
    regions: dict[str, Art] = field(default_factory=dict)

    def frame(self, region: str, index: int = 0) -> Record:
        row, column = divmod(index, self.regions[region].columns)
        return sparse(Tilesheet=self.name, RegionName=region != "default" and region, XTile=column, YTile=row)

    def showing(self, region: str) -> Record:
        """The fields with which a tile or sprite shows a region, plays it, and collides as it says."""
        art = self.regions[region]
        return sparse(
            Frame=self.frame(region),
            AnimationKey=art.frame_time and region,
            StartAnimation=bool(art.frame_time),
            CollisionTypeByFrame=bool(art.body),
            AdjustCollisionAreaByFrame=bool(art.body),
        )

    def animations(self) -> list[Record]:
        return [
            sparse(
                Key=name,
                ThrottleTime=art.frame_time,
                CycleType=art.repeats and "Repeating",
                TilesheetSources=sheet_sources(self.name),
                Frames=[self.frame(name, index) for index in range(len(art.frames))],
            )
            for name, art in self.regions.items()
            if art.frame_time
        ]

    def region(self, name: str, area: Box) -> Record:
        art = self.regions[name]
        width, height = art.size
        record = sparse(Name=name, Area=", ".join(map(str, area)), TileSize=f"{width}, {height}")
        if art.body:
            left, top, right, _ = art.body
            record |= sparse(
                # A sprite is sorted by its bottom edge less this, so by its feet and not by its shadow.
                Overhang=self.holds_sprites and sparse(bottom=art.below_body),
                CollisionType=art.collision,
                CollisionAdjust=sparse(Top=top, Bottom=art.below_body, Left=left, Right=width - right),
            )
        return record

    def write(self, folder: Path) -> None:
        """Packs the regions on shelves, tallest first, and writes the PNG and its GTS."""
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
        picture.save(folder / f"{self.name}.png", optimize=True)
        regions = [self.region(name, areas[name]) for name in self.regions]
        member: Record = {"Name": self.name, "Image": {"FilePath": f"{self.name}.png"}, "Regions": regions}
        write_document(folder / f"{self.name}.gts", [member])
