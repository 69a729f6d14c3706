// What the page says in place of the game, or beside it. The body's `data-state` tells which it is doing.

const NOTICE_MILLISECONDS = 10_000;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`index.html has lost its element '${id}'`);
  return found;
}

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  element("progress", HTMLProgressElement).value = share;
}

/** Whether the game has failed or ended, after which nothing may call it. */
export function isOver() {
  return ["failed", "ended"].includes(document.body.dataset.state ?? "");
}

/** @param {"playing" | "halted"} state */
export function showGame(state) {
  document.body.dataset.state = state;
  element("panel", HTMLElement).hidden = true;
}

/**
 * Only the first such message shows, since the later ones follow from it.
 * @param {"failed" | "ended"} state
 * @param {string} heading
 * @param {string} [details]
 */
export function showEnd(state, heading, details = "") {
  if (isOver()) return;
  document.body.dataset.state = state;
  element("heading", HTMLElement).textContent = heading;
  element("details", HTMLElement).textContent = details;
  element("progress", HTMLElement).hidden = true;
  element("again", HTMLElement).hidden = false;
  element("panel", HTMLElement).hidden = false;
}

/** @param {unknown} error */
export function describe(error) {
  if (error instanceof WebAssembly.RuntimeError) return `The engine has run out of memory, or met a fault: ${error}`;
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function showFailure(error) {
  const heading = document.body.dataset.state === "loading" ? "The game could not be loaded" : "The game has stopped";
  showEnd("failed", heading, describe(error));
}

/**
 * For the engine, when it cannot go on.
 * @param {string} message
 */
export function abort(message) {
  showFailure(message);
  throw new Error(message);
}

/** @param {string} text */
export function showNotice(text) {
  const notice = element("notice", HTMLElement);
  notice.textContent = text;
  notice.hidden = false;
  setTimeout(() => (notice.hidden ||= notice.textContent === text), NOTICE_MILLISECONDS);
}

/**
 * Wraps what calls the engine, so that an error is shown and nothing runs after it.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => void} work
 * @returns {(...given: Arguments) => void}
 */
export function guarded(work) {
  return (...given) => {
    try {
      if (!isOver()) work(...given);
    } catch (error) {
      console.error(error);
      showFailure(error);
    }
  };
}
