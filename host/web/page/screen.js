// The canvases, where they lie in the page, and full screen.

import { element } from "./messages.js";

/**
 * What the game asks of the page. `rect` is where its frame goes, in device pixels.
 * @typedef {object} Wishes
 * @property {string} title
 * @property {boolean} isFullscreen
 * @property {boolean} hasCursor
 * @property {[number, number]} size
 * @property {[number, number, number, number]} rect
 * @property {boolean} isSmooth
 * @property {boolean} isOnGpu
 * @property {boolean} hasOverlay
 * @property {boolean} wantsText
 * @property {[number, number] | null} textCorner
 * @property {[number, number][]} motors
 * @property {string | null} error
 */

export const stage = element("stage", HTMLElement);
/** @type {HTMLCanvasElement | undefined} */
let gpuCanvas;
/** The frame's place in CSS pixels, and its logical size. */
let frame = { left: 0, top: 0, width: 1, height: 1, size: [1, 1] };
let wantsFullscreen = false;

/**
 * A canvas keeps the first kind of context that it is asked for, so each try needs a new one.
 * @param {number} id
 */
export function newGpuCanvas(id) {
  gpuCanvas?.remove();
  gpuCanvas = document.createElement("canvas");
  gpuCanvas.dataset.rawHandle = String(id);
  stage.prepend(gpuCanvas);
  return gpuCanvas;
}

/**
 * @param {string} id
 * @param {number} width
 * @param {number} height
 * @param {Int32Array} part
 * @param {Uint8Array<ArrayBuffer>} rgba
 */
export function paint(id, width, height, [x, y, w, h], rgba) {
  const canvas = element(id, HTMLCanvasElement);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pixels = new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), w, h);
  canvas.getContext("2d", { alpha: id === "overlay" })?.putImageData(pixels, x, y);
}

/** The page's width and height in device pixels, and how many of those a CSS pixel has. */
export function measure() {
  const { width, height } = stage.getBoundingClientRect();
  const scale = window.devicePixelRatio;
  return /** @type {const} */ ([Math.round(width * scale), Math.round(height * scale), scale]);
}

/**
 * A point in the margins comes out beyond the frame.
 * @param {MouseEvent} event
 */
export function toFrame({ clientX, clientY }) {
  const { left, top, width, height, size } = frame;
  return [((clientX - left) * size[0]) / width, ((clientY - top) * size[1]) / height];
}

/** @param {[number, number]} point */
export function toPage([x, y]) {
  const { left, top, width, height, size } = frame;
  const within = (/** @type {number} */ share) => Math.min(Math.max(share, 0), 0.95);
  return { left: `${left + within(x / size[0]) * width}px`, top: `${top + within(y / size[1]) * height}px` };
}

/** @param {Wishes} wishes */
export function arrange({ title, isFullscreen, hasCursor, size, rect, isSmooth, isOnGpu, hasOverlay }) {
  const [left, top, width, height] = rect.map((length) => length / window.devicePixelRatio);
  frame = { left, top, width, height, size };
  const software = element("software", HTMLCanvasElement);
  software.hidden = isOnGpu;
  if (!isOnGpu) {
    gpuCanvas?.remove();
    document.body.dataset.renderer = "software";
  }
  Object.assign((isOnGpu && gpuCanvas ? gpuCanvas : software).style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${width}px`,
    height: `${height}px`,
    imageRendering: isSmooth || rect[2] < size[0] ? "auto" : "pixelated",
  });
  element("overlay", HTMLCanvasElement).hidden = !hasOverlay;
  stage.style.cursor = hasCursor ? "" : "none";
  document.title = title;
  if (wantsFullscreen !== isFullscreen) {
    wantsFullscreen = isFullscreen;
    followFullscreen();
  }
}

/** A browser allows full screen only soon after a press, so this is tried again at each. */
export function followFullscreen() {
  if (!document.fullscreenEnabled || wantsFullscreen === Boolean(document.fullscreenElement)) return;
  (wantsFullscreen ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

/** @param {(isFullscreen: boolean) => void} tell */
export function onFullscreenChange(tell) {
  document.addEventListener("fullscreenchange", () => tell((wantsFullscreen = Boolean(document.fullscreenElement))));
}
