"""Makes the game's pictures, maps and sounds. Run it with `./dev art platformer`."""

from pathlib import Path

import animations
import backdrop
import sounds
import things
import tilesets
from levels import LEVELS
from logo import logo
from maps import write_level
from palette import MORNING, THEMES
from tiled import atlas, save_picture

GAME = Path(__file__).resolve().parent.parent


def main() -> None:
    sounds.write_all(GAME / "sounds")
    actors = tilesets.actor_tiles()
    for tileset in actors:
        tileset.write(GAME)
    animations.write(GAME, actors)
    save_picture(atlas(things.icons(), 3), GAME / "images" / "icons.png")
    save_picture(things.panel(), GAME / "images" / "panel.png")
    save_picture(logo(), GAME / "images" / "logo.png")
    for theme in THEMES:
        own = [tilesets.ground_tiles(theme), *tilesets.scenery_tiles(theme)]
        for tileset in own:
            tileset.write(GAME)
        layers = (backdrop.sky, backdrop.clouds, backdrop.peaks, backdrop.hills, backdrop.woods)
        backdrops = {draw.__name__: draw(theme) for draw in layers}
        if theme is MORNING:
            backdrops["sunbeams"] = backdrop.sunbeams()
        for name, picture in backdrops.items():
            save_picture(picture, GAME / "images" / f"{theme.name}_{name}.png")
        for level in LEVELS:
            if level.theme is theme:
                write_level(GAME, level, own + actors, backdrops)


if __name__ == "__main__":
    main()
