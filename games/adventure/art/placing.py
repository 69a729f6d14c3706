"""Turns "this thing stands there" into GSPR entries."""

import math
from dataclasses import dataclass

from definitions import TILE, Record, Sheet, sparse

Point = tuple[float, float]
Oval = tuple[float, float, float, float]


def inside(x: float, y: float, *shapes: Oval) -> bool:
    return any(math.hypot((x - cx) / rx, (y - cy) / ry) <= 1 for cx, cy, rx, ry in shapes)


def script(name: str, **fields: object) -> Record | str:
    return {"Script": f"behaviours/{name}", "Fields": fields} if fields else f"behaviours/{name}"


@dataclass
class Stage:
    scene: str
    sheets: list[Sheet]

    def put(
        self, region: str, foot: Point, *scripts: Record | str, name: str = "", on: str = "objects", **more: object
    ) -> Record:
        """A sprite whose body stands on `foot`, rounded to a pixel."""
        sheet = next(sheet for sheet in self.sheets if region in sheet.regions)
        art = sheet.regions[region]
        x, y = round(foot[0] * TILE) - TILE // 2, round(foot[1] * TILE) - TILE + art.below_body
        profile = "Sensor" if art.collision == "Trigger" else sheet.name != "actors" and art.body and "World"
        return sparse(
            Nickname=name,
            SceneId=self.scene,
            SceneLayerId=on,
            Position=[x / TILE, y / TILE],
            RenderSize=art.size != (TILE, TILE) and "{}, {}".format(*art.size),
            **sheet.showing(region),
            CollisionProfileName=profile,
            **more,
            Behaviours=list(scripts),
        )

    def each(self, region: str, feet: list[Point], *scripts: Record | str, **more: object) -> list[Record]:
        return [self.put(region, foot, *scripts, **more) for foot in feet]

    def marker(self, name: str, foot: Point) -> Record:
        """An unseen sprite, for a script to find a place by."""
        position = [foot[0] - 0.5, foot[1] - 1]
        return {
            "Nickname": name,
            "SceneId": self.scene,
            "SceneLayerId": "objects",
            "Position": position,
            "Visible": False,
        }
