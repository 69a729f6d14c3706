// @ts-check
// play.js GAME_DIR swarm|scroll gondwana|canvas|webgl [OUT.png]: prints milliseconds per frame, or saves one picture.
// The last two programs are Phaser's renderers.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import puppeteer from "puppeteer-core";
import { host, visit } from "../tests/browser.js";
import { pack, root, run, scratch, until } from "../tests/tools.js";

const PICTURE_FRAME = 20;
const FLAGS = [
  // The browser then composites in software, and has WebGL only by SwiftShader.
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  // Each frame is still presented, and the next waits only for the browser to take it.
  "--disable-frame-rate-limit",
  "--disable-gpu-vsync",
  "--disable-component-update",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/**
 * Runs in the page. Its clock gains a tick in each frame, or our game would keep to 60 ticks a second.
 * With `lastFrame`, the page stops there. Without, it is timed once its code has been optimised.
 * @param {number} [lastFrame]
 */
function drive(lastFrame) {
  const [WARM_UP_MILLISECONDS, TIMED_MILLISECONDS] = [1500, 1500];
  const [now, request] = [performance.now.bind(performance), requestAnimationFrame];
  /** @type {number[]} */
  const starts = [];
  performance.now = () => (starts.length * 1000) / 60;
  let first = 0;
  window.requestAnimationFrame = (callback) =>
    request(() => {
      const [time, frames] = [now(), starts.length];
      if (frames === lastFrame) return console.log("done");
      // The first frame builds the scene.
      if (frames < 2 || time - starts[1] < WARM_UP_MILLISECONDS) first = frames;
      const elapsed = time - starts[first];
      if (!lastFrame && elapsed > TIMED_MILLISECONDS) return console.log(`done ${elapsed / (frames - first)}`);
      starts.push(time);
      callback(performance.now());
    });
}

/** @param {string} game */
function phaserSite(game) {
  const files = [
    ...["index.html", "scene.js"].map((name) => path.join(import.meta.dirname, name)),
    ...["discs.png", "tiles.png"].map((name) => path.join(game, name)),
  ];
  return scratch({
    ...Object.fromEntries(files.map((file) => [path.basename(file), fs.readFileSync(file)])),
    "phaser.js": fs.readFileSync(path.join(root, "ports/node_modules/phaser/dist/phaser.esm.min.js")),
  });
}

const [game, workload, program, out] = process.argv.slice(2);
const isOurs = program === "gondwana";
/** @type {(() => unknown)[]} */
const cleanups = [];
const context = { after: (/** @type {() => unknown} */ cleanup) => cleanups.unshift(cleanup) };
const executablePath = run("sh", ["-c", "command -v chromium"]).stdout.trim();
const browser = await puppeteer.launch({ executablePath, args: FLAGS });
context.after(() => browser.close());
try {
  const site = await host(context, isOurs ? pack(game, "web", "site") : phaserSite(game));
  const query = `?arg=${workload}${isOurs ? "" : `&renderer=${program}${out ? "&sorted" : ""}`}`;
  const options = { width: 1280, height: 720, prepare: `(${drive})(${out ? PICTURE_FRAME : ""})` };
  const page = await visit(context, browser, site + query, options);
  const line = await until(() => page.lines.find((/** @type {string} */ line) => line.startsWith("done")), page.lines);
  if (isOurs) assert.deepEqual(await page.data(), { state: "playing", renderer: "software" });
  if (out) fs.writeFileSync(out, await page.screenshot());
  else console.log(line.split(" ")[1]);
} finally {
  for (const cleanup of cleanups) await cleanup();
}
