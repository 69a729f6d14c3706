// The shipped runtimes for Windows, under Wine, for Linux, and as much of macOS as can be seen without running it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import {
  ARITHMETIC,
  GAMES,
  checkedRecording,
  distance,
  game,
  pack,
  picture,
  releasedGames,
  root,
  run,
  runtimes,
  scratch,
  start,
  suites,
  tool,
  until,
} from "./tools.js";

const windows = path.join(runtimes, "windows.exe");
const env = {
  ...process.env,
  WINEPREFIX: scratch(),
  WINEDEBUG: "-all",
  WGPU_BACKEND: "vulkan",
  WINEDLLOVERRIDES: "mscoree,mshtml=",
};
const wine = (words, options) => run("wine", words, { env, ...options });
const icon = fs.readFileSync(path.join(root, "games/platformer/images/beacon.png"));
const dressed = (main) =>
  game(main, { title: "Tom & Jö", version: "v1.2.3-beta", icon: "icon.png" }, { "icon.png": icon });

// Wine 8 lacks the library from which Rust's programs take random bytes.
run("wineboot", [], { env, stdio: "ignore" });
const standIn = path.join(env.WINEPREFIX, "drive_c/windows/system32/bcryptprimitives.dll");
if (!fs.existsSync(standIn)) {
  run("x86_64-w64-mingw32-gcc", ["-shared", "-o", standIn, path.join(import.meta.dirname, "bcryptprimitives.c")]);
}
// Kept running, or its helpers would hold each program's output open for some seconds.
run("wineserver", ["-w"], { env });
run("wineserver", ["-p"], { env, stdio: "ignore" });
run("wineboot", [], { env, stdio: "ignore" });
after(() => run("wineserver", ["-k"], { env }));

async function display(context) {
  const server = start(context, "Xvfb", "-displayfd 1 -screen 0 800x600x24 -nolisten tcp".split(" "));
  return `:${await server.line(/^\d+$/)}`;
}

test("each runtime is at most 20 MB, and has no tool or template", (context) => {
  for (const name of ["windows.exe", "linux", "macos"]) {
    const bytes = fs.readFileSync(path.join(runtimes, name));
    context.diagnostic(`${name}: ${bytes.length} bytes`);
    assert.ok(bytes.length <= 20e6 && !bytes.includes("Foxfire") && !bytes.includes("Check a game, then write"), name);
  }
});

for (const folder of suites()) {
  test(`the suite ${path.basename(folder)} passes under Wine`, (context) => {
    context.diagnostic(wine([windows, "test", folder]).stdout.trimEnd().split("\n").at(-1));
  });
}

const released = releasedGames();
for (const name of GAMES) {
  test(`${name} replays under Wine with every hash equal, and the same picture`, () => {
    const [program, cwd] = [pack(path.join(released, name), "windows", "Game.exe"), scratch()];
    fs.writeFileSync(path.join(cwd, "run.rec"), checkedRecording(name));
    assert.equal(wine([program, "--headless", "--replay", "run.rec", "--screenshot", "shot.png"], { cwd }).stderr, "");
    run(tool, [program, "--headless", "--replay", "run.rec", "--screenshot", "linux.png"], { cwd });
    assert.ok(
      distance(...["shot.png", "linux.png"].map((file) => picture(fs.readFileSync(path.join(cwd, file))))) <= 1,
    );
  });
}

test("Lua gives Linux's results on Windows, and an endless loop is stopped there", () => {
  const sums = game(ARITHMETIC);
  assert.equal(wine([windows, sums, "--headless"]).stdout, run(tool, [sums, "--headless"]).stdout);
  const [saves, looping] = [scratch(), game("while true do coroutine.wrap(function() end)() end")];
  wine([pack(looping, "windows", "Game.exe"), "--headless", "--script-timeout", "0.5", "--save-dir", saves], {
    status: 1,
  });
  assert.match(fs.readFileSync(path.join(saves, "crash.log"), "utf8"), /main.lua:1: .* an endless loop[^]*on windows/);
});

test("a Windows program has its icon and version and no console, and runs its game once it is signed", () => {
  const [program, cwd] = [pack(dressed("print('mine') gw.quit(7)"), "windows", "Game.exe"), scratch()];
  const headers = run("llvm-readobj-22", ["--file-headers", "--coff-imports", program]).stdout;
  assert.ok(headers.includes("IMAGE_SUBSYSTEM_WINDOWS_GUI") && !/Name: lib.*dll/.test(headers));
  run("wrestool", ["--extract", "--type=group_icon", "--output=icon.ico", program], { cwd });
  assert.match(run("icotool", ["--list", "icon.ico"], { cwd }).stdout, /--width=256[^]*--width=16/);
  assert.ok(["Tom & Jö", "v1.2.3-beta"].every((text) => fs.readFileSync(program).includes(text, 0, "utf16le")));
  run("openssl", "req -x509 -newkey rsa:2048 -nodes -subj /CN=Test -keyout key.pem -out cert.pem".split(" "), { cwd });
  run("osslsigncode", ["sign", "-certs", "cert.pem", "-key", "key.pem", "-in", program, "-out", "Signed.exe"], { cwd });
  run("osslsigncode", ["verify", "-CAfile", "cert.pem", "-in", "Signed.exe"], { cwd });
  assert.equal(wine(["Signed.exe", "--headless"], { cwd, status: 7 }).stdout, "mine\n");
  assert.match(run(tool, ["list", "Signed.exe"], { cwd }).stdout, /main.lua/);
});

