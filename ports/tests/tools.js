// The tool, its runtimes and scratch games. ./dev says where the first two are.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import zlib from "node:zlib";
import { PNG } from "pngjs";

export const root = path.resolve(import.meta.dirname, "../..");
export const { GONDWANA_RUN: tool, GONDWANA_RUNTIMES: runtimes } = process.env;
export const GAMES = ["platformer", "adventure", "tactics", "gallery"];

const scratchRoot = fs.mkdtempSync(path.join(os.tmpdir(), "gondwana-ports-"));
const children = new Set();
process.on("exit", () => {
  children.forEach((child) => child.kill("SIGKILL"));
  fs.rmSync(scratchRoot, { recursive: true, force: true });
});

/** A new folder with these files. */
export function scratch(files = {}) {
  const folder = fs.mkdtempSync(path.join(scratchRoot, "case-"));
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}

/** A 64 x 48 game. */
export function game(main, settings = {}, files = {}) {
  const json = JSON.stringify({ size: [64, 48], identity: "case", background: "#102030", ...settings });
  return scratch({ "main.lua": main, "game.json": json, ...files });
}

/** Runs a program, which must exit with `status`. */
export function run(program, words, { status = 0, ...options } = {}) {
  const result = spawnSync(program, words, { encoding: "utf8", timeout: 900_000, maxBuffer: 1 << 26, ...options });
  assert.equal(result.status, status, `${program} ${words.join(" ")}\n${result.stdout}${result.stderr}`);
  return result;
}

export function pack(folder, target, name) {
  const output = path.join(scratch(), name);
  run(tool, ["pack", folder, "--target", target, "-o", output]);
  return output;
}

/** A program that goes on until the test ends, with its lines of output. */
export function start(context, program, words, options = {}) {
  const child = spawn(program, words, options);
  children.add(child);
  context.after(() => child.kill("SIGKILL"));
  const lines = [];
  for (const input of [child.stdout, child.stderr]) {
    readline.createInterface({ input }).on("line", (line) => lines.push(line));
  }
  return Object.assign(child, {
    lines,
    line: (pattern) => until(() => lines.find((line) => pattern.test(line)), lines),
  });
}

/** Waits for a value. Only a failing test waits long. */
export async function until(look, detail = "", seconds = 120) {
  for (const deadline = Date.now() + 1000 * seconds; Date.now() < deadline;) {
    const found = await look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  assert.fail(`waited in vain for ${look}\n${Array.isArray(detail) ? detail.join("\n") : detail}`);
}

/** Every folder that has Lua tests. */
export function suites() {
  const within = (parent) => fs.readdirSync(path.join(root, parent)).map((name) => path.join(root, parent, name));
  return ["tests/lua", "games"].flatMap(within).filter((folder) => fs.existsSync(path.join(folder, "tests")));
}

/** The example games as they were released, which is what the recordings are of. */
export function releasedGames() {
  const [folder, commit] = [scratch(), fs.readFileSync(path.join(root, "tests/released/commit"), "utf8").trim()];
  const archive = execFileSync("git", ["archive", commit, "games"], { cwd: root, maxBuffer: 1 << 28 });
  execFileSync("tar", ["x", "-C", folder], { input: archive });
  return path.join(folder, "games");
}

/** A game's recording from Linux, marked as this version's, so that a replay checks every hash in it. */
export function checkedRecording(name) {
  const version = run(tool, ["--version"]).stdout.trim().split(" ")[1];
  // The released gallery's hashes hold the last bits of glibc's sines, so it has been recorded again.
  const folder = name === "gallery" ? "ports/tests" : "tests/fixtures/released";
  const text = fs.readFileSync(path.join(root, folder, `${name}.rec`), "utf8");
  const [heading, ...lines] = text.trimEnd().split("\n");
  let checksum = 0;
  const records = lines.map((line) => {
    const json = line.slice(9).replace(/"engine":"[^"]*"/, `"engine":"${version}"`);
    checksum = zlib.crc32(json, checksum);
    return `${checksum.toString(16).padStart(8, "0")} ${json}`;
  });
  return [heading, ...records, ""].join("\n");
}

export const picture = (bytes) => PNG.sync.read(Buffer.from(bytes));

/** The largest difference in a channel. */
export function distance(one, other) {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  return one.data.reduce((most, level, index) => Math.max(most, Math.abs(level - other.data[index])), 0);
}

export const colorAt = ({ data, width }, x, y) => data.readUInt32BE(4 * (y * width + x)) >>> 8;

/** Prints what C libraries differ in. */
export const ARITHMETIC = `
  local sum = 0
  for n = 1, 20000 do
    local x = n * 0.37
    for _, value in ipairs {
      math.sin(x), math.cos(x), math.tan(x), math.asin(1 / n), math.acos(1 / n), math.atan(x, 3), math.exp(x % 30),
      math.log(x), math.log(x, 2), math.log(x, 10), x ^ 1.7, x % 1.3, tonumber(tostring(x / 7)),
    } do sum = sum * 31 + string.unpack("i8", string.pack("d", value)) end
  end
  print(sum, 0 / 0, -(0 / 0), 1 / 0, 1e100, 2 ^ 63, -0.0, 5e-324, tonumber("0x1.8p3"))
  print(("%g %5.1f %e %a %q %.3a %i"):format(1e-5, 0 / 0, 1e100, 0.1, 1.5, 1 / 3, math.mininteger))
  print(string.packsize("!blT"), #string.pack("s", "ab"), os.date("%c %F %e %V", -86400 * 400), os.time())
  local keys = {}
  for key in next, { one = 1, two = 2, three = 3, four = 4, five = 5 } do keys[#keys + 1] = key end
  print(table.concat(keys, " "))
  gw.quit()`;
