"""The hero and the villagers."""

import math

from art.canvas import Canvas
from art.color import faded
from definitions import Art
from palette import (
    AMETHYST,
    BLOSSOM,
    CRYSTAL,
    DENIM,
    GOLD,
    INK,
    LEAF,
    MAPLE,
    RED,
    SHADE,
    SKIN,
    SLATE,
    STONE,
    WHITE,
    WOOD,
)

COLORS = {
    **dict(zip("RrL", RED[1:])),
    **dict(zip("uyY", GOLD[1:])),
    **dict(zip("Bbc", DENIM)),
    **dict(zip("hHk", WOOD[1:])),
    **dict(zip("Ss", SKIN)),
    **dict(zip("Gg", STONE[2:])),
    **dict(zip("Vv", AMETHYST[1:])),
    **dict(zip("Nn", LEAF[2:])),
    **dict(zip("Oo", MAPLE[2:])),
    "p": BLOSSOM[3],
    "e": INK,
    "w": WHITE,
}
HERO = {
    "down": """
        ......rr...... ....rLLrrr.... ...rLLrrrrR... ..rLLrrrrrRR.. ..rLRyYYyRrR.. .rrRyYYyyyuRR. .rrRYysyysuRR.
        .rrusessesuRR. .rRusessesuRR. ..RRpsssspRR.. ...RRRyyRRR... ..rrRwwwwRRR.. ..rRbcbbbBRR.. ..RRhhyyhhRR..
        ....bbbbBB....
    """,
    "up": """
        ......rr...... ....rLLrrr.... ...rLLrrrrR... ..rLLrrrrrRR.. ..rLrrLrrrrR.. .rLrrrLrrrrRR. .rrrrrLRrrrRR.
        .rrrrrrRrrRRR. .RrrrrrRrRRRR. ..RRrrRRRRRR.. ...RRRRRRRR... ...rLrrrrrR... ..rLrrrrrrRR.. ..rrrRrrRrRR..
        ..RRRRRRRRRR..
    """,
    "right": """
        ...rr......... ...rLLrrr..... ..rLLrrrrrr... .rLLrrrrrrrr.. .rLrrrrRyYYyy. .rrrrrRyYyyyy. .rrrrrRyysys..
        .rrrrRuysses.. .RrrrRusssess. ..RRRRuspsss.. ....RRRRRy.... ...rrrRwww.... ..rLrrbcbb.... ..rrRRhhhy....
        ..RR.Bbbbb....
    """,
}
VILLAGERS = {
    "keeper": """
        ....BbbbbB.... ...BbccbbbB... ...bbbyybbB... ..eeeeeeeeee.. ..gSSSSSSSSg.. ..gwwsssswwg.. ..gsesssseSg..
        ..gsesSSseSg.. ..wwwwSSwwwg.. ..wwwwwwwwgg.. ..bbwwwwwgBB.. .bbbbwwwgbBBB. .bBbbbwgbbBBB. .ssbbbybbbBSS.
        ...bbbybbBB... ...BBBBBBBB...
    """,
    "gran": """
        .............. .....gwwg..... .....ggGG..... ...gwwwggGG... ..gwwggggggG.. ..gwgssssgGG.. ..gssssssssG..
        ..GsesssseSG.. ...sesssseS... ...ppssssppS.. ...vvvyyvVV... ..vvvwwwwVVV.. ..ssvwwwgVSS.. ...vvwwwgVV...
        ..vvvwwggVVV.. ..VVVVVVVVVV..
    """,
    "fisher": """
        ....YYYYyy.... ...YYYYyyyy... ...nnnnnnNN... .YYYYYYYYYyyy. uyyyyyyyyyyyuu ..hhhhhhhhhh.. ..hkekkkkeHh..
        ...kekkkkeH... ...kkhhhhkH... ....kkkkkH.... ...wwnwwngg... ..wwwnnnNggg.. ..kknnnnNNHH.. ....nnnnNN....
        ....nnnNNN.... ....NN..NN....
    """,
    "kid": """
        .............. .............. .............. .....o.oo..... ....oooooO.... ...ooYooooO... ..ooooooooOO..
        ..ooSoSSoSOO.. ..osesssseSO.. ...sesssseS... ...psssRssp... ....nwwwwN.... ...snnnnNNS... ....wwwwgg....
        ....nnnnNN.... ....BB..BB....
    """,
}
FEET = (5, 15, 15, 24)
SIZE = (20, 26)


def finished(canvas: Canvas) -> Canvas:
    canvas.outline(INK)
    canvas.shadow(10, 23.5, 7, 2.6, SHADE)
    return canvas


