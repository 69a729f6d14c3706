// Fetches files, with progress, and tells a damaged one from a whole one.

import { describe, showProgress } from "./messages.js";

/** @typedef {{ path: string, size: number, crc: number }} Download */

/**
 * @param {string} url
 * @returns {Promise<Response>} A 404 is given back, and any other failure thrown.
 */
export async function request(url) {
  const response = await fetch(url);
  if (!response.ok && response.status !== 404) throw new Error(`the server answered ${response.status}`);
  return response;
}

/**
 * @param {string} url
 * @param {(count: number) => void} [onBytes]
 * @param {RequestCache} [cache]
 */
export async function download(url, onBytes = () => {}, cache = "default") {
  try {
    const response = await fetch(url, { cache });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const pieces = [];
    for (const reader = response.body.getReader(); ;) {
      const { value } = await reader.read();
      if (!value) return new Uint8Array(await new Blob(pieces).arrayBuffer());
      pieces.push(value);
      onBytes(value.length);
    }
  } catch (error) {
    throw new Error(`${url.split("?")[0]} could not be downloaded: ${describe(error)}`, { cause: error });
  }
}

/** @param {Download[]} files */
export function downloadAll(files) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  const count = (/** @type {number} */ bytes) => showProgress((done += bytes) / total);
  return Promise.all(
    files.map(async ({ path, size, crc }) => {
      // The checksum in the address keeps a cache from serving the file of an older upload.
      const url = `${path}?${crc}`;
      const isWhole = (/** @type {Uint8Array} */ bytes) => bytes.length === size && crc32(bytes) === crc;
      const first = await download(url, count);
      const bytes = isWhole(first) ? first : await download(url, undefined, "reload");
      if (bytes !== first && !isWhole(bytes)) throw new Error(`${path} is damaged: it is not the file that was packed`);
      return bytes;
    }),
  );
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
  return byte;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[index]) & 255];
  return ~crc >>> 0;
}
