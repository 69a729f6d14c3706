"""The parallax layers. All but the sky repeat across."""

import math
import random

from art.canvas import Canvas, grain, oval
from art.color import Color, Ramp, blend, faded
from palette import MORNING, NIGHT, SUNSET, WHITE, Theme

SCREEN = (384, 216)
WIDTH = 512


class Strip(Canvas):
    """A canvas whose right edge joins its left."""

    def __init__(self, height: int) -> None:
        super().__init__(WIDTH, height)

    def dot(self, x: int, y: int, color: Color) -> None:
        super().dot(x % WIDTH, y, color)

    def sink_into(self, mist: Color, top: int, bottom: int, strength: float = 1) -> None:
        for (x, y), color in self.pixels.items():
            self.pixels[x, y] = blend(color, mist, strength * stepped((y - top) / (bottom - top), 5, x, y))


def stepped(share: float, steps: int, x: int, y: int) -> float:
    """Rounds a share to flat bands, with a chequered seam between them."""
    return min(1, max(0, math.floor(share * steps + 0.22 * ((x + y) % 2)) / steps))


def gradient(colors: Ramp, share: float) -> Color:
    index = min(int(share * (len(colors) - 1)), len(colors) - 2)
    return blend(colors[index], colors[index + 1], share * (len(colors) - 1) - index)


def swell(x: float, seed: int, *waves: tuple[int, float]) -> float:
    """A sum of waves, each given as how often it fits the strip and its height."""
    return sum(size * math.sin(2 * math.pi * (x * count / WIDTH + grain(count, seed))) for count, size in waves)


def sky(theme: Theme) -> Canvas:
    canvas = Canvas(*SCREEN)
    cx, cy, radius = {MORNING.name: (84, 38, 12), SUNSET.name: (232, 84, 25), NIGHT.name: (290, 46, 19)}[theme.name]
    glow = theme.peaks[3] if theme is NIGHT else blend(theme.sky[-1], WHITE, 0.4)
    for x, y in canvas.points():
        halo = stepped(1 - (math.hypot(x - cx, y - cy) - radius) / 52, 5, 0, 0) ** 2
        canvas.dot(x, y, blend(gradient(theme.sky, stepped(y / 135, 15, x, y)), glow, halo * 0.5))
    rng = random.Random(3)
    for star in range({NIGHT.name: 130, SUNSET.name: 14}.get(theme.name, 0)):
        x, y = rng.randrange(SCREEN[0]), rng.randrange(125 if theme is NIGHT else 34)
        behind = canvas.pixels[x, y]
        if star % 13 == 12:
            canvas.stamp(
                x - 2,
                y - 2,
                "..a.. ..b.. ab.ba ..b.. ..a..",
                {"a": blend(behind, WHITE, 0.2), "b": blend(behind, WHITE, 0.5)},
            )
        canvas.dot(x, y, blend(behind, WHITE, 1 if star % 13 == 12 else rng.choice((0.25, 0.45, 0.8))))
    canvas.ellipse(cx, cy, radius, radius, blend(glow, WHITE, 0.75))
    if theme is NIGHT:
        for dx, dy, size in ((-7, -6, 4.5), (6, 3, 5.5), (-4, 10, 3), (7, -10, 2.2), (-12, 4, 1.8)):
            canvas.ellipse(cx + dx, cy + dy, size, size * 0.9, blend(glow, WHITE, 0.48))
    return canvas


def clouds(theme: Theme) -> Canvas:
    strip, rng = Strip(120), random.Random(8)
    flat = 1 if theme is MORNING else 0.5
    for cx, base, length in ((40, 84, 62), (170, 42, 38), (262, 100, 70), (350, 62, 46), (452, 30, 28)):
        puffs = []
        for x in range(-length, length + 1, 7):
            radius = 4 + length * 0.24 * (1 - abs(x) / length) * rng.uniform(0.55, 1.15)
            puffs.append((cx + x, base - radius * flat * rng.uniform(0.2, 0.9), radius))
        for tone, shrink in ((0, 0), (1, 2), (2, 4.5)):
            for x, y, radius in puffs:
                # The low sun lights clouds from below.
                lift = shrink * flat * (-1 if theme is SUNSET else 0.95)
                for px, py, _, _ in oval(
                    x - shrink * 0.5, y - lift, (radius - shrink * 0.8) * 1.35 + 0.1, max(0.1, radius - shrink) * flat
                ):
                    if py < base:
                        strip.dot(px, py, theme.cloud[tone])
    return strip


