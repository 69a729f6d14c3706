// A game's loose files from `gondwana-run serve`, and each save of one.

import { download, request } from "./download.js";
import { Files } from "./gondwana.js";
import { guarded, isOver, showNotice } from "./messages.js";

/** A browser refuses thousands of requests at once. */
const FILES_AT_ONCE = 50;
const RETRY_MILLISECONDS = 2000;

/**
 * The contents of each, or nothing for one that is gone.
 * @param {string[]} paths
 */
async function fetchFiles(paths) {
  const fetchFile = async (/** @type {string} */ path) => {
    const response = await request(`game/${encodeURIComponent(path)}`);
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
  };
  const contents = [];
  for (let start = 0; start < paths.length; start += FILES_AT_ONCE) {
    contents.push(...(await Promise.all(paths.slice(start, start + FILES_AT_ONCE).map(fetchFile))));
  }
  return contents;
}

export async function openServedGame() {
  /** @type {{ name: string, files: string[], password: string | null, saves: number }} */
  const listing = await (await request("game")).json();
  const files = Files.loose(listing.name, await download("overlay.ttf"), listing.password);
  (await fetchFiles(listing.files)).forEach((bytes, index) => files.put(listing.files[index], bytes));
  return { files, saves: listing.saves };
}

/**
 * @param {import("./gondwana.js").Game} game
 * @param {Files} files
 * @param {number} seen How many saves the files hold.
 */
export async function followSaves(game, files, seen) {
  const apply = guarded((/** @type {string} */ path, /** @type {Uint8Array | undefined} */ bytes) => {
    files.put(path, bytes);
    game.noteChange(path, !bytes);
  });
  while (!isOver()) {
    try {
      /** @type {{ saves: number, paths: string[] }} */
      const { saves, paths } = await (await request(`changes/${seen}`)).json();
      (await fetchFiles(paths)).forEach((bytes, index) => apply(paths[index], bytes));
      seen = saves;
    } catch {
      showNotice("gondwana-run serve is not answering, so saved files do not reload.");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }
}
