// The pad on a touch screen. A finger can slide from one button to the next.

import { element } from "./screen.js";

/** A thumb that is nearer the middle of the directions than this many pixels holds none. */
const DEAD_ZONE = 12;
/** Makes all eight directions equally wide. */
const SLOPE = Math.tan(Math.PI / 8);

const parts = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#touch [data-bits]")]);

/**
 * The names of what a finger holds.
 * @param {PointerEvent} event Its target is where the finger came down.
 * @returns {(string | undefined | false)[]}
 */
function heldBy({ target, clientX, clientY }) {
  if (!element("directions").contains(/** @type {Node} */ (target))) {
    const under = document.elementFromPoint(clientX, clientY);
    return [parts.find((part) => part === under)?.dataset.name];
  }
  const { left, top, width, height } = element("directions").getBoundingClientRect();
  const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
  if (Math.hypot(x, y) < DEAD_ZONE) return [];
  return [
    Math.abs(x) > SLOPE * Math.abs(y) && (x < 0 ? "left" : "right"),
    Math.abs(y) > SLOPE * Math.abs(x) && (y < 0 ? "up" : "down"),
  ];
}

/**
 * @param {import("./game.js").Game} game
 * @param {AbortSignal} signal Ends it.
 */
export function listenToTouches(game, signal) {
  /** @type {Map<number, ReturnType<typeof heldBy>>} */
  const fingers = new Map();
  /** @param {PointerEvent} event */
  const hear = (event) => {
    if (event.type === "pointerdown") /** @type {Element} */ (event.target).setPointerCapture(event.pointerId);
    if (event.buttons) fingers.set(event.pointerId, heldBy(event));
    else fingers.delete(event.pointerId);
    const names = [...fingers.values()].flat();
    const held = parts.filter((part) => part.classList.toggle("held", names.includes(part.dataset.name)));
    game.exports.set_touched(held.reduce((bits, part) => bits | Number(part.dataset.bits), 0));
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    element("touch").addEventListener(type, hear, { signal });
  }
  element("touch").addEventListener("contextmenu", (event) => event.preventDefault());
}
