"""Every ramp runs from a cool shade to a warm light. Blue and red are kept for the two sides."""

from dataclasses import dataclass

from art.color import Ramp, ramp

INK, WHITE = ramp("221c35 fffaf0")
SEA = ramp("24578c 3272a6 4fc3c9 a6e6e0 e6fbf3")
EARTH = ramp("42304a 6b4344 96613f c08a55")
SAND = ramp("b8905e d6b377 e8cd91 f5e3b0")
ROCK = ramp("3f3f61 5d5f85 8587a6 b1b3c7 dcdde6")
WOOD = ramp("4f3234 7d4f39 ad7846 d6a868")
WHEAT = ramp("a8743a cf9c3e e8bf52 f7df82")
PLASTER = ramp("a8918f d9c5ac f7ead0")
STEEL = ramp("4a5580 8291b5 c3d0e3")
BLUE = ramp("27408f 3a6fd8 72b6f7")
RED = ramp("7d1f42 cf3748 f5806b")
GOLD = ramp("c2802c ffd35c fff2b0")
SKIN = ramp("d98a68 f9c9a0")
BONE = ramp("8f7f8c cfc0b0 f5edd8")
GLOOM = ramp("342a4d 54436f 7d6797")
GLOW = ramp("3fbf7f a8f7a0")
NAVY = ramp("1c1b36 2a2b52 3d4178 5a62a3")


@dataclass(frozen=True)
class Season:
    grass: Ramp
    upland: Ramp
    pine: Ramp
    leaves: tuple[Ramp, Ramp]
    flowers: Ramp


SUMMER = Season(
    grass=ramp("3a7049 569a4d 68ab50 79b956 9bd166"),
    upland=ramp("4d8049 7fae50 93bf58 a5cc62 c8e282"),
    pine=ramp("1b3d47 245a4e 327a52 55a35a"),
    leaves=(ramp("235046 347a48 58a544 94cf55"), ramp("2c5a44 4a8a42 7db843 bfe066")),
    flowers=ramp("fffaf0 ffe27a f7a8c0"),
)
AUTUMN = Season(
    grass=ramp("4f5744 75804a 87904d 979e53 b8b966"),
    upland=ramp("6e6244 a1914d b3a155 c2b05e e0cf80"),
    pine=ramp("222f47 2b4650 3a6156 5c8560"),
    leaves=(ramp("5e2f3f 9c4538 d4703a f2a84e"), ramp("6b4238 b3762f e0a838 f7d968")),
    flowers=ramp("d4703a f2a84e b98ad1"),
)
