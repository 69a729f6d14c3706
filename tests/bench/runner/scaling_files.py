"""Games whose files hold n of something. Each function gives the files by path."""

import json
import struct
import zlib
from collections.abc import Callable

Files = dict[str, str | bytes]


def png(width: int, height: int) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + b"\x80" * width) * height))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def each(n: int, statement: str) -> str:
    return f"for i = 0, {n - 1} do {statement} end"


def members(definitions: list[dict[str, object]]) -> str:
    return json.dumps({"Definitions": definitions}, indent=1)


def sheet(name: str, side: int = 1, image: str = "a.png") -> dict[str, object]:
    region = {"Area": [0, 0, side, side], "TileSize": [1, 1]}
    return {"Name": name, "Image": {"FilePath": image}, "Regions": [region]}


def with_sheet(files: Files) -> Files:
    return {"a.png": png(1, 1), "a.gts": json.dumps(sheet("a")), **files}


FRAME = {"Tilesheet": "a"}


def sheets(n: int) -> Files:
    definitions = members([sheet(f"n{i}") for i in range(n)])
    return {"a.png": png(1, 1), "a.gts": definitions, "main.lua": each(n, "gw.sheet('n' .. i):frame(0, 0)")}


def regions(n: int) -> Files:
    listed = [{"Name": f"n{i}", "Area": [0, 0, 1, 1], "TileSize": [1, 1]} for i in range(n)]
    definition = json.dumps({**sheet("a"), "Regions": listed})
    return with_sheet({"a.gts": definition, "main.lua": each(n, "gw.sheet('a'):frame(0, 0, 'n' .. i)")})