def peaks(theme: Theme) -> Canvas:
    strip, (shadow, lit, cold, snow, mist) = Strip(150), theme.peaks
    for cx, top in ((300, 34), (128, 6), (470, 28), (385, 12), (48, 30), (205, 44)):
        for x in range(cx - 150, cx + 150):
            rough = swell(x, cx, (9, 3), (23, 1.6), (57, 0.7)) * min(1, abs(x - cx) / 12)
            for y in range(round(top + 1.5 * abs(x - cx) ** 0.87 + rough), strip.height):
                down = y - top
                spine = cx + down * 0.22 + (abs(down % 22 - 11) - 11) * 0.6 + math.sin(down * 0.9)
                gully = swell(x + down * (0.8 if x < spine else -0.8), cx, (19, 1), (31, 0.8)) > 1.75 - down / 70
                is_lit = (x < spine) != (gully and x < spine)
                is_snow = y < 40 + swell(x, cx, (27, 4), (61, 3), (8, 3))
                strip.dot(x, y, (snow if is_lit else cold) if is_snow else lit if is_lit else shadow)
    strip.sink_into(mist, 48, 104)
    return strip


def conifer(strip: Strip, cx: int, base: int, height: int, color: Color, lit: Color) -> None:
    tier = max(3, height // 8)
    for row in range(height):
        half = round(row * 0.2 + row % tier * 0.45 * min(1, row / 6))
        strip.rect(cx - half, base - height + row, 2 * half + 1, 1, color)
        strip.rect(cx - half, base - height + row, max(1, half // 2), 1, lit)


def hills(theme: Theme) -> Canvas:
    strip, rng, (dark, mid, mist) = Strip(130), random.Random(5), theme.hills
    for seed, level, color in ((1, 38, mid), (2, 56, dark)):
        lit = blend(color, mist, 0.45)

        def ridge(x: int, seed: int = seed, level: int = level) -> int:
            return round(level + swell(x, seed, (2, 8), (3, 6), (7, 2)))

        for x in range(0, WIDTH, 4):
            if swell(x, seed + 4, (4, 1), (9, 0.7)) > -0.3:
                conifer(strip, x + rng.randrange(3), ridge(x) + 3, rng.randint(7, 13) + seed * 2, color, lit)
        for x in range(WIDTH):
            strip.rect(x, ridge(x), 1, strip.height, color)
        if seed == 1:
            x = min(range(WIDTH), key=ridge)
            tower = "a.aa.aa " + "abbbbbb " * 3 + ".abbbb. " * 2 + ".abwbb. " * 3 + ".abbbb. " * 16
            strip.stamp(x, ridge(x) - 23, tower, {"a": lit, "b": color, "w": theme.petals[0]})
    strip.sink_into(mist, 52, 104, 0.85)
    return strip


def woods(theme: Theme) -> Canvas:
    strip, rng, (dark, mid, lit) = Strip(140), random.Random(11), theme.woods
    far = blend(lit, theme.hills[0], 0.5)
    for x in range(0, WIDTH, 16):
        height = round(38 + swell(x, 3, (3, 12), (7, 8)) + rng.randint(0, 12))
        conifer(strip, x + rng.randrange(8), 82, height, far, blend(far, theme.hills[2], 0.25))
    strip.rect(0, 80, WIDTH, 60, far)
    for level, color, rim, step in ((78, mid, lit, 22), (102, dark, mid, 27)):
        crowns = []
        for x in range(0, WIDTH, step):
            y, radius = level + swell(x, level, (3, 6), (8, 4)), rng.uniform(10, 17)
            puffs = [
                (x + radius * math.cos(a), y - radius * 0.8 * math.sin(a), rng.uniform(3, 5))
                for a in (n * 0.45 for n in range(8))
            ]
            crowns += [*puffs, (x, y + 2, radius)]
            strip.rect(x - step, round(y), 2 * step, strip.height, color)
        for offset, tone in ((0, rim), (2, color)):
            for x, y, size in crowns:
                strip.ellipse(x + offset / 2, y + offset, size, size, tone)
        for _ in range(150):
            x, y = rng.randrange(WIDTH), level + rng.randint(-2, 16)
            if strip.pixels.get((x, y - 4)) == color:
                strip.stamp(x, y, rng.choice((".aaa. a...a", ".aa a..")), {"a": blend(color, rim, 0.6)})
    return strip


def sunbeams() -> Canvas:
    strip = Strip(SCREEN[1])
    for left, width in ((60, 26), (98, 9), (250, 16), (276, 34), (420, 12)):
        for y in range(strip.height):
            strip.rect(left + y // 2, y, width, 1, faded(WHITE, round(30 * (1 - stepped(y / 200, 10, 0, 0)))))
    return strip
