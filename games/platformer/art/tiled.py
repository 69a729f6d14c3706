"""Writes pictures, and Tiled's tilesets and maps."""

from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from art.canvas import Canvas
from art.color import CLEAR
from PIL import Image

Box = tuple[int, int, int, int]
Properties = dict[str, object]
VERSION = "1.8"


class ObjectId(int):
    """A property that points at another object."""


def save_picture(canvas: Canvas, path: Path) -> None:
    """With a palette, which makes the file several times smaller."""
    colors = sorted({CLEAR, *canvas.pixels.values()})
    places = {color: place for place, color in enumerate(colors)}
    data = bytes(places[canvas.pixels.get(point, CLEAR)] for point in canvas.points())
    image = Image.frombytes("P", (canvas.width, canvas.height), data)
    image.putpalette([channel for color in colors for channel in color], "RGBA")
    path.parent.mkdir(exist_ok=True)
    image.save(path, optimize=True)


def atlas(frames: list[Canvas], columns: int) -> Canvas:
    width, height = frames[0].width, frames[0].height
    sheet = Canvas(width * columns, height * -(-len(frames) // columns))
    for index, frame in enumerate(frames):
        sheet.paste(frame, index % columns * width, index // columns * height)
    return sheet


def add(parent: Element, tag: str, properties: Properties | None = None, /, **attributes: object) -> Element:
    element = SubElement(parent, tag, {key: str(value) for key, value in attributes.items() if value is not None})
    add_properties(element, properties)
    return element


def add_properties(element: Element, properties: Properties | None) -> None:
    if properties:
        holder = SubElement(element, "properties")
        for name, value in properties.items():
            kind = {bool: "bool", int: "int", float: "float", ObjectId: "object"}.get(type(value))
            add(holder, "property", name=name, type=kind, value=str(value).lower() if kind else value)


def save_document(root: Element, path: Path) -> None:
    indent(root, " ")
    path.parent.mkdir(exist_ok=True)
    ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)


@dataclass
class Tileset:
    name: str
    columns: int
    holds_objects: bool = True
    frames: list[Canvas] = field(default_factory=list)
    ids: dict[object, int] = field(default_factory=dict)
    details: Element = field(default_factory=lambda: Element("tileset"))

    def add(
        self,
        key: object,
        frames: list[Canvas],
        *,
        kind: str | None = None,
        body: Box | None = None,
        polygon: list[tuple[int, int]] | None = None,
        milliseconds: int = 0,
        **properties: object,
    ) -> None:
        """Adds frames, of which the first is the tile to place. It collides as `body`, or as `polygon`."""
        first = self.ids[key] = len(self.frames)
        self.frames += frames
        if kind or body or polygon or milliseconds or properties:
            tile = add(self.details, "tile", properties, id=first, type=kind)
            if body:
                add(add(tile, "objectgroup"), "object", id=1, **dict(zip(("x", "y", "width", "height"), body)))
            if polygon:
                shape = add(add(tile, "objectgroup"), "object", id=1, x=0, y=0)
                add(shape, "polygon", points=" ".join(f"{x},{y}" for x, y in polygon))
            if milliseconds:
                animation = add(tile, "animation")
                for index in range(len(frames)):
                    add(animation, "frame", tileid=first + index, duration=milliseconds)

    def end_row(self) -> None:
        self.frames += [Canvas(*self.size)] * (-len(self.frames) % self.columns)

    @property
    def size(self) -> tuple[int, int]:
        return self.frames[0].width, self.frames[0].height

    def write(self, game: Path) -> None:
        self.end_row()
        picture, (width, height) = atlas(self.frames, self.columns), self.size
        save_picture(picture, game / "images" / f"{self.name}.png")
        root = add(
            Element("file"),
            "tileset",
            version=VERSION,
            name=self.name,
            tilewidth=width,
            tileheight=height,
            tilecount=len(self.frames),
            columns=self.columns,
            objectalignment="bottom" if self.holds_objects else None,
        )
        add(root, "image", source=f"../images/{self.name}.png", width=picture.width, height=picture.height)
        root.extend(self.details)
        save_document(root, game / "maps" / f"{self.name}.tsx")
