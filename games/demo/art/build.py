"""Draws the demo's pictures and writes its definition files. Run it with `./dev art`."""

import itertools
from collections.abc import Callable
from pathlib import Path

import actors
import buildings
import layout
import nature
import terrain
from art.canvas import grain
from definitions import Art, Record, Sheet, sheet_sources, sparse, write_document
from layout import Ground, Point
from palette import BLOSSOM, DENIM, GOLD, LEAF, WHITE
from terrain import TILE

GAME = Path(__file__).resolve().parent.parent
SCENE = "island"
WAVELETS = 6
PLANTS = {
    "daisies": nature.flowers(WHITE, GOLD[2], 1),
    "buttercups": nature.flowers(GOLD[3], GOLD[1], 2),
    "pinks": nature.flowers(BLOSSOM[3], BLOSSOM[5], 3),
    "bluebells": nature.flowers(DENIM[2], WHITE, 4),
    "tall_grass": nature.tall_grass(),
}

ground = Sheet("ground", regions={"default": Art([])})
details = Sheet("details", regions={**PLANTS, "shell": nature.shell(), "sea": Art([terrain.calm_sea()])})
sprites = Sheet(
    "sprites",
    holds_sprites=True,
    regions={
        **actors.hero(),
        "star": actors.star(),
        "sparkle": actors.sparkle(),
        "icon": actors.icon(),
        "oak": nature.broadleaf(LEAF, 1),
        "apple_tree": nature.broadleaf(LEAF, 2, fruit=True),
        "cherry_tree": nature.broadleaf(BLOSSOM, 3),
        "pine": nature.pine(),
        "bush": nature.bush(),
        "rock": nature.rock(),
        "sea_rock": nature.sea_rock(),
        "lily": nature.lily(),
        "cloud": nature.cloud(as_shadow=False),
        "cloud_shadow": nature.cloud(as_shadow=True),
        "cottage": buildings.cottage(),
        "smoke": buildings.smoke(),
        "lighthouse": buildings.lighthouse(),
        "boat": buildings.boat(),
        "campfire": buildings.campfire(),
        "fence": buildings.fence(),
        "sign": buildings.sign(),
        "pumpkin": buildings.pumpkin(),
    },
)


def detail(name: str, draw: Callable[[], Art]) -> Record:
    """Shows a region of the details sheet, drawing it on first use."""
    if name not in details.regions:
        details.regions[name] = draw()
    return details.showing(name)


def sea_tile(column: int, row: int) -> Record:
    seed = int(grain(column, row, 5) * WAVELETS * 2)
    return detail(f"wavelet_{seed}", lambda: terrain.wavelet(seed)) if seed < WAVELETS else details.showing("sea")


def ground_tile(column: int, row: int) -> Record | None:
    corners = layout.corners(column, row)
    variants = 9 if len(set(corners)) == 1 else 3
    tile = terrain.ground_tile(corners, int(grain(column, row) * variants))
    if not tile.pixels:
        return None
    frames = ground.regions["default"].frames
    index = next((index for index, frame in enumerate(frames) if frame.pixels == tile.pixels), len(frames))
    frames[index : index + 1] = [tile]
    return {"Frame": ground.frame("default", index)}


def object_tile(column: int, row: int) -> Record | None:
    """Whatever blocks the hero must be on this layer, since colliders meet only within one."""
    east, end = column > layout.PIER_COLUMN, row == layout.PIER_ROWS[-1]
    side = "east" if east else "west"
    if column - layout.PIER_COLUMN in (0, 1) and row in layout.PIER_ROWS:
        return detail(f"pier_{side}{'_end' * end}", lambda: terrain.pier(east, end))
    if column - layout.PIER_COLUMN in (0, 1) and row == layout.STEPS_ROW:
        return detail(f"steps_{side}", lambda: terrain.steps(east))
    corners = layout.corners(column, row)
    land = [kind >= Ground.SAND for kind in corners]
    if any(land) and not all(land):
        dry_corners = "_".join(name for name, dry in zip(("nw", "ne", "sw", "se"), land) if dry)
        if max(corners) >= Ground.GRASS:
            return detail(f"bank_{dry_corners}", lambda: terrain.bank(land))
        return detail(f"surf_{dry_corners}", lambda: terrain.surf(land))
    chance = grain(column, row, 7)
    if all(kind == Ground.SAND for kind in corners) and chance < 0.12:
        return details.showing("shell")
    if all(kind in (Ground.GRASS, Ground.MEADOW) for kind in corners) and chance < 0.4:
        # Neighbours share a kind, so that flowers grow in drifts.
        kind = list(PLANTS)[int(grain(column // 3, row // 2, 8) * len(PLANTS))]
        return details.showing(kind if chance < 0.3 else "tall_grass")
    return None


def layer(
    name: str,
    z: int,
    tile_at: Callable[[int, int], Record | None] = lambda column, row: None,
    size: tuple[int, int] = (layout.COLUMNS, layout.ROWS),
    **settings: object,
) -> Record:
    cells = itertools.product(range(size[1]), range(size[0]))
    tiles = [{"X": column, "Y": row, **tile} for row, column in cells if (tile := tile_at(column, row))]
    return sparse(
        ID=name, Columns=size[0], Rows=size[1], TileWidth=TILE, TileHeight=TILE, ZOrder=z, **settings, Tiles=tiles
    )


def sprite(region: str, foot: Point, layer_name: str = "objects", **settings: object) -> Record:
    """A sprite whose body stands on `foot`, rounded to a pixel."""
    art = sprites.regions[region]
    x, y = round(foot[0] * TILE) - TILE // 2, round(foot[1] * TILE) - TILE + art.below_body
    return sparse(
        **settings,
        SceneId=SCENE,
        SceneLayerId=layer_name,
        Position={"X": x / TILE, "Y": y / TILE},
        RenderSize="{}, {}".format(*art.size),
        **sprites.showing(region),
        CollisionsEnabled=bool(art.body),
    )


def sprite_groups() -> dict[str, list[Record]]:
    scenery = [
        sprite(region, foot, CollisionProfileName=sprites.regions[region].body and "World")
        for region, feet in layout.SCENERY.items()
        for foot in feet
    ]
    return {
        "hero": [sprite("stand_down", layout.HERO, Nickname="hero")],
        "scenery": [*scenery, sprite("smoke", layout.SMOKE, ZOrder=2)],
        "stars": [sprite("star", foot, CollisionProfileName="Sensor") for foot in layout.STARS],
        "clouds": [
            *(sprite("cloud", foot, "sky") for foot in layout.CLOUDS),
            *(sprite("cloud_shadow", (x - 2, y - 2), "shade") for x, y in layout.CLOUDS),
        ],
    }


def main() -> None:
    layers = [
        layer("sea", 0, sea_tile, (11, 9), WrapHorizontally=True, WrapVertically=True),
        layer("ground", 1, ground_tile),
        layer("objects", 2, object_tile),
        layer("shade", 3, WrapHorizontally=True),
        layer("sky", 4, WrapHorizontally=True, WrapVertically=True, Parallax=1.3),
    ]
    for sheet in (ground, details, sprites):
        sheet.write(GAME)
    write_document(GAME / "animations.gani", details.animations() + sprites.animations())
    scene: Record = {"ID": SCENE, "TilesheetSources": sheet_sources("ground", "details"), "Layers": layers}
    write_document(GAME / f"{SCENE}.gscn", [scene])
    groups: list[Record] = [{"Key": key, "Sprites": members} for key, members in sprite_groups().items()]
    write_document(GAME / f"{SCENE}.gspr", groups)


if __name__ == "__main__":
    main()
