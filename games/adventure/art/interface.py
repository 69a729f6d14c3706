"""The title, panels, hearts, and the pictures that particles and lights use."""

import math

from art.canvas import Canvas
from art.color import faded, shade
from art.pixel_font import TALL
from definitions import Art
from palette import GOLD, INK, SLATE, WHITE
from things import HEART, STAR, outlined


def doubled(shape: set[tuple[int, int]]) -> set[tuple[int, int]]:
    """Twice the size, with its staircases filled in to slopes."""
    result = set()
    for x, y in {(x + dx, y + dy) for x, y in shape for dx in (-1, 0, 1) for dy in (-1, 0, 1)}:
        for dx, dy in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            if (x, y) in shape or ({(x + dx, y), (x, y + dy)} <= shape and (x + dx, y + dy) not in shape):
                result.add((2 * x + (dx > 0), 2 * y + (dy > 0)))
    return result


def lettering(canvas: Canvas, words: str, top: int, large: bool) -> None:
    shape, left = set(), 0
    for letter in words:
        rows = TALL.get(letter, "..").split()
        shape |= {(left + x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"}
        left += len(rows[0]) + 1
    shape = doubled(doubled(shape)) if large else doubled(shape)
    shape |= {(x + 1, y) for x, y in shape if large}
    width, height = (max(values) + 1 for values in zip(*shape))
    left = (canvas.width - width) // 2
    for x, y in shape:
        canvas.rect(left + x, top + y, 1, 4 if large else 2, GOLD[0])
    for x, y in shape:
        light = 1 - y / height + 0.04 * ((x + y) % 2)
        canvas.dot(left + x, top + y, WHITE if (x, y - 1) not in shape else shade(GOLD[1:], light))


def logo() -> Art:
    canvas = Canvas(264, 60)
    lettering(canvas, "THE", 3, large=False)
    lettering(canvas, "STOLEN STAR", 23, large=True)
    for side in (-1, 1):
        canvas.line(132 + side * 42, 11, 132 + side * 96, 11, GOLD[2])
    canvas.outline(INK)
    canvas.outline(faded(INK, 110))
    for side in (-1, 1):
        canvas.paste(outlined(STAR), 126 + side * 30, 4)
    return Art([canvas])


def panel() -> Art:
    """A nine-slice with borders of 6."""
    canvas = Canvas(16, 16)
    colors = {"e": INK, "y": GOLD[2], "u": GOLD[1], "W": GOLD[4], "b": SLATE[1], "f": (27, 28, 62, 240)}
    quarter = "..eeeeee .eWyuuuu eWyeeeee eyebbbbb euebffff euebffff euebffff euebffff".split()
    canvas.stamp(0, 0, " ".join(row + row[::-1] for row in quarter + quarter[::-1]), colors)
    return Art([canvas])


def hearts() -> Art:
    return Art([outlined(HEART.translate(str.maketrans("rRLw", "1112"))), outlined(HEART)])


def prompt() -> Art:
    frames = [Canvas(13, 14) for _ in range(2)]
    for bob, canvas in enumerate(frames):
        canvas.paste(outlined(".wwwwwww. wwwwwwwww wwewewew4 wwwwwwww4 .444ww44. ....w...."), 1, 2 + bob)
    return Art(frames, frame_time=0.3)


def specks() -> dict[str, Art]:
    """White, so that a particle's colour tints them."""
    shapes = {
        "spark": "...w... ...w... ..www.. wwwwwww ..www.. ...w... ...w...",
        "leaf": "..ww .www wwg. gg..",
        "chip": "ww wg",
    }
    result = {}
    for name, rows in shapes.items():
        canvas = Canvas(len(rows.split()), len(rows.split()))
        canvas.stamp(0, 0, rows, {"w": (255, 255, 255, 255), "g": (190, 190, 205, 255)})
        result[name] = Art([canvas])
    return result


def beam() -> Art:
    """The lighthouse's two rays, about the frame's centre."""
    canvas = Canvas(384, 56)
    for x, y in canvas.points():
        out = abs(x - 191.5)
        strength = (1 - out / 192) * min(1, 2 * (1 - abs(y - 27.5) / (3 + out * 0.13)))
        if strength > 0:
            canvas.dot(x, y, faded(GOLD[3], math.ceil(strength * 16) * 9))
    return Art([canvas])
