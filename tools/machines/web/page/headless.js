// Starts the page of `telson run --headless`, whose game runs a whole replay as it starts.

import { ask, commandsStore } from "./command.js";
import { Game } from "./game.js";

/** Tells the command each second that the tab has not crashed. The game keeps the page's own thread busy. */
function startPulse() {
  const source = `setInterval(() => fetch(${JSON.stringify(new URL("build", location.href))}), 1000); postMessage(0);`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  return new Promise((resolve) => (worker.onmessage = resolve));
}

try {
  await startPulse();
  ask("report", (await Game.start({ store: commandsStore, log: (line) => void ask("log", line) })).answer);
} catch (error) {
  ask("crash", error instanceof Error ? error.message : String(error));
}
