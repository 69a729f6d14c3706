"""Every colour of the game. A ramp runs from shade to light. The three themes are one day, from morning to night."""

from dataclasses import dataclass

from art.color import Ramp, ramp

INK, WHITE = ramp("241a33 fffdf0")
FUR = ramp("5c2a3a b5452f ea7432 ffa24a")
CREAM = ramp("e0b49a fff1d6")
SCARF = ramp("1d6a7a 27a5a0 74e0c4")
FIRE = ramp("c9363c f4772e ffc23d fff3a8")
BERRY = ramp("6e2148 b52f52 ee5560 ff9c8c")
SHELL = ramp("2c2a66 4350b0 5f8ee8 a8dcff")
BURR = ramp("3a2347 66346b a04f8c e08bb0")
WOOD = ramp("3d2738 6b4040 9c6646 cc9758 f0c880")
STONE = ramp("33304f 54567a 7f86a3 aeb6c4 dfe3dc")


@dataclass(frozen=True)
class Theme:
    name: str
    sky: Ramp
    """From the top down."""
    cloud: Ramp
    peaks: Ramp
    hills: Ramp
    woods: Ramp
    grass: Ramp
    soil: Ramp
    leaves: Ramp
    bark: Ramp
    stone: Ramp
    water: Ramp
    petals: Ramp


MORNING = Theme(
    "morning",
    sky=ramp("4f9fdb 63b3e2 7fc8e6 a3dce6 c9ece2 eef7d9"),
    cloud=ramp("b4dbe8 d8eef0 fdfff6"),
    peaks=ramp("7fabd0 9cc6dc c3deea f2faf4 bfe4de"),
    hills=ramp("62aab2 79bfb4 a3d8c4"),
    woods=ramp("2f747c 3c8a84 54a48a"),
    grass=ramp("1e4f4c 2c7d4f 52ab4a 8fd14f d2ee78"),
    soil=ramp("2a1d35 3b263d 5e3844 8a5448 b57a52 d9a468"),
    leaves=ramp("1b4a50 246c54 38944f 68bd4c abdf62"),
    bark=ramp("33243c 57383f 82563f"),
    stone=ramp("3f4a66 62728a 8c9fa8 bccbc0"),
    water=ramp("1f5a94 2b80b8 46b0d4 9be6e8 f2fffa"),
    petals=ramp("fff6e0 ffd04a ff8fa8"),
)
SUNSET = Theme(
    "sunset",
    sky=ramp("45367d 71448f a9538f e06f86 fb9d7c ffd28f"),
    cloud=ramp("b85f92 f08c8c ffcf9e"),
    peaks=ramp("96558f b96791 c97f9f ffc6a6 f09a8c"),
    hills=ramp("7a4585 96518a c46f8c"),
    woods=ramp("44295f 56316d 784078"),
    grass=ramp("5c3042 96552f cc8b2e f0bf45 ffeb8f"),
    soil=ramp("211633 30203f 522c4b 80434f b0655a dd9468"),
    leaves=ramp("4f1f48 8a2a4a c9413f f0773a ffb651"),
    bark=ramp("2a1a38 47293f 744247"),
    stone=ramp("43305a 6b4c73 9c7288 d3a39c"),
    water=ramp("3c3585 5a52ab 8f7fcc e5b2d0 fff0dc"),
    petals=ramp("fff0dc b995f0 ff6f6a"),
)
NIGHT = Theme(
    "night",
    sky=ramp("0e1033 141a47 1c285c 263d75 33598c 4a80a3"),
    cloud=ramp("27396f 37548a 6188b0"),
    peaks=ramp("233567 2f4a80 45679c 8fb6d4 3a6592"),
    hills=ramp("1d3360 264573 325c85"),
    woods=ramp("121e45 182a53 23436a"),
    grass=ramp("143049 1a5a63 26907f 55c99a b0f5c4"),
    soil=ramp("100f28 1a1a3a 2b3057 444f7a 67799e 98aec4"),
    leaves=ramp("1d1c4f 35307d 5a4bad 8f76d6 cfb0f5"),
    bark=ramp("14142f 262649 434770"),
    stone=ramp("222850 3a4873 5e769c 94b0c6"),
    water=ramp("14255c 1c4485 2f78b0 6cc8dc dcfff8"),
    petals=ramp("c8fff0 6fe0ff f0a8ff"),
)
THEMES = (MORNING, SUNSET, NIGHT)
