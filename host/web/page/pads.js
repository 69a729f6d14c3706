// Gamepads, which a browser gives only as their present state. They are read in its standard layout.

const BUTTONS = [
  "south",
  "east",
  "west",
  "north",
  "left_shoulder",
  "right_shoulder",
  "left_trigger",
  "right_trigger",
  "select",
  "start",
  "left_stick",
  "right_stick",
  "up",
  "down",
  "left",
  "right",
  "guide",
];
const MOST_PADS = 16;
/** A browser plays a rumble for a set time, so one that goes on is asked for again. */
const RUMBLE_MILLISECONDS = 1000;
/** How long the screen is kept awake after a pad's last press. */
const AWAKE_MILLISECONDS = 60_000;

/** @typedef {{ controls: Map<string, string>, motors: string, rumbledAt: number }} Seat */

/** By pad, from 1. @type {Map<number, Seat>} */
const seats = new Map();
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let pressedAt = -Infinity;

function connected() {
  try {
    return navigator
      .getGamepads()
      .filter((pad) => pad !== null)
      .filter((pad) => pad.index < MOST_PADS);
  } catch {
    // A frame may be denied them, and some browsers deny a page that is not served over HTTPS.
    return [];
  }
}

/**
 * Each control's name, with the event that tells its state.
 * @param {number} number
 * @param {readonly number[]} axes
 * @param {readonly GamepadButton[]} buttons
 * @returns {[string, object][]}
 */
function controlsOf(number, axes, buttons) {
  // Finer than a thumb, and short in a recording.
  const rounded = (value = 0) => Math.round(value * 1e4) / 1e4;
  /** @type {[string, object][]} */
  const sticks = ["left", "right"].map((side, index) => [
    side,
    { stick: [number, side, rounded(axes[2 * index]), rounded(axes[2 * index + 1])] },
  ]);
  return sticks.concat(
    BUTTONS.map((name, index) => [
      `pad_${name}`,
      name.endsWith("_trigger")
        ? { trigger: [number, name.split("_")[0], rounded(buttons[index]?.value)] }
        : { [buttons[index]?.pressed ? "pad_down" : "pad_up"]: [number, `pad_${name}`] },
    ]),
  );
}

/**
 * @param {import("./main.js").Send} send
 * @param {[number, number][]} motors Strong and weak, by pad.
 */
export function pollPads(send, motors) {
  const [pads, now] = [connected(), performance.now()];
  for (const number of seats.keys()) {
    if (!pads.some((pad) => pad.index + 1 === number) && seats.delete(number)) send({ pad_disconnected: number });
  }
  for (const pad of pads) {
    const number = pad.index + 1;
    let seat = seats.get(number);
    if (!seat) {
      const atRest = controlsOf(number, [], []).map(
        ([name, event]) => /** @type {const} */ ([name, JSON.stringify(event)]),
      );
      seats.set(number, (seat = { controls: new Map(atRest), motors: "0,0", rumbledAt: 0 }));
      send({ pad_connected: [number, pad.id] });
    }
    for (const [name, event] of controlsOf(number, pad.axes, pad.buttons)) {
      const text = JSON.stringify(event);
      if (seat.controls.get(name) !== text) send(event);
      seat.controls.set(name, text);
    }
    if (pad.buttons.some((button) => button.pressed) || pad.axes.some((axis) => Math.abs(axis) > 0.5)) pressedAt = now;
    rumble(pad, seat, motors[pad.index] ?? [0, 0], now);
  }
  keepAwake(now - pressedAt < AWAKE_MILLISECONDS);
}

/**
 * @param {Gamepad} pad
 * @param {Seat} seat
 * @param {[number, number]} motors
 * @param {number} now
 */
function rumble(pad, seat, motors, now) {
  const [strongMagnitude, weakMagnitude] = motors;
  const isRunningOut = strongMagnitude + weakMagnitude > 0 && now - seat.rumbledAt > RUMBLE_MILLISECONDS / 2;
  if (seat.motors === String(motors) && !isRunningOut) return;
  Object.assign(seat, { motors: String(motors), rumbledAt: now });
  const effect = { duration: RUMBLE_MILLISECONDS, strongMagnitude, weakMagnitude };
  pad.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
}

/** @param {boolean} isWanted */
function keepAwake(isWanted) {
  if (isWanted) {
    wakeLock ??= navigator.wakeLock?.request("screen").then(
      // The browser takes it back when the page is hidden.
      (lock) => Object.assign(lock, { onrelease: () => (wakeLock = undefined) }),
      () => undefined,
    );
  } else if (wakeLock) {
    wakeLock.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}
