"""The hexagons of the ground, the roads over them, and the sea around them."""

import math

from art.canvas import Canvas, grain, oval
from art.color import Ramp, blend, faded, shade
from palette import EARTH, INK, ROCK, SAND, SEA, WHEAT, WHITE, WOOD, Season

WIDTH, HEIGHT = 36, 32
OVERHANG = 8
"""Above a cell for a hill, and below it for the cliff."""
HILL = 6
WAVES = 8
ROAD_ENDS = ((18, -24), (36, 0), (18, 24), (-18, 24), (-36, 0), (-18, -24))
"""The neighbours' centres, clockwise from the north-east: the bits of a road's number."""


def slope(x: int) -> int:
    """How far the hexagon's top edge lies below its top vertex, and its bottom edge above its bottom one."""
    return round(abs(x + 0.5 - WIDTH / 2) * 8 / 18)


def face() -> set[tuple[int, int]]:
    return {(x, y) for x in range(WIDTH) for y in range(slope(x), HEIGHT - slope(x))}


def patches(x: float, y: float, seed: int) -> float:
    """Smooth noise from 0 to 1."""
    left, top, u, v = math.floor(x), math.floor(y), x % 1, y % 1
    upper, lower = (grain(left, row, seed) * (1 - u) + grain(left + 1, row, seed) * u for row in (top, top + 1))
    return upper * (1 - v) + lower * v


