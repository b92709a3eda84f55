// Starts the page that players get.

import { play } from "./play.js";
import { browsersStore } from "./saves.js";

play({ store: browsersStore, log: console.log });
