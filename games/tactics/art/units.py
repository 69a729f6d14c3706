"""The units, facing right. Each is a still body, with legs and a weapon that are drawn for the pose."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from art.canvas import Canvas, oval
from art.color import Color, Ramp, faded
from palette import BLUE, BONE, GLOOM, GLOW, GOLD, INK, RED, SKIN, STEEL, WHITE, WOOD

SIZE = 64, 48
MIDDLE, FLOOR = 32, 43
RAMPS = {"123": STEEL, "bBc": BLUE, "rRp": RED, "gGy": GOLD, "nNmM": WOOD, "sS": SKIN, "oOe": BONE, "dDv": GLOOM}
COLORS = {"k": INK, "w": WHITE, "x": GLOW[1]} | {k: c for keys, ramp in RAMPS.items() for k, c in zip(keys, ramp)}


@dataclass(frozen=True)
class Pose:
    bob: int = 0
    stride: int = 0
    lean: int = 0
    swing: float = 0
    """From -1, drawn back, to 1, at the end of a blow."""


POSES = [
    *(Pose(bob, swing=swing) for bob, swing in ((0, 0), (0, 0.04), (1, 0.08), (1, 0.04))),
    *(Pose(bob, stride) for bob, stride in ((0, 2), (-1, 0), (0, -2), (-1, 0))),
    *(Pose(1, -1, -2, -0.7), Pose(0, -1, -3, -1), Pose(1, 2, 6, 1), Pose(1, 2, 4, 0.8)),
]
"""Four frames each of standing, walking and striking."""


class Figure:
    """Parts, back to front, each with its own outline. Places are from the middle of the feet."""

    def __init__(self, pose: Pose, side: Ramp, ring: int = 10) -> None:
        self.pose, self.canvas = pose, Canvas(*SIZE)
        for x, y, u, v in oval(MIDDLE, FLOOR, ring, 4.2):
            self.canvas.dot(x, y, side[1] if u * u + v * v > 0.62 else faded(side[0], 150))

    def add(self, part: Canvas) -> None:
        part.outline(INK)
        self.canvas.paste(part)

    def at(self, x: float, y: float) -> tuple[float, float]:
        return MIDDLE + x + self.pose.lean, FLOOR + y + self.pose.bob

    def body(self, left: int, top: int, rows: str) -> None:
        part, (x, y) = Canvas(*SIZE), self.at(left, top)
        part.stamp(round(x), round(y), rows, COLORS)
        self.add(part)

    def legs(self, places: tuple[int, ...], height: int, letters: str, width: int = 2) -> None:
        part = Canvas(*SIZE)
        for n, place in enumerate(places):
            step = self.pose.stride * (1 if n % 2 else -1)
            for row in range(height + 1):
                x = MIDDLE + place + self.pose.lean + round(step * row / height)
                is_foot = row == height
                part.rect(x, FLOOR - height - 1 + row, width + is_foot, 1, COLORS[letters[is_foot]])
        self.add(part)

    def held(self, x: int, y: int, degrees: float, paint: Callable[[float, float], Color | None]) -> None:
        """Something in a hand. `paint` is given a pixel's distance along it and across it."""
        part, (hand_x, hand_y), turn = Canvas(*SIZE), self.at(x, y), math.radians(degrees)
        for px, py in part.points():
            dx, dy = px - hand_x, py - hand_y
            if color := paint(dx * math.cos(turn) + dy * math.sin(turn), dy * math.cos(turn) - dx * math.sin(turn)):
                part.dot(px, py, color)
        self.add(part)

    def swung(self, x: int, y: int, paint: Callable[[float, float], Color | None], arc: int = 90) -> None:
        swing = self.pose.swing
        turn = 0 if abs(swing) < 0.1 else swing * (arc if swing > 0 else arc / 2)
        self.held(x, y - (swing < 0) * 2, turn - 90, paint)


def sword(along: float, across: float) -> Color | None:
    if 2.5 < along < 13.5 - (across > 0.5) and -0.5 < across < 1.5:
        return WHITE if across < 0.5 else STEEL[1]
    if 1.5 < along <= 2.5 and -1.5 < across < 2.5:
        return GOLD[1]
    return STEEL[2] if -0.5 < along <= 1.5 and -0.5 < across < 1.5 else None


def axe(length: int) -> Callable[[float, float], Color | None]:
    def paint(along: float, across: float) -> Color | None:
        if abs(across) < 0.6 and -2.5 < along < length + 0.5:
            return BONE[2] if abs(along) < 1 else WOOD[2]
        if 0 < across < length * 0.38 and abs(along - length * 0.78) < 0.8 + across * 0.6:
            return STEEL[2] if across > length * 0.38 - 1.2 else STEEL[1]
        return None

    return paint


def staff(gem: Ramp) -> Callable[[float, float], Color | None]:
    def paint(along: float, across: float) -> Color | None:
        if (gap := math.hypot(along - 12, across)) < 2.4:
            return WHITE if gap < 0.8 else gem[1]
        if abs(across) < 0.6 and -7.5 < along < 11:
            return SKIN[1] if abs(along) < 1 else gem[0] if along > 8 else WOOD[2]
        return None

    return paint


