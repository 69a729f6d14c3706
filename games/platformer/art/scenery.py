"""Trees, bushes and ruins. Each stands on the bottom centre of its frame."""

import math
import random

from art.canvas import Canvas, grain, oval
from art.color import Ramp, shade
from palette import WOOD, Theme

Clump = tuple[float, float, float]


def foliage(canvas: Canvas, clumps: list[Clump], colors: Ramp, rng: random.Random) -> None:
    """Covers each clump in leaves, which take their light from where they lie on it and on the whole."""
    top, bottom = min(y - r for _, y, r in clumps), max(y + r for _, y, r in clumps)
    for cx, cy, radius in clumps:
        canvas.ellipse(cx, cy + 1, radius, radius * 0.8, colors[0])
        leaves = [(u, v) for _, _, u, v in oval(cx, cy, radius, radius * 0.8) if rng.random() < 0.3]
        for u, v in sorted(leaves, key=lambda leaf: -leaf[1] - leaf[0] * 0.4):
            x, y = round(cx + u * radius), round(cy + v * radius * 0.8)
            light = 0.74 - 0.3 * v - 0.14 * u - 0.45 * (y - top) / (bottom - top) + rng.uniform(-0.04, 0.04)
            canvas.stamp(
                x - 2,
                y - 1,
                rng.choice((".xx. xxxx xx..", ".xx. xxxx .xx.", "xxx. .xxx ..x.")),
                {"x": shade(colors, light)},
            )


