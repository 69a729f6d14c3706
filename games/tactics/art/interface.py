"""Marks on the map, missiles, the skins of the widgets, and the game's name."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from art.canvas import Canvas
from art.color import Ramp, faded, shade
from land import HEIGHT, WIDTH, face
from palette import BLUE, GOLD, INK, NAVY, STEEL, WHITE, WOOD

FONT = Path(__file__).resolve().parent.parent / "pixel.ttf"


def shrunk(cells: set[tuple[int, int]]) -> set[tuple[int, int]]:
    return {(x, y) for x, y in cells if {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} <= cells}


def marks() -> list[Canvas]:
    """A cell's highlight, to be tinted; two frames of the cursor; an arrow; a spark; and a bolder highlight."""
    highlight, cursors, arrow, spark = Canvas(WIDTH, HEIGHT), [], Canvas(WIDTH, HEIGHT), Canvas(WIDTH, HEIGHT)
    inside = shrunk(face())
    core = shrunk(inside)
    for x, y in inside:
        highlight.dot(x, y, faded((235, 235, 235, 0), 112) if (x, y) in core else (255, 255, 255, 255))
    corners = ((17.5, 0), (35, 8), (35, 23), (17.5, 31), (0, 23), (0, 8))
    for cells in (inside, core):
        cursors.append(Canvas(WIDTH, HEIGHT))
        for x, y in cells - shrunk(shrunk(cells)):
            if min(abs(x - cx) + abs(y - cy) for cx, cy in corners) < 8:
                cursors[-1].dot(x, y, WHITE)
        cursors[-1].outline(INK)
    arrow.stamp(12, 14, "ww........s. .wmmmmmmmmsw ww........s.", {"w": WHITE, "m": WOOD[3], "s": STEEL[2]})
    arrow.outline(INK)
    spark.stamp(14, 12, "...w... ...w... ..www.. wwwwwww ..www.. ...w... ...w...", {"w": WHITE})
    bold, heart = Canvas(WIDTH, HEIGHT), shrunk(core)
    for x, y in inside:
        bold.dot(x, y, (200, 200, 200, 170) if (x, y) in heart else (255, 255, 255, 255))
    return [highlight, *cursors, arrow, spark, bold]


def skin(rim: Ramp, fill: Ramp) -> Canvas:
    """Twelve pixels square, with borders of four."""
    canvas = Canvas(12, 12)
    rows = f"..kkkkkkkk.. .kRRRRRRRRk. kRRllllllRrk {'kRffffffffrk ' * 6} kRrddddddrrk .krrrrrrrrk. ..kkkkkkkk.."
    canvas.stamp(0, 0, rows, {"k": INK, "r": rim[0], "R": rim[1], "d": fill[0], "f": fill[1], "l": fill[2]})
    return canvas


def skins() -> list[Canvas]:
    """A panel, a button, and a button under the pointer."""
    return [skin(WOOD[2:], NAVY), skin(GOLD, [NAVY[2], BLUE[0], BLUE[1]]), skin(GOLD[1:], BLUE)]


def enlarged(canvas: Canvas) -> Canvas:
    result = Canvas(canvas.width * 2, canvas.height * 2)
    for (x, y), color in canvas.pixels.items():
        result.rect(x * 2, y * 2, 2, 2, color)
    return result


def portrait(unit: Canvas) -> Canvas:
    canvas = Canvas(36, 40)
    canvas.rect(1, 0, 34, 40, NAVY[2])
    canvas.rect(0, 1, 36, 38, NAVY[2])
    canvas.ellipse(18, 21, 15, 15, NAVY[3])
    for (x, y), color in unit.pixels.items():
        canvas.dot(x - 15, y - 9, (*color[:3], 255))
    return enlarged(canvas)


def banner(cloth: Ramp) -> Canvas:
    """A ribbon with forked ends."""
    canvas = Canvas(480, 32)
    for y in range(1, 31):
        cut = 10 - round(abs(y - 15.5) * 0.7)
        color = GOLD[1] if y in (3, 28) else cloth[2] if y == 1 else cloth[0] if y > 22 or y < 5 else cloth[1]
        canvas.rect(130 + cut, y, 220 - 2 * cut, 1, color)
    canvas.outline(INK)
    return canvas


def logo() -> Canvas:
    """The pixel font, enlarged with its corners cut, in gold."""
    small = Image.new("1", (56, 14))
    pen = ImageDraw.Draw(small)
    for n, letter in enumerate("HEXHOLD"):
        pen.text(((1, 8, 14, 21, 28, 35, 41)[n], 10), letter, 1, ImageFont.truetype(FONT, 8), anchor="ls")
    dots = {(x, y) for x in range(small.width) for y in range(small.height) if small.getpixel((x, y))}
    nib = [(x, y) for x in range(-3, 4) for y in range(-2, 3) if abs(x) + abs(y) < 5]
    letters = set()
    for x, y in dots:
        for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1), (-1, 1)):
            if (x + dx, y + dy) in dots and not (dx and dy and {(x + dx, y), (x, y + dy)} & dots):
                for step in range(6):
                    at_x, at_y = x * 4 + round(dx * step * 0.8) + 4, y * 5 + dy * step - 9
                    letters |= {(at_x + u, at_y + v) for u, v in nib}
    canvas = Canvas(196, 48)
    for x, y in letters:
        canvas.rect(x, y + 1, 1, 4, WOOD[1])
    for x, y in letters:
        color = shade([GOLD[0], (235, 172, 66, 255), GOLD[1], GOLD[2]], 1.1 - (y + (x + y) % 2) / 40)
        canvas.dot(x, y, WHITE if (x, y - 1) not in letters else GOLD[0] if (x + 1, y) not in letters else color)
    canvas.outline(INK)
    canvas.outline(INK)
    return canvas
