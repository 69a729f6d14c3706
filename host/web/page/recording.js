// Keeps the recording that `?record` asks for, and offers it as a file.

import { element } from "./messages.js";

/** @type {string[]} */
let lines = [];
const decoder = new TextDecoder();

export function beginRecording() {
  lines = [];
  const button = element("keep-recording", HTMLButtonElement);
  button.hidden = false;
  button.onclick = () => {
    const href = URL.createObjectURL(new Blob(lines, { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: "run.rec" }).click();
    button.blur();
  };
}

/** @param {Uint8Array} line */
export function addToRecording(line) {
  lines.push(decoder.decode(line));
}