def limb(canvas: Canvas, start: Clump, end: Clump, colors: Ramp, bend: float = 0) -> None:
    for step in range(81):
        share = step / 80
        x, y, radius = (a + (b - a) * share for a, b in zip(start, end))
        x += bend * math.sin(share * 2 * math.pi)
        for px, py, u, _ in oval(x, y, radius, 1):
            canvas.dot(px, py, shade(colors, 0.45 - 0.45 * u + 0.35 * (grain(px, py // 5) - 0.5)))


def broadleaf(theme: Theme, seed: int, height: int) -> Canvas:
    canvas, rng = Canvas(96, 112), random.Random(seed)
    spread, crown = height * 0.3, 112 - height * 0.66
    ring = [math.radians(angle + rng.uniform(-10, 10)) for angle in (90, 45, 135, 5, 175, -35, 215)]
    clumps = [
        (48 + spread * math.cos(a), crown - spread * 0.66 * math.sin(a), height * rng.uniform(0.13, 0.165))
        for a in ring
    ]
    clumps.insert(3, (46, crown, height * 0.19))
    fork = (48, 112 - height * 0.3, height / 32)
    canvas.ellipse(48, crown + 4, spread, spread * 0.5, theme.leaves[0])
    for x, y, _ in clumps[-4:] + clumps[3:4]:
        limb(canvas, fork, (x, y, 1.2), theme.bark, 1)
    for side in (-1, 1):
        limb(canvas, (48, 103, 2.5), (48 + side * 8, 112, 2), theme.bark)
    limb(canvas, (48, 112, height / 20), fork, theme.bark, rng.choice((-1.3, 1.3)))
    foliage(canvas, clumps, theme.leaves, rng)
    return canvas


def pine(theme: Theme) -> Canvas:
    canvas = Canvas(96, 112)
    limb(canvas, (48, 112, 3), (48, 70, 2), theme.bark)
    for tier in range(6, -1, -1):
        top, half = 16 + tier * 10, 6 + tier * 2.8
        for x in range(round(48 - half), round(48 + half) + 1):
            u = (x - 48) / half
            first, last = top + 17 * abs(u) ** 0.85, top + 17 + 3 * abs(u) + (x * 7 + tier) % 4 - 2
            for y in range(round(first), round(last)):
                light = 0.2 - 0.24 * u + 0.45 * (y - top - 6) / 14 + 0.14 * grain(x, y // 3)
                canvas.dot(x, y, shade(theme.grass[:4], light))
    return canvas


def masonry(canvas: Canvas, theme: Theme, left: int, width: int, top: int, seed: int) -> None:
    """A fluted column with a broken top, and ivy."""
    for x in range(left - 2, left + width + 2):
        is_shaft = left <= x < left + width
        for y in range(top + int(grain(x // 3, seed) * 6) if is_shaft else canvas.height - 5, canvas.height):
            above = canvas.height - y
            groove = 0.22 * (above % 14 == 6 or (above > 5 and (x - left) % 4 == 3))
            canvas.dot(x, y, shade(theme.stone, 0.92 - 0.6 * (x - left) / width - groove))
    rng = random.Random(seed)
    for y in range(top + 6, canvas.height):
        x = left + width / 2 + width / 2 * math.sin(y / 6 + seed)
        if math.cos(y / 6 + seed) > -0.3:
            canvas.rect(round(x + rng.uniform(-2, 1)), y, 2, 2, theme.grass[rng.randint(1, 2)])


def column(theme: Theme) -> Canvas:
    canvas = Canvas(96, 112)
    masonry(canvas, theme, 41, 14, 62, 1)
    return canvas


def arch(theme: Theme) -> Canvas:
    canvas = Canvas(96, 112)
    for x, y, u, v in oval(48, 62, 36, 36):
        reach, turn = math.hypot(u, v), math.atan2(-v, u) / math.pi * 11
        if y < 68 and reach > 0.66:
            light = 0.4 + 0.3 * grain(int(turn), 2) + 0.3 * (reach > 0.94) - 0.3 * (turn % 1 < 0.12 or reach < 0.71)
            mossy = reach > 0.9 + 0.12 * math.sin(turn * 2.3) and v < -0.4
            canvas.dot(x, y, theme.grass[2 + (reach > 0.96)] if mossy else shade(theme.stone, light))
    masonry(canvas, theme, 12, 12, 60, 2)
    masonry(canvas, theme, 72, 12, 60, 5)
    return canvas


def bush(theme: Theme, seed: int, colors: Ramp) -> Canvas:
    canvas, rng = Canvas(32, 32), random.Random(seed)
    foliage(canvas, [(15, 22, 8), (9, 28, 6), (23, 27, 6), (16, 30, 6)], colors, rng)
    for _ in range(5 * (seed % 2)):
        canvas.rect(rng.randint(6, 25), rng.randint(21, 28), 2, 1, theme.petals[2])
    return canvas


def rock(theme: Theme) -> Canvas:
    canvas = Canvas(32, 32)
    for cx, rx, ry in ((14, 9, 11), (23, 6, 5)):
        for x, y, u, v in oval(cx, 32, rx, ry):
            mossy = v < -0.72 + 0.12 * math.sin(x * 1.3)
            facet = 0.85 if u + v < -0.85 else 0.55 if u - v * 0.3 < 0.4 else 0.3
            canvas.dot(x, y, theme.grass[2 + (u < 0)] if mossy else shade(theme.stone, facet))
    canvas.outline(theme.stone[0])
    return canvas


def fence() -> Canvas:
    canvas, wood = Canvas(32, 32), dict(zip("abcd", WOOD))
    for y in (22, 27):
        canvas.line(1, y, 30, y + 1, WOOD[2])
        canvas.line(1, y + 1, 30, y + 2, WOOD[1])
    for x, top in ((3, 19), (15, 20), (26, 19)):
        canvas.stamp(x, top, "ddc " + "dcb " * 13, wood)
    return canvas


def toadstools(theme: Theme) -> Canvas:
    canvas = Canvas(32, 32)
    for cx, top, radius in ((13, 25, 4), (19, 28, 3)):
        canvas.rect(cx - 1, top, 2, 32 - top, theme.stone[3])
        for x, y, u, v in oval(cx, top, radius, radius * 0.8):
            if v < 0:
                canvas.dot(x, y, theme.petals[u + v > -0.8])
    return canvas


def large(theme: Theme) -> list[Canvas]:
    return [broadleaf(theme, 1, 100), broadleaf(theme, 4, 74), pine(theme), column(theme), arch(theme)]


def small(theme: Theme) -> list[Canvas]:
    return [bush(theme, 1, theme.grass), bush(theme, 2, theme.leaves), rock(theme), toadstools(theme), fence()]
