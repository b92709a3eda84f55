// Starts the page of `telson run` and `telson watch`, which loads itself again for each new build.

import { commandsStore } from "./command.js";
import { play } from "./play.js";
import { bytesOf } from "./saves.js";

const GLANCE_MILLISECONDS = 100;

/** @type {string[]} */
const lines = [];
/** @type {import("./game.js").Game | undefined} */
let running;

/**
 * It lasts as long as the tab, and each command has a path of its own.
 * @type {import("./game.js").Store}
 */
const journal = {
  read: () => bytesOf(sessionStorage.getItem(location.pathname) ?? ""),
  write: (bytes) => sessionStorage.setItem(location.pathname, Array.from(bytes, (it) => String.fromCharCode(it)).join("")),
};

const currentBuild = () => fetch("build").then((response) => response.text());
/** @type {(path: string, body: string | Uint8Array) => Promise<unknown>} */
const post = (path, body) => fetch(path, { method: "POST", body });

async function report() {
  if (lines.length > 0) await post("log", lines.splice(0).join("\n"));
  const played = running?.played();
  if (played?.length) await post("played", played);
}

/** Ends when the command has. */
async function follow(/** @type {string} */ build) {
  while ((await currentBuild()) === build) {
    await report();
    await new Promise((wake) => setTimeout(wake, GLANCE_MILLISECONDS));
  }
  location.reload();
}

follow(await currentBuild());
const crash = await play({ store: commandsStore, journal, log: (line) => void lines.push(line) }, (game) => (running = game));
await report();
await post("crash", crash);
