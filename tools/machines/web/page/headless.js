// Starts the page of `telson run --headless`, whose game runs a whole replay as it starts.

import { ask, commandsStore } from "./command.js";
import { Game } from "./game.js";

try {
  ask("report", (await Game.start({ store: commandsStore, log: (line) => void ask("log", line) })).answer);
} catch (error) {
  ask("crash", error instanceof Error ? error.message : String(error));
}