const KEYED = `function gw.update() if gw.tick == 5 then print("ready") end if gw.input.pressed("a") then gw.quit() end end
  gw.on("quit", function() print("quit") end)`;

for (const renderer of ["software", "gpu"]) {
  test(`a Windows program plays in a window, with the renderer ${renderer}`, async (context) => {
    const shown = { ...env, DISPLAY: await display(context) };
    const words = ["explorer", "/desktop=" + renderer + ",800x600", "cmd", "/c"];
    const cwd = path.dirname(pack(dressed(KEYED), "windows", "Game.exe"));
    start(context, "wine", [...words, `Game.exe --renderer ${renderer} >out.txt 2>&1`], { env: shown, cwd });
    const printed = () =>
      fs.existsSync(path.join(cwd, "out.txt")) ? fs.readFileSync(path.join(cwd, "out.txt"), "utf8") : "";
    await until(() => printed().includes("ready"));
    await until(
      () => run("xdotool", "mousemove 300 300 click 1 key a".split(" "), { env: shown }) && printed().includes("quit"),
    );
    assert.doesNotMatch(printed(), /software renderer/);
  });
}

test("a Linux program needs glibc 2.31 at most, and plays with no ALSA and no udev", async (context) => {
  const beep = fs.readFileSync(path.join(root, "games/platformer/sounds/jump.ogg"));
  const program = pack(game('gw.sound("beep.ogg"):play()', {}, { "beep.ogg": beep }), "linux", "game");
  const needs = run("readelf", ["--dynamic", "--version-info", "--wide", program]).stdout;
  assert.ok([...needs.matchAll(/GLIBC_2\.(\d+)/g)].every(([, minor]) => Number(minor) <= 31) && /GLIBC_2/.test(needs));
  // The loader stops at the first file of each name, and these cannot be loaded.
  const LD_LIBRARY_PATH = scratch({ "libasound.so.2": "", "libudev.so.1": "" });
  const words = ["--renderer", "software", "--frames", "30", "--save-dir", scratch()];
  const { stderr } = run(program, words, { env: { DISPLAY: await display(context), LD_LIBRARY_PATH } });
  assert.match(stderr, /libasound.so.2 is not installed; the game goes on in silence/);
  assert.match(stderr, /playing without gamepads: libudev.so.1 is not installed/);
});

test("on Wayland at scale 2 the window is named and fits, and the game goes on while it is covered", async (context) => {
  const wayland = { XDG_RUNTIME_DIR: scratch(), WAYLAND_DISPLAY: "test", PATH: process.env.PATH };
  // Weston 10's other renderer, Pixman, crashes when a Vulkan window is resized.
  const words = "--backend=headless-backend.so --use-gl --socket=test --width=800 --height=600 --scale=2".split(" ");
  start(context, "weston", words, { env: wayland });
  await until(() => fs.existsSync(path.join(wayland.XDG_RUNTIME_DIR, "test")));
  const program = pack(
    game('function gw.update() if gw.tick % 60 == 0 then print("tick " .. gw.tick) end end'),
    "linux",
    "game",
  );
  const first = start(context, program, ["--renderer", "gpu"], { env: { ...wayland, WAYLAND_DEBUG: "client" } });
  await first.line(/set_app_id\("case"\)/);
  await first.line(/^tick 60/);
  const geometry = first.lines.findLast((line) => line.includes("set_window_geometry"));
  const [width, height] = geometry
    .match(/-?\d+(?=[,)])/g)
    .slice(-2)
    .map(Number);
  assert.ok(width > 400 && width <= 800 && height <= 600, geometry);
  await start(context, program, ["--renderer", "software", "--fullscreen"], { env: wayland }).line(/^tick 60/);
  await first.line(/^tick 360/);
});

test("a macOS app is laid out for signing", () => {
  const [zip, cwd] = [pack(dressed(""), "macos", "Game.zip"), scratch()];
  run("unzip", ["-q", zip], { cwd });
  const contents = path.join(cwd, "Tom & Jö.app/Contents");
  const read = "import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))";
  const list = JSON.parse(run("python3", ["-c", read, path.join(contents, "Info.plist")]).stdout);
  assert.deepEqual([list.CFBundleName, list.CFBundleVersion], ["Tom & Jö", "1.2.3"]);
  const program = path.join(contents, "MacOS", list.CFBundleExecutable);
  assert.ok(
    fs.statSync(program).mode & 0o100 && fs.readFileSync(program).equals(fs.readFileSync(path.join(runtimes, "macos"))),
  );
  const headers = run("llvm-objdump-22", ["--macho", "--private-headers", program]).stdout;
  for (const part of [/ARM64/, /LC_CODE_SIGNATURE/, /AppKit/, /Metal/, /libobjc/]) assert.match(headers, part);
  // The way in which a program finds its game is the same on every system.
  fs.copyFileSync(path.join(runtimes, "linux"), program);
  run(program, ["--headless", "--frames", "1"]);
});
