// Talks to the `telson` command that serves the page, which keeps the saves and prints the log.

import { bytesOf } from "./saves.js";

/**
 * Waits for the answer, since a game has to know at once whether it has saved.
 * @param {string} path
 * @param {string | Uint8Array} [body]
 */
export function ask(path, body) {
  const request = new XMLHttpRequest();
  request.open(body === undefined ? "GET" : "POST", path, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send(body);
  if (request.status !== 200) throw new Error(`${path}: ${request.statusText}`);
  return bytesOf(request.responseText);
}

/** @type {import("./game.js").Store} */
export const commandsStore = { read: () => ask("save"), write: (bytes) => void ask("save", bytes) };
