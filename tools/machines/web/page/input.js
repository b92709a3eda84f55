// The keyboard, the mouse and game controllers.

import { canvas } from "./screen.js";

/** @typedef {import("./game.js").Game} Game */

const PLAYERS = 4;
const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight"];

/**
 * @param {Game} game
 * @param {AbortSignal} signal Ends it.
 */
export function listenToKeys(game, signal) {
  /** @param {KeyboardEvent} event */
  const hear = (event) => {
    const isDown = event.type === "keydown";
    const isForThePage = event.metaKey || (event.code === "Enter" && document.querySelector("nav :focus"));
    if (isDown && isForThePage) return;
    if (game.setKey(event.code, isDown) && !event.ctrlKey) event.preventDefault();
  };
  addEventListener("keydown", hear, { signal });
  addEventListener("keyup", hear, { signal });
  addEventListener("blur", () => game.exports.release_keys(), { signal });
  // A page in a frame gets no keys until it has the focus, and a button that kept that would take Enter.
  addEventListener("pointerdown", () => focus());
  addEventListener("click", () => /** @type {HTMLElement | null} */ (document.querySelector("nav :focus"))?.blur());
  focus();
}

/** Shows each key by its letter on the player's own keyboard, in a browser that tells. */
export async function labelKeys() {
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */ (navigator);
  const letters = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const key of document.querySelectorAll("kbd")) {
    key.textContent = letters?.get(key.dataset.code ?? "")?.toUpperCase() ?? key.textContent;
  }
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function listenToMouse(game, signal) {
  if (canvas.dataset.hasMouse !== "true") return;
  /** @param {MouseEvent} event */
  const move = ({ clientX, clientY }) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const scale = width / canvas.width;
    game.exports.point_at(Math.floor((clientX - left) / scale), Math.floor((clientY - top) / scale));
  };
  addEventListener("mousemove", move, { signal });
  canvas.addEventListener("mousedown", ({ button }) => game.setKey(MOUSE_BUTTONS[button] ?? "", true), { signal });
  addEventListener("mouseup", ({ button }) => game.setKey(MOUSE_BUTTONS[button] ?? "", false), { signal });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** A page that may not ask has none. */
function controllers() {
  try {
    return navigator.getGamepads().filter((pad) => pad?.connected);
  } catch {
    return [];
  }
}

/** @param {Game} game */
export function readControllers(game) {
  const connected = controllers();
  for (let player = 0; player < PLAYERS; player++) {
    const [buttons, [x = 0, y = 0]] = [connected[player]?.buttons ?? [], connected[player]?.axes ?? []];
    const bits = buttons.slice(0, 16).reduce((bits, { pressed }, bit) => bits | (Number(pressed) << bit), 0);
    game.exports.set_controller(player, bits, x, y);
  }
}
