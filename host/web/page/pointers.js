// The mouse, its wheel, and fingers.

import { stage, toFrame } from "./screen.js";

/** By their bits in a pointer event's `buttons`. */
const MOUSE_BUTTONS = ["mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward"];
/** One notch of a wheel, by an event's `deltaMode`: in pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/** @param {import("./main.js").Send} send */
export function listenToPointers(send) {
  let heldBits = 0;
  /** The engine's small id for each finger that is down. @type {Map<number, number>} */
  const fingers = new Map();

  // A second button that is pressed comes as a move, so each event is compared with the last.
  const followMouse = (/** @type {PointerEvent} */ event) => {
    if (event.type !== "pointercancel") send({ pointer: toFrame(event) });
    MOUSE_BUTTONS.forEach((name, bit) => {
      if (((heldBits ^ event.buttons) >> bit) & 1) send((event.buttons >> bit) & 1 ? { down: name } : { up: name });
    });
    heldBits = event.buttons;
  };
  const followFinger = (/** @type {PointerEvent} */ event) => {
    if (event.type === "pointerdown") {
      let free = 1;
      while ([...fingers.values()].includes(free)) free++;
      fingers.set(event.pointerId, free);
    }
    const id = fingers.get(event.pointerId);
    if (id === undefined) return;
    if (event.type !== "pointercancel") send({ touch: [id, ...toFrame(event)] });
    if (event.type === "pointerup" || event.type === "pointercancel") {
      fingers.delete(event.pointerId);
      send(event.type === "pointerup" ? { touch_end: id } : { touch_cancel: id });
    }
  };

  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    stage.addEventListener(type, (event) => {
      if (type === "pointerdown") {
        // In a frame, keys come only after this.
        window.focus();
        stage.setPointerCapture(event.pointerId);
      }
      (event.pointerType === "touch" ? followFinger : followMouse)(event);
    });
  }
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const notch = NOTCH[event.deltaMode];
    send({ wheel: [event.deltaX / notch, -event.deltaY / notch] });
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
  // These would move the focus, open a menu or leave the page.
  for (const type of ["mousedown", "mouseup", "contextmenu"]) {
    stage.addEventListener(type, (event) => event.preventDefault());
  }
  window.addEventListener("blur", () => {
    heldBits = 0;
    fingers.clear();
  });
}