def lance(along: float, across: float) -> Color | None:
    if abs(across) < 0.6 and -5.5 < along < 19.5:
        return WHITE if along > 15.5 else WOOD[3]
    return BLUE[2 - (along < 13)] if along < 15.5 and -(along - 10) < across < 0 else None


def bow(figure: Figure, wood: Color) -> None:
    drawn = max(0, -figure.pose.swing) * 4

    def paint(along: float, across: float) -> Color | None:
        if drawn and abs(across) < 0.5 and -drawn - 1 < along < 7:
            return WHITE
        return wood if abs(across) < 7.5 and abs(along - 3 + across**2 / 13) < 0.75 else None

    figure.held(5, -9, 0, paint)
    x, y = figure.at(4, -9)
    for end in (-6, 6):
        figure.canvas.line(x, y + end, x - drawn, y, BONE[2])


def knight(pose: Pose) -> Canvas:
    figure = Figure(pose, BLUE)
    figure.legs((-3, 1), 3, "21")
    figure.body(-7, -21, """
        ....ccB..... ..ccBBBB.... .cBBb.G..... .Bb.3ww32... .b.3ww3332.. ..23w333332. ..233kkkkkk. ..23333kk32.
        ..12333kk32. ...1222222.. ..33BBBBB33. .232BcBBB32. .221BcGBB1.. ..1.BBBBb... ....nnGnn... ...BBBbBBb..
        ...BBb.bBb..
    """)
    figure.swung(6, -8, sword)
    figure.body(-9, -11, "GGGGGGg GcBwBBg GcBwBBg Gwwwwwg GBBwBbg .GBwbg. .gBBbg. ..ggg..")
    return figure.canvas


def archer(pose: Pose) -> Canvas:
    figure = Figure(pose, BLUE)
    figure.legs((-3, 1), 3, "Nn")
    figure.body(-8, -15, "w.w. wwN. .mN. .mNN ..mN ..mN ..NN")
    figure.body(-7, -21, """
        .ww......... ..wwG.cB.... ...wGccBB... ...BccBBBB.. ..BBBBBBBBBb .bbbbbbbbbb. ...mmSSSSS.. ..mmNSkSSk..
        ..mNSSkSSk.. ..mN.sSSSs.. ...BcBBBBB.. ..BcBBBBBbSS ..BBmNBBb... ..SsBBmNb... ....nnGnn... ...BBBbBBb..
        ...BBb.bBb..
    """)
    bow(figure, WOOD[3])
    return figure.canvas


def rider(pose: Pose) -> Canvas:
    figure = Figure(pose, BLUE, 13)
    figure.held(2, -16, -62 + (abs(pose.swing) > 0.1) * pose.swing * (62 if pose.swing > 0 else 15), lance)
    figure.legs((-8, -5, 2, 5), 5, "Nn", 1)
    figure.body(-12, -19, """
        .................n.m.... ................nnmmm... ...............nnmmMMm.. ...............nmmmkMMm.
        ..............nnmmmmMMww ..............nmmmNGmmww .............nnmmmN.GNN. ..n.mMMBBBBBBnmmmmN.....
        .nnmMMmBcccBBmmmmmN..... nn.mmmmBcBBBBmmmmmN..... nn.mmmmBBBBBbmmmmN...... n..NmmNBBBBbbNmmNN......
        n..NNNNGGGGGgNNNN.......
    """)
    figure.body(-6, -26, """
        .ccB..... cBb3w32.. b.3w3332. .23333332 .22SSSSS. .22SkSSk. ..2SkSSk. ...sSSs.. ..3BBBB3. .32BcBB22 .2.BcBb..
        ...nGnn.. ...232... ....22... ....111..
    """)
    return figure.canvas


def healer(pose: Pose) -> Canvas:
    figure = Figure(pose, BLUE)
    figure.legs((-3, 1), 2, "Nn")
    figure.body(-7, -20, """
        ....wwww.... ...wwwwwe... ..wwwBBBBe.. ..wwBGyGGB.. .wwwBGSSSG.. .ewBGSkSSk.. .eeBGSkSSk.. ..OBGsSSSs..
        ...GgBccB... ..wwgwBBwe.. .wwwewGGweS. .SweewBBwO.. ..wwewBBwe.. ..wwewBBwe.. .wwwewBBweO. .weeOwBBweO.
        .BBBbBGGBbb.
    """)
    figure.swung(7, -9, staff([GOLD[1], GLOW[1]]), 40)
    return figure.canvas