def hero_frame(facing: str, stride: int = 0, dip: int = 0, lunge: bool = False) -> Canvas:
    """`stride` is 1 or -1 with one foot or the other forward, and 0 with the feet together."""
    if facing == "left":
        return hero_frame("right", stride, dip, lunge).mirrored()
    canvas = Canvas(*SIZE)
    left, top = 3 + (lunge and facing == "right"), 5 - abs(stride) + dip
    if facing == "right":
        canvas.stamp(9 - 2 * stride, 19, "SS SS hh hhh" if stride == 0 else "SS hh hhh", COLORS)
        canvas.stamp(9 + 2 * stride, 19, "ss ss HH HHH", COLORS)
    else:
        for x, lifted in ((7, stride == 1), (11, stride == -1)):
            canvas.stamp(x, 19, "HH hh" if lifted else "sS sS HH hh", COLORS)
    canvas.stamp(left, top, HERO[facing], COLORS)
    if facing == "right":
        canvas.stamp(*((13, top + 11) if lunge else (9 - 2 * stride, top + 12)), "wwss" if lunge else "ww ss", COLORS)
    else:
        for x, swing in ((4, stride), (14, -stride)):
            canvas.stamp(x, top + 12 + swing, "ss", COLORS)
    return finished(canvas)


def hero() -> dict[str, Art]:
    poses = {}
    for facing in ("down", "up", "right", "left"):
        poses[f"stand_{facing}"] = Art([hero_frame(facing, dip=dip) for dip in (0, 1)], FEET, frame_time=0.6)
        walk = [hero_frame(facing, stride) for stride in (1, 0, -1)]
        poses[f"walk_{facing}"] = Art(walk, FEET, frame_time=0.1, order=(0, 1, 2, 1))
        poses[f"swing_{facing}"] = Art([hero_frame(facing, 1, 2, lunge=True)], FEET, frame_time=0.2)
    cheering = hero_frame("down")
    for x in (1, 16):
        cheering.stamp(x, 9, ".e. ese ese ewe ewe .e.", COLORS)
    poses["cheer"] = Art([cheering], FEET, frame_time=1)
    return poses


def villager(name: str) -> Art:
    """Breathes, and blinks now and then."""
    frames = []
    for dip, blink in ((0, False), (1, False), (0, True)):
        canvas = Canvas(*SIZE)
        canvas.stamp(7, 20, "hh..hh " * 3, COLORS)
        canvas.stamp(3, 5 + dip, VILLAGERS[name], COLORS)
        for (x, y), color in list(canvas.pixels.items()):
            if blink and color == INK == canvas.pixels.get((x, y + 1)):
                canvas.dot(x, y, canvas.pixels[x - 1, y])
        frames.append(finished(canvas))
    return Art(frames, FEET, frame_time=0.2 + len(name) * 0.01, order=(0, 0, 1, 1, 0, 0, 1, 1, 2, 0, 1, 1))


def portrait(figure: Canvas, top: int = 4) -> Art:
    """Head and shoulders at twice the size, in a frame."""
    canvas = Canvas(38, 38)
    canvas.rect(0, 0, 38, 38, GOLD[1])
    canvas.rect(1, 1, 36, 36, SLATE[1])
    canvas.ellipse(19, 21, 16, 16, SLATE[2])
    for (x, y), color in figure.pixels.items():
        if color[3] == 255 and 1 <= x < 19 and top - 1 <= y < top + 17:
            canvas.rect(2 * x - 1, 2 * (y - top) + 3, 2, 2, color)
    return Art([canvas])


def slash() -> Art:
    """A sword and its trail, sweeping across the right of the frame's centre."""
    frames = [Canvas(56, 56) for _ in range(5)]
    for canvas, (tail, head) in zip(frames, ((-85, -60), (-80, 5), (-45, 60), (20, 75), (60, 78))):
        along, across = math.cos(math.radians(head)), math.sin(math.radians(head))
        for x, y in canvas.points():
            dx, dy = x - 27.5, y - 27.5
            out, aside = dx * along + dy * across, dy * along - dx * across
            if 6 < out < 21 and abs(aside) < min(1.3, (21.5 - out) / 2):
                canvas.dot(x, y, WOOD[1] if out < 9 else WHITE if aside > 0 else STONE[3])
            if 8.5 < out < 10.5 and abs(aside) < 3:
                canvas.dot(x, y, GOLD[2])
        canvas.outline(INK)
        for x, y in canvas.points():
            share = (math.degrees(math.atan2(y - 27.5, x - 27.5)) - tail) / (head - tail)
            inward = 25 - math.hypot(x - 27.5, y - 27.5)
            if 0 < share < 1 and 0 < inward < 1 + 10 * share and (x, y) not in canvas.pixels:
                canvas.dot(x, y, WHITE if inward < 1 + 4 * share else faded(CRYSTAL[3], 190))
    return Art(frames, frame_time=0.04, repeats=False)