def cliff(canvas: Canvas, lift: int, colors: Ramp, lip: Ramp, seed: int) -> None:
    for x in range(WIDTH):
        top, depth = OVERHANG + HEIGHT - slope(x) - lift, OVERHANG - 1 + lift
        light = 0.72 if x < WIDTH / 2 else 0.42
        for down in range(depth):
            block = grain((x + down // 3 * 2) // 4, down // 3, seed)
            color = shade(colors, light + (block - 0.5) * 0.4 - (down % 3 == 2) * 0.12 - (down >= depth - 2) * 0.35)
            if down < 1 + 2 * grain(x // 2, 0, seed + 1) ** 2:
                color = lip[0]
            canvas.dot(x, top + down, color)


def slab(colors: Ramp, seed: int, lift: int = 0, side: Ramp = EARTH) -> Canvas:
    """`colors` are its lip, lower edge, two for its face, and upper edge."""
    canvas, cells = Canvas(WIDTH, HEIGHT + 2 * OVERHANG), face()
    cliff(canvas, lift, side, colors, seed)
    for x, y in cells:
        color = colors[3 if patches(x / 7, y / 4, seed) + 0.07 * ((x + y) % 2) > 0.55 else 2]
        if (x, y + 1) not in cells or x == WIDTH - 1:
            color = colors[4] if lift and x < WIDTH / 2 else colors[1]
        elif (x, y - 1) not in cells or x == 0:
            color = colors[4] if lift else blend(colors[3], colors[4], 0.5)
        canvas.dot(x, y + OVERHANG - lift, color)
    if lift:
        for x in range(WIDTH):
            canvas.dot(x, OVERHANG - lift + slope(x) - 1, colors[0])
    return canvas


def spots(count: int, seed: int, lift: int = 0) -> list[tuple[int, int]]:
    """Places on the face, apart from each other."""
    turns = ((n + grain(n, 0, seed) * 0.6) / count * math.tau + seed for n in range(count))
    reach = [0.35 + 0.65 * grain(n, 1, seed) for n in range(count)]
    return [
        (round(17 + 13 * far * math.cos(turn)), round(OVERHANG + 15 - lift + 9 * far * math.sin(turn)))
        for turn, far in zip(turns, reach)
    ]


def turf(colors: Ramp, seed: int, lift: int = 0, side: Ramp = EARTH) -> Canvas:
    canvas = slab(colors, seed, lift, side)
    for n, (x, y) in enumerate(spots(5, seed, lift)):
        canvas.stamp(x - 1, y - 1, ("l.l d.d .d.", "..l l.d d.d", "l d")[n % 3], {"l": colors[4], "d": colors[1]})
    return canvas


def grass(season: Season, variant: int) -> Canvas:
    canvas = turf(season.grass, variant + 1)
    for x, y in spots(4, variant + 20) if variant == 3 else ():
        colors = {"p": season.flowers[(x + y) % 3], "y": WHEAT[1], "d": season.grass[1]}
        canvas.stamp(x - 1, y - 1, ".p. pyp .p. .d." if x % 2 else "p d", colors)
    return canvas


def forest_floor(season: Season, variant: int) -> Canvas:
    return turf([blend(color, season.pine[1], 0.3) for color in season.grass], variant + 9)


def hill(season: Season, variant: int) -> Canvas:
    canvas = turf(season.upland, variant + 5, HILL, [EARTH[0], *EARTH[1:], SAND[1]])
    for x, y in spots(3, variant + 30, HILL)[: variant % 3]:
        canvas.stamp(x - 2, y - 1, ".443. 43322 d221d", {"d": season.upland[1], **{str(n): ROCK[n] for n in range(5)}})
    return canvas


def crag(season: Season, variant: int) -> Canvas:
    return turf([blend(color, ROCK[2], 0.4) for color in season.grass], variant + 13, 0, ROCK[:4])


def sand(season: Season, variant: int) -> Canvas:
    canvas = slab([SAND[0], SAND[1], SAND[2], blend(SAND[2], SAND[3], 0.4), SAND[3]], variant, 0, [*EARTH[1:], SAND[1]])
    for n, (x, y) in enumerate(spots(4, variant + 40)):
        canvas.stamp(x - 2, y, (".ll.. d..dd", "w d")[n == variant], {"l": SAND[3], "d": SAND[1], "w": WHITE})
    return canvas


def field(season: Season, variant: int) -> Canvas:
    canvas, cells = slab(season.grass, variant), face()
    plot = {(x, y) for x, y in cells if {(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)} <= cells}
    for x, y in sorted(plot, key=lambda point: point[1]):
        furrow = (y + (x if variant % 2 else -x) * 4 // 9) % 4
        canvas.dot(x, y + OVERHANG, WHEAT[0] if (x, y + 1) not in plot else WHEAT[(2, 2, 1, 0)[furrow]])
        if furrow == 0 and grain(x, y, variant) < 0.55:
            canvas.rect(x, y + OVERHANG - 1, 1, 2, WHEAT[3])
    return canvas


def bridge(season: Season, variant: int) -> Canvas:
    """It runs east and west."""
    canvas = Canvas(WIDTH, HEIGHT + 2 * OVERHANG)
    canvas.rect(0, 34, WIDTH, 6, faded(INK, 70))
    for x in range(WIDTH):
        plank = WOOD[1] if x % 4 == 3 else blend(WOOD[2], WOOD[3], grain(x // 4, variant))
        canvas.rect(x, 17, 1, 14, plank)
    canvas.rect(0, 31, WIDTH, 2, WOOD[0])
    for top in (13, 28):
        canvas.rect(0, top, WIDTH, 1, WOOD[3])
        canvas.rect(0, top + 1, WIDTH, 1, WOOD[1])
        for left in (1, 17, 33):
            canvas.rect(left, top - 1, 2, 6 if top == 13 else 11, WOOD[0])
            canvas.rect(left, top - 1, 1, 5, WOOD[2])
    for left in (0, 16, 32):
        canvas.rect(left, 38, 4, 1, SEA[4])
    return canvas


GROUNDS = (grass, forest_floor, hill, crag, sand, field, bridge)


def road(links: int) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    ends = [end for bit, end in enumerate(ROAD_ENDS) if links >> bit & 1] or [(1, 0)]

    def distance(x: float, y: float, to_x: int, to_y: int) -> float:
        share = max(0, (x * to_x + y * to_y) / (to_x**2 + to_y**2))
        return math.hypot(x - to_x * share, (y - to_y * share) * 1.2)

    for x, y in face():
        gap = min(distance(x - 17.5, y - 15.5, *end) for end in ends) + patches(x / 3, y / 2, 3) * 1.6
        if gap < 6.8:
            pebble = grain(x // 2, y, links)
            canvas.dot(x, y, SAND[0] if gap > 5.7 or pebble < 0.04 else SAND[2] if pebble > 0.88 else SAND[1])
    return canvas


def shallows() -> Canvas:
    """Half clear, so that the water pales where the land is near on several sides."""
    canvas = Canvas(WIDTH + 64, HEIGHT + 64)
    for radius, alpha in ((49, 26), (38, 52), (28, 96)):
        for x, y, _, _ in oval(50, 53, radius, radius * 0.8):
            canvas.dot(x, y, faded(SEA[2], alpha))
    return canvas


def gap_from_cliff(x: int, y: int) -> float:
    columns = ((at, max(0, slope(at) + 2 - y, y - (HEIGHT + OVERHANG - 2 - slope(at)))) for at in range(WIDTH))
    return min(math.hypot(x - at, down * 1.2) for at, down in columns)


def surf(step: int) -> Canvas:
    """Foam at the foot of the cliff, and a ripple that spreads from it."""
    canvas, share = Canvas(WIDTH + 32, HEIGHT + 32), step / WAVES
    for x, y in canvas.points():
        gap = gap_from_cliff(x - 16, y - 16)
        wobble = patches(x / 4, y / 4, 7)
        if gap < 1.5 + math.sin((share + wobble) * math.tau) * 0.9:
            canvas.dot(x, y, SEA[4])
        elif abs(gap - 2.2 - share * 4.5) < 0.55 and wobble > share * 0.75:
            canvas.dot(x, y, faded(SEA[3], round(230 - 150 * share)))
    return canvas


def waves(step: int) -> Canvas:
    canvas = Canvas(128, 96)
    shapes = ("..... ..d..", "..d.. .d.d.", ".dld. d...d", "..ll.. dd..dd", "...ld. .dd..d", "...... ..d.dd", ".", ".")
    for n in range(16):
        x, y = n % 4 * 32 + int(grain(n, 0) * 25), n // 4 * 24 + int(grain(n, 1) * 21)
        colors = {"d": faded(SEA[3], 90), "l": faded(SEA[4], 190)}
        canvas.stamp(x, y, shapes[(step + int(grain(n, 2) * WAVES)) % WAVES], colors)
    return canvas


def cloud_shadows() -> Canvas:
    canvas = Canvas(640, 400)
    for n, (left, top) in enumerate(((110, 70), (430, 170), (210, 310))):
        for puff in range(7):
            x, y = left + (puff - 3) * 21, top + (grain(n, puff) - 0.5) * 36
            canvas.ellipse(x, y, 40 - abs(puff - 3) * 5, 24 - abs(puff - 3) * 3, faded((24, 30, 80, 0), 30))
    return canvas
