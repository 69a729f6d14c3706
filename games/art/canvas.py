"""Pixel-art drawing on top of Pillow: no smoothing, and light from the upper left."""

import math
from collections.abc import Iterator, Mapping

from PIL import Image

from art.color import CLEAR, Color, faded

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def grain(x: int, y: int, seed: int = 0) -> float:
    """A number from 0 to 1 that looks random and depends on nothing else."""
    value = (x * 374761393 + y * 668265263 + seed * 1442695041) & 0xFFFFFFFF
    value = (value ^ value >> 13) * 1274126177 & 0xFFFFFFFF
    return ((value ^ value >> 16) & 0xFFFF) / 0x10000


def oval(cx: float, cy: float, rx: float, ry: float) -> Iterator[tuple[int, int, float, float]]:
    """Each pixel of an ellipse, and where in it the pixel lies, from -1 to 1 on each axis."""
    for y in range(math.floor(cy - ry), math.ceil(cy + ry)):
        for x in range(math.floor(cx - rx), math.ceil(cx + rx)):
            u, v = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
            if u * u + v * v <= 1:
                yield x, y, u, v


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels: dict[tuple[int, int], Color] = {}

    def points(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def dot(self, x: int, y: int, color: Color) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = color

    def rect(self, left: int, top: int, width: int, height: int, color: Color) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.dot(x, y, color)

    def ellipse(self, cx: float, cy: float, rx: float, ry: float, color: Color) -> None:
        for x, y, _, _ in oval(cx, cy, rx, ry):
            self.dot(x, y, color)

    def line(self, x: float, y: float, to_x: float, to_y: float, color: Color) -> None:
        steps = max(1, round(max(abs(to_x - x), abs(to_y - y))))
        for step in range(steps + 1):
            self.dot(round(x + (to_x - x) * step / steps), round(y + (to_y - y) * step / steps), color)

    def paste(self, other: "Canvas", left: int = 0, top: int = 0) -> None:
        """Replaces pixels with those that the other canvas has; it does not blend."""
        for (x, y), color in other.pixels.items():
            self.dot(left + x, top + y, color)

    def stamp(self, left: int, top: int, rows: str, colors: Mapping[str, Color]) -> None:
        """Draws a picture given as words, one for each row, in which `.` is transparent."""
        for y, row in enumerate(rows.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    self.dot(left + x, top + y, colors[letter])

    def outline(self, color: Color) -> None:
        for x, y in {(x + dx, y + dy) for x, y in self.pixels for dx, dy in SIDES} - self.pixels.keys():
            self.dot(x, y, color)

    def shadow(self, cx: float, cy: float, rx: float, ry: float, color: Color) -> None:
        """A soft-edged shadow on the ground, behind what is already drawn."""
        for x, y, u, v in oval(cx, cy, rx, ry):
            if (x, y) not in self.pixels:
                self.dot(x, y, faded(color, 72 if u * u + v * v < 0.68 else 38))

    def mirrored(self) -> "Canvas":
        result = Canvas(self.width, self.height)
        result.pixels = {(self.width - 1 - x, y): color for (x, y), color in self.pixels.items()}
        return result

    def image(self) -> Image.Image:
        data = bytes(channel for point in self.points() for channel in self.pixels.get(point, CLEAR))
        return Image.frombytes("RGBA", (self.width, self.height), data)
