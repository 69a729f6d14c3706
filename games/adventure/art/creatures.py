"""Animals and monsters. Each faces right, or the viewer."""

import math

from art.canvas import Canvas, oval
from art.color import Ramp
from definitions import Art
from palette import AMETHYST, BLOSSOM, GOLD, INK, MAPLE, RED, SHADE, STONE, WHITE

COLORS = {
    **dict(zip("RrL", RED[1:])),
    **dict(zip("uyY", GOLD[1:])),
    **dict(zip("DVv", AMETHYST)),
    **dict(zip("Oo", MAPLE[2:])),
    "g": STONE[3],
    "p": BLOSSOM[3],
    "e": INK,
    "w": WHITE,
}


def figure(rows: str, left: int, top: int, size: tuple[int, int] = (18, 18), shadow: float = 6) -> Canvas:
    canvas = Canvas(*size)
    canvas.stamp(left, top, rows, COLORS)
    canvas.outline(INK)
    canvas.shadow(size[0] / 2, size[1] - 2.5, shadow, 2.4, SHADE)
    return canvas


def hen() -> dict[str, Art]:
    upright = ".......rr... ......wwr... ......wwew.. w.....wwwwyy ww...wwwwr.. wwwwwwwwww.. gwwggwwwww.. .gwwggwwwg.. "
    pecking = "w........... ww.......... wwwwwww..rr. gwwggwwwwwr. .gwwggwwwew. ..gggggwwww. ....u.u..ry. ....u.uu..y."
    flapping = (
        ".......rr... ..ww..wwr... ..www.wwew.. w..wwwwwwwyy ww.gwwwwwr.. wwwwgwwwww.. gwwwwwwwww.. .gwwwwwwwg.. "
    )
    standing = figure(upright + "..ggggggg... ....u.u..... ....u.uu....", 3, 4)
    running = [
        figure(flapping + "..ggggggg... ...u...uu...", 3, 2),
        figure(upright + "..ggggggg... .....uu.....", 3, 5),
    ]
    body = (5, 10, 13, 16)
    return {
        "hen": Art([standing, figure(pecking, 3, 7)], body, frame_time=0.16, order=(0, 0, 0, 0, 0, 1, 0, 1)),
        "hen_run": Art(running, body, frame_time=0.08),
    }


def cat() -> Art:
    rows = "....o...o ....ooOoo ....eoooe ....owpwo ...Oowwwo ..oooowwo ..Ooooowo ..oOowoow"
    frames = []
    for tail in ("w.. o.. O.. o.. .oo", "... ... wo. .O. .oo"):
        canvas = Canvas(18, 18)
        canvas.stamp(3, 10, tail, COLORS)
        canvas.stamp(4, 7, rows, COLORS)
        canvas.outline(INK)
        canvas.shadow(9, 15.5, 7, 2.4, SHADE)
        frames.append(canvas)
    return Art(frames, (4, 10, 14, 16), frame_time=0.5)


def crab() -> Art:
    shell = "...rLLLLrrr... .rrLLrrrrrrRr. ..rrrrRRrrRR.. "
    return Art(
        [
            figure(
                "L.L........L.L LLr.we..we.LrR .rR.ww..ww.rR. .R..r...r...R. " + shell + ".R.R......R.R.",
                2,
                7,
                shadow=8,
            ),
            figure(".LL.we..we.LL. LLr.ww..ww.LrR .rR.r...r..rR. " + shell + "..R.R....R.R..", 2, 8, shadow=8),
        ],
        (3, 9, 15, 16),
        frame_time=0.16,
    )


def bat() -> Art:
    wings = (
        """
        v.............v vv...v...v...vv Vvv..vVVVv..vvV VVvv.VYVYV.vvVV .VVVVVVVVVVVVV. ..D.DDVwVDD.D..
        ......DDD......
        """,
        """
        ............... .....v...v..... .....vVVVv..... .vvvvVYVYVvvvv. vVVVVVVVVVVVVVv V.D.DDVwVDD.D.V
        ......DDD......
        """,
        """
        ............... .....v...v..... .....vVVVv..... ....vVYVYVv.... ..vvVVVVVVVvv.. .vVVDDVwVDDVVv.
        .VVD..DDD..DVV. .V...........V.
        """,
    )
    frames = [figure(rows, 2, 4 - step, (19, 22), 4) for step, rows in enumerate(wings)]
    return Art(frames, (4, 11, 15, 20), frame_time=0.08, order=(0, 1, 2, 1))


def jelly(canvas: Canvas, colors: Ramp, rx: float, ry: float, rise: int) -> int:
    """A blob that rests near the bottom of the canvas. Gives the row of its top."""
    cx, floor = canvas.width // 2, canvas.height - 3 - rise
    for x, y, u, v in oval(cx, floor - ry * 0.7, rx, ry):
        if y < floor:
            lit = math.hypot(u + 0.3, v + 0.45)
            tone = 4 if math.hypot(u + 0.42, v + 0.58) < 0.16 else 3 if lit < 0.42 else 2 if lit < 1.08 else 1
            canvas.dot(x, y, colors[tone])
    eye, row = max(1, round(rx / 8)), round(floor - ry * 0.9)
    for side in (-1, 1):
        x = round(cx + side * rx * 0.36 - eye / 2)
        canvas.rect(x, row, eye, 2 * eye, INK)
        if eye > 1:
            canvas.dot(x, row + 1, WHITE)
            canvas.line(x + 1 + side * 3, row - 3, x - side * 2, row - 1, INK)
    if eye > 1:
        canvas.stamp(cx - 4, row + 6, ".eeeeee. eweeeewe .eeppee.", COLORS)
    return round(floor - ry * 1.7)


def slime(colors: Ramp) -> Art:
    frames = [Canvas(22, 22) for _ in range(4)]
    for canvas, shape in zip(frames, ((7, 6, 0), (8.5, 4.6, 0), (5.6, 7, 2), (6.5, 6.2, 5))):
        jelly(canvas, colors, *shape)
        canvas.outline(colors[0])
        canvas.shadow(11, 19, 8, 2.6, SHADE)
    return Art(frames, (5, 12, 17, 20), frame_time=0.1, order=(0, 1, 1, 2, 3, 3, 2, 1))


def king() -> dict[str, Art]:
    def pose(rx: float, ry: float) -> Canvas:
        canvas = Canvas(52, 50)
        top = jelly(canvas, AMETHYST, rx, ry, 0)
        crown = "Y....YY....y YY..YYyy..yu YYYYYyyyyyyu YrYyyLryyyru YYyyyrRyyyuu uuuuuuuuuuuu"
        canvas.stamp(20, top - 4, crown, COLORS)
        canvas.outline(INK)
        return canvas

    body = (10, 32, 42, 48)
    shadow = Canvas(52, 50)
    shadow.shadow(26, 44, 22, 6, INK)
    return {
        "king": Art([pose(19, 16), pose(20, 15), pose(18, 17)], body, frame_time=0.16, order=(0, 1, 0, 2)),
        "king_crouch": Art([pose(23, 12), pose(24, 11)], body, frame_time=0.06),
        "king_leap": Art([pose(16, 21)], body, frame_time=1),
        "king_shadow": Art([shadow]),
    }


def butterfly() -> Art:
    frames = [Canvas(7, 14) for _ in range(2)]
    for canvas, rows in zip(frames, ("wY.Yw YYuYY .y.y.", "..... .YuY. .y.y.")):
        canvas.stamp(1, 1, rows, COLORS)
        canvas.shadow(3.5, 12.5, 2, 1, SHADE)
    return Art(frames, frame_time=0.11)
