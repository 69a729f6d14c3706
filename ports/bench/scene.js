// @ts-check
// ?arg=swarm|scroll&renderer=canvas|webgl[&sorted]: mirrors tests/bench/game/workload.lua in Phaser.
// It is given every advantage: blitters, ground and decor baked into one texture, and no depth sort unless asked for.

import * as Phaser from "phaser";

const [WIDTH, HEIGHT, DISC, TILE, CHUNK, MAP] = [1280, 720, 32, 16, 128, 4096];
const asked = new URLSearchParams(location.search);
const [hasMap, isCanvas] = [asked.get("arg") === "scroll", asked.get("renderer") === "canvas"];

let state = 12345;
const random = (/** @type {number} */ n) => (state = (state * 16807) % 2147483647) % n;

/**
 * Not by Phaser's loader, which would spend frames on it.
 * @param {string} src
 * @param {number} side
 */
async function loadSheet(src, side) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  const pictures = [];
  for (let y = 0; y < image.height; y += side) {
    for (let x = 0; x < image.width; x += side) pictures.push(await createImageBitmap(image, x, y, side, side));
  }
  return { image, side, pictures };
}

const sheets = { discs: await loadSheet("discs.png", DISC), tiles: await loadSheet("tiles.png", TILE) };

class Workload extends Phaser.Scene {
  frame = 0;
  /** @type {{ bob: Phaser.GameObjects.Bob, vx: number, vy: number }[]} */
  discs = [];
  /** @type {{ blitter: Phaser.GameObjects.Blitter, x: number, y: number, side: number }[]} */
  chunks = [];

  create() {
    for (const [key, { image, side, pictures }] of Object.entries(sheets)) {
      // A canvas draws a whole bitmap faster than a part of one, while WebGL wants one texture for a batch.
      if (isCanvas) {
        const texture = this.textures.create(key, /** @type {never} */ (pictures));
        pictures.forEach((_, index) => texture?.add(index, index, 0, 0, side, side));
      } else this.textures.addSpriteSheet(key, image, { frameWidth: side });
    }
    const blitter = this.add.blitter(0, 0, "discs", 0);
    for (let index = 1; index <= (hasMap ? 200 : 10_000); index++) {
      const bob = blitter.create(random(WIDTH - DISC), random(HEIGHT - DISC), index % 4);
      this.discs.push({ bob, vx: random(7) - 3 || 1, vy: random(7) - 3 });
    }
    if (hasMap) this.buildMap();
  }

  buildMap() {
    const baked = Object.assign(document.createElement("canvas"), { width: MAP, height: MAP });
    const pen = /** @type {CanvasRenderingContext2D} */ (baked.getContext("2d", { alpha: false }));
    for (let y = 0; y < MAP; y += TILE) {
      for (let x = 0; x < MAP; x += TILE) {
        pen.drawImage(sheets.tiles.pictures[random(8)], x, y);
        if (random(10) < 3) pen.drawImage(sheets.tiles.pictures[8 + random(8)], x, y);
        const index = Math.floor(y / CHUNK) * (MAP / CHUNK) + Math.floor(x / CHUNK);
        this.chunks[index] ??= { blitter: this.add.blitter(0, 0, "tiles", 0), x, y, side: CHUNK };
        if (random(10) < 1) this.chunks[index].blitter.create(x, y, 16 + random(8));
      }
    }
    this.textures.addCanvas("floor", baked);
    const floor = this.add.blitter(0, 0, "floor").setDepth(-1);
    floor.create(0, 0);
    this.chunks.push({ blitter: floor, x: 0, y: 0, side: MAP });
  }

  update() {
    for (const disc of this.discs) {
      const { bob } = disc;
      const x = bob.x + disc.vx;
      const y = bob.y + disc.vy;
      if (x < 0 || x > WIDTH - DISC) disc.vx = -disc.vx;
      else bob.x = x;
      if (y < 0 || y > HEIGHT - DISC) disc.vy = -disc.vy;
      else bob.y = y;
    }
    if (asked.has("sorted")) {
      const blitter = this.discs[0].bob.parent;
      blitter.children.list = this.discs.map(({ bob }) => bob).sort((a, b) => a.y - b.y || a.x - b.x);
      blitter.dirty = true;
    }
    const step = Math.abs(((++this.frame + 900) % 1800) - 900);
    const [left, top] = [step * 3, step * 2];
    // The map moves instead of the camera, whose scrolling the Canvas renderer applies wrongly to a blitter.
    for (const { blitter, x, y, side } of this.chunks) {
      blitter.visible = x + side > left && x < left + WIDTH && y + side > top && y < top + HEIGHT;
      if (blitter.visible) blitter.setPosition(-left, -top);
    }
  }
}

new Phaser.Game({
  type: isCanvas ? Phaser.CANVAS : Phaser.WEBGL,
  width: WIDTH,
  height: HEIGHT,
  backgroundColor: "#202830",
  clearBeforeRender: !hasMap,
  pixelArt: true,
  banner: false,
  audio: { noAudio: true },
  scene: Workload,
});