def bonesman(pose: Pose) -> Canvas:
    figure = Figure(pose, RED)
    figure.legs((-3, 2), 4, "eO", 1)
    figure.body(-7, -21, """
        .e.........e .e..vvvD...e .Oe.vvDDDdeO ..OvvDDDDdO. ...ddddddd.. ...eeeeeee.. ...ekkeekk.. ...ekRekRk..
        ...Oeeekee.. ....eOeOe... ...RpRRRRr.. ..RRreeekOe. ..Rr.kOkk... ..r..eeeO... ....rRGRr... ....RRrRr...
        ....R.r.r...
    """)
    figure.swung(6, -8, axe(10))
    figure.body(-9, -11, "..vvv.. .vpRRD. vpRRRRd vRR3RRd vRRRRrd .DRRrd. ..ddd..")
    return figure.canvas


def bowman(pose: Pose) -> Canvas:
    figure = Figure(pose, RED)
    figure.legs((-3, 1), 4, "eO", 1)
    figure.body(-8, -20, """
        ..RRppp...... .RrRppRRR.... .r.pRRRRRR... ...RRrrrrrR.. ...RreeeeeR.. ...Rrkkekkr.. ...RrkRekRr.. ...rrOeekO...
        ....rreOer... ...RpRRRRr... ..RpRRreeOee. ..RRRrkOk.... .RRRrreeO.... .RRrrdDGd.... .Rr.rdDDd.... .r...d.d.....
    """)
    bow(figure, GLOOM[2])
    return figure.canvas


def hound(pose: Pose) -> Canvas:
    figure = Figure(pose, RED, 13)
    figure.legs((-8, -5, 2, 5), 4, "Dv", 1)
    jaw = "...DDDDDDDDDDRDDdkwkw.." if pose.swing > -0.5 else "...DDDDDDDDDDRDDkpppk.."
    figure.body(-11, -17, f"""
        ..............v..v..... ..............vD.vD.... .............vvvvvD.... v.......e..e.vvDDDDD...
        vv...e..O.eORvDDpRDvvv. Dvv..OvvvvvvpRDDDDDDDDk .DDvvvvDDDDDRRDDDDDDDD. {jaw} ...DDDODODODDRrddDDDD..
        ...DDDodododDrGd....... ...DDDddddddDDd........ ...dDd......dDd........
    """)
    return figure.canvas


def witch(pose: Pose) -> Canvas:
    figure = Figure(pose, RED)
    figure.legs((-3, 1), 2, "dd")
    figure.body(-8, -24, """
        ...RRp........ ..Rr.pR....... .....pRR...... ....ppRRr..... ....pRRRRr.... ....ddGGdd.... .ppppRRRRRRRr.
        RRRrrrrrrrrrrr ...3OeeeeeO... ..33Okkekk3... ..32OkxekxO... ..32.Oeeke.... ..2.DvOeOD.... ...DvvRRDD....
        ..DvvDRRDDDe.. ..eDvDRrDd.... ...DvDRrDd.... ...vDDRrDDd... ..DvDDRrDDd... ..vDDdRrdDdd.. ..D.Dd.rd.Dd..
    """)
    figure.swung(7, -9, staff([BONE[1], (214, 140, 245, 255)]), 40)
    return figure.canvas


def king(pose: Pose) -> Canvas:
    figure = Figure(pose, RED, 13)
    figure.body(-11, -18, """
        ...RRRRRRRRRRRRR.. ..RpRRrrrrrrrrrrr. ..RpRrrrrrrrrrrrr. ..pRRrrrrrrrrrrrr. .RpRRrrrrrrrrrrrr.
        .RpRrrrrrrrrrrrrr. .pRRrrrrrrrrrrrrr. .pRRrrrrrrrrrrrrr. RpRRrrrrrrrrrrrrr. RpRrrrrrrrrrrrrrr.
        RRRrrrrrrrrrrrrrr. RRRrrrrrrrrrrrrrr. RRrrrrrrrrrrrrrrrr RRrr.rrrrrrrrr.rrr R.r...rr..rr....r.
    """)
    figure.legs((-5, 2), 5, "Dv", 3)
    figure.body(-10, -31, """
        .....y...y...G...... .....GG.yGG.Gg...... .....GyGGRGGGg...... .....gGGGGGGgg...... .....eeeeeeeeO......
        ....eeeeeeeeeeO..... ....eekkkeekkkO..... ....eekxkeekxkO..... ....OekkkeekkkO..... .....Oeeekkeee......
        .e....eeeeeeO.....e. .Oe...ekekekO....eO. ..vvvD.OOOOO.vvvDD.. .vvvDDdGGGGGgvDDDDd. .vDDDddvvDDDDdDDDdd.
        .GGggdvvDDDDDDdGgg.. ..eO.dvDDGRGDDd.eO.. ..eO.dvDDDGDDdd.eeO. ..eO..DDDDDDDd...... .eeO..dDDDDDdd......
        .eO...nnnGGnnn...... .....vDDRpRrDDd..... .....vDdRRRrdDd..... .....Dd.RRrr.dd..... ........R.r.........
    """)
    figure.swung(9, -13, axe(15), 70)
    return figure.canvas


KINDS = (knight, archer, rider, healer, bonesman, bowman, hound, witch, king)