def frames(n: int) -> Files:
    listed = [{"XTile": i % 512, "YTile": i // 512, "CollisionType": "Blocking"} for i in range(n)]
    region = {"Area": [0, 0, 512, 512], "TileSize": [1, 1], "Frames": listed}
    main = each(n, "gw.sheet('a'):frame(i % 512, i // 512)")
    return {"a.png": png(512, 512), "a.gts": json.dumps({**sheet("a"), "Regions": [region]}), "main.lua": main}


def animations(n: int) -> Files:
    def chained(i: int) -> dict[str, object]:
        return {"Key": f"n{i}", "Frames": [FRAME], "ThrottleTime": 1, "NextCycleKey": f"n{(i + 1) % n}"}

    definitions = members([chained(i) for i in range(n)])
    return with_sheet({"a.gani": definitions, "main.lua": each(n, "gw.animation('n' .. i)")})


def definition_files(n: int) -> Files:
    files: Files = {"main.lua": each(n, "gw.sheet('n' .. i) gw.animation('n' .. i)")}
    for i in range(n):
        files[f"n{i}.png"] = png(1, 1)
        files[f"n{i}.gts"] = json.dumps(sheet(f"n{i}", image=f"n{i}.png"))
        files[f"n{i}.gani"] = json.dumps({"Key": f"n{i}", "Frames": [{"Tilesheet": f"n{i}"}], "ThrottleTime": 1})
    return files


def scene_files(n: int) -> Files:
    files: Files = {"main.lua": each(n, "gw.open_scene('n' .. i)")}
    for i in range(n):
        files[f"scenes/n{i}.gscn"] = json.dumps({"ID": f"n{i}", "Layers": [{"ID": "a", "Columns": 1, "Rows": 1}]})
        files[f"n{i}.gspr"] = json.dumps({"Key": f"n{i}", "Sprites": [{"SceneId": f"n{i}", "SceneLayerId": "a"}]})
    return files


def placed(n: int) -> Files:
    tiles = [{"X": i % 512, "Y": i // 512, "Frame": FRAME, "Nickname": f"t{i}"} for i in range(n)]
    scene = {"ID": "a", "Layers": [{"ID": "a", "Columns": 512, "Rows": 512, "Tiles": tiles}]}
    sprites = [{"SceneId": "a", "SceneLayerId": "a", "Nickname": f"n{i}", "Position": [i, 0]} for i in range(n)]
    group = json.dumps({"Key": "a", "Sprites": sprites}, indent=1)
    return with_sheet({"a.gscn": json.dumps(scene, indent=1), "a.gspr": group, "main.lua": "gw.open_scene('a')"})


def linked_behaviours(n: int) -> Files:
    def sprite(i: int) -> dict[str, object]:
        behaviour = {"Script": "behaviours/Link", "Fields": {"other": f"n{(i + 1) % n}"}}
        return {"SceneId": "a", "SceneLayerId": "a", "Nickname": f"n{i}", "Behaviours": [behaviour]}

    finds = "Game.FindEntity(other.name) Game.GetEntity(other.id)"
    return {
        "behaviours/Link.lua": f"public Entity other\nfunction Start() {finds} end",
        "a.gscn": json.dumps({"ID": "a", "Layers": [{"ID": "a", "Columns": 1, "Rows": 1}]}),
        "a.gspr": json.dumps({"Key": "a", "Sprites": [sprite(i) for i in range(n)]}),
        "main.lua": "gw.load_scene('a') gw.open_scene('a')",
    }


def sounds(n: int) -> Files:
    form = struct.pack("<4sI2H2I2H", b"fmt ", 16, 1, 1, 8000, 8000, 1, 8)
    wave = b"RIFF" + struct.pack("<I", 40) + b"WAVE" + form + b"data" + struct.pack("<I", 4) + bytes(4)
    listed = [{"Key": f"n{i}", "SourceKind": "LooseFile", "FilePath": f"n{i}.wav"} for i in range(n)]
    group = json.dumps({"Key": "a", "Resources": listed})
    return {"a.gsnd": group, "main.lua": each(n, "gw.sound('n' .. i)"), **{f"n{i}.wav": wave for i in range(n)}}


def modules(n: int) -> Files:
    main = each(n, "require('n' .. i) gw.exists('absent' .. i)")
    return {"main.lua": main, **{f"n{i}.lua": "return {}" for i in range(n)}}


def tiled(body: str, tiles: str = "") -> Files:
    tileset = "<tileset firstgid='1' name='a' tilewidth='1' tileheight='1' tilecount='65536' columns='256'>"
    head = "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
    text = f"{head}{tileset}<image source='a.png' width='256' height='256'/>{tiles}</tileset>\n{body}</map>"
    return {"a.png": png(256, 256), "a.tmx": text, "main.lua": "gw.open_scene('a.tmx'):layers()[1]:objects()"}


def tiled_objects(n: int) -> Files:
    link = "<properties><property name='to' type='object' value='1'/></properties>"
    kinds = ["gid='1' width='8' height='8'", ""]
    objects = (f"<object id='{i + 1}' name='same' x='{i}' {kinds[i % 2]}>{link}</object>\n" for i in range(n))
    return tiled(f"<objectgroup name='a'>{''.join(objects)}</objectgroup>")


def tiled_properties(n: int) -> Files:
    listed = "<properties>" + "".join(f"<property name='n{i}' value='v'/>" for i in range(n)) + "</properties>"
    return tiled(f"<group>{listed}<objectgroup name='a'>{listed}<object id='1'>{listed}</object></objectgroup></group>")


def tiled_tiles(n: int) -> Files:
    played = "<animation><frame tileid='0' duration='100'/></animation>"
    tiles = "".join(f"<tile id='{i}' type='n{i}'>{played}</tile>\n" for i in range(n))
    objects = "".join(f"<object id='{i + 1}' gid='{i + 1}' x='{i * 8}'/>\n" for i in range(n))
    return tiled(f"<objectgroup name='a'>{objects}</objectgroup>", tiles)


def tiled_layers(n: int) -> Files:
    return tiled("<layer name='same'><data encoding='csv'>1</data></layer>\n" * n)


GAMES: dict[str, tuple[Callable[[int], Files], int]] = {
    "sheets": (sheets, 1000),
    "regions": (regions, 2000),
    "frames": (frames, 4000),
    "animations": (animations, 2000),
    "definition_files": (definition_files, 300),
    "scene_files": (scene_files, 300),
    "placed": (placed, 3000),
    "linked_behaviours": (linked_behaviours, 1000),
    "sounds": (sounds, 500),
    "modules": (modules, 500),
    "tiled_objects": (tiled_objects, 3000),
    "tiled_properties": (tiled_properties, 3000),
    "tiled_tiles": (tiled_tiles, 1000),
    "tiled_layers": (tiled_layers, 400),
}
"""Each with its n."""
