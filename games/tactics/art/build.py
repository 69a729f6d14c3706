"""Makes the game's images and sounds. Run it with `./dev art tactics`."""

from pathlib import Path

import interface
import land
import scenery
import sounds
import units
from art.canvas import Canvas
from palette import AUTUMN, BLUE, RED, SUMMER

GAME = Path(__file__).resolve().parent.parent


def write(name: str, rows: list[list[Canvas]]) -> None:
    width, height = rows[0][0].width, rows[0][0].height
    sheet = Canvas(width * len(rows[0]), height * len(rows))
    for y, row in enumerate(rows):
        for x, frame in enumerate(row):
            sheet.paste(frame, x * width, y * height)
    (GAME / "images").mkdir(exist_ok=True)
    sheet.image().save(GAME / "images" / f"{name}.png", optimize=True)


def main() -> None:
    variants = [(season, variant) for season in (SUMMER, AUTUMN) for variant in range(4)]
    still = [[draw(*variant) for variant in variants] for draw in (scenery.forest, scenery.mountain, scenery.village)]
    moving = [[draw(step) for step in range(8)] for draw in (scenery.windmill, scenery.castle, scenery.barrow)]
    write("ground", [[draw(*variant) for variant in variants] for draw in land.GROUNDS])
    write("scenery", still + moving)
    write("roads", [[land.road(links) for links in range(64)]])
    write("shallows", [[land.shallows()]])
    write("surf", [[land.surf(step) for step in range(land.WAVES)]])
    write("waves", [[land.waves(step) for step in range(land.WAVES)]])
    write("clouds", [[land.cloud_shadows()]])
    write("units", [[draw(pose) for pose in units.POSES] for draw in units.KINDS])
    write("portraits", [[interface.portrait(draw(units.POSES[0])) for draw in units.KINDS]])
    write("banners", [[interface.banner(BLUE)], [interface.banner(RED)]])
    write("marks", [interface.marks()])
    write("skins", [interface.skins()])
    write("logo", [[interface.logo()]])
    sounds.write_all(GAME / "sounds")


if __name__ == "__main__":
    main()
