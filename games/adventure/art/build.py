"""Makes the game's pictures, maps and sounds. Run it with `./dev art adventure`."""

from pathlib import Path

import buildings
import cave
import cliffs
import creatures
import interface
import nature
import people
import sounds
import things
import village
from definitions import Record, Sheet, write_document
from palette import AMETHYST, BLOSSOM, CRYSTAL, JELLY, LEAF, MAPLE, RED, SLATE
from placing import Stage, script

GAME = Path(__file__).resolve().parent.parent


def actors() -> Sheet:
    regions = {
        **people.hero(),
        **{name: people.villager(name) for name in people.VILLAGERS},
        **creatures.hen(),
        **creatures.king(),
        "slash": people.slash(),
        "cat": creatures.cat(),
        "crab": creatures.crab(),
        "bat": creatures.bat(),
        "slime": creatures.slime(JELLY),
        "butterfly": creatures.butterfly(),
    }
    return Sheet("actors", holds_sprites=True, regions=regions)


def props() -> Sheet:
    plain = (
        *(nature.pine, nature.bush, nature.rock, nature.sea_rock, nature.lily, nature.reeds, nature.bramble),
        *(nature.cloud_shadow, cliffs.waterfall, cliffs.cave_mouth, buildings.boat, buildings.campfire),
        *(buildings.fence, buildings.sign, buildings.pumpkin, buildings.well, buildings.lamp_post, buildings.barrel),
        *(
            buildings.stall,
            buildings.sailing_boat,
            things.chest,
            things.pot,
            things.stalagmite,
            things.mushrooms,
            things.stone,
            things.plate,
        ),
        *(things.gate, things.bell, things.daylight),
    )
    regions = {
        **{draw.__name__: draw() for draw in plain},
        **things.items(),
        "oak": nature.broadleaf(LEAF, 1),
        "apple_tree": nature.broadleaf(LEAF, 2, fruit=True),
        "cherry_tree": nature.broadleaf(BLOSSOM, 3),
        "maple": nature.broadleaf(MAPLE, 5),
        "red_cottage": buildings.cottage(RED),
        "blue_cottage": buildings.cottage(SLATE),
        "lighthouse": buildings.lighthouse(lit=False),
        "lighthouse_lit": buildings.lighthouse(lit=True),
        "brazier": things.brazier(lit=False),
        "brazier_lit": things.brazier(lit=True),
        "blue_crystals": things.crystals(CRYSTAL),
        "violet_crystals": things.crystals(AMETHYST),
    }
    return Sheet("props", holds_sprites=True, regions=regions)


def ui() -> Sheet:
    plain = (interface.logo, interface.panel, interface.hearts, interface.prompt, interface.beam)
    regions = {
        **{draw.__name__: draw() for draw in plain},
        **interface.specks(),
        **{name: people.portrait(people.villager(name).frames[0]) for name in people.VILLAGERS},
        "hero": people.portrait(people.hero_frame("down")),
    }
    return Sheet("ui", regions=regions)


def prefabs(stage: Stage) -> list[Record]:
    """What scripts spawn by name."""
    minion = (script("Health", debris="jelly", heart_chance=0.5), script("Harmful"), script("Chaser"))
    return [
        stage.put("slime", (0.5, 1), *minion, name="minion"),
        stage.put("heart", (0.5, 1), script("Heart"), name="heart"),
    ]


def main() -> None:
    sprite_sheets = [actors(), props()]
    for sheet in (*sprite_sheets, ui()):
        sheet.write(GAME / "sheets")
    for area, tiles in ((village, Sheet("land")), (cave, Sheet("rock"))):
        scene = area.scene(tiles)
        groups = area.sprites(Stage(scene["ID"], sprite_sheets))
        tiles.write(GAME / "sheets")
        write_document(GAME / "maps" / f"{scene['ID']}.gscn", [scene])
        members = [{"Key": key, "Sprites": sprites} for key, sprites in groups.items()]
        write_document(GAME / "maps" / f"{scene['ID']}.gspr", members)
    spawned: Record = {"Key": "prefabs", "Sprites": prefabs(Stage("prefabs", sprite_sheets))}
    write_document(GAME / "maps" / "prefabs.gspr", [spawned])
    sounds.write_all(GAME / "sounds")


if __name__ == "__main__":
    main()
