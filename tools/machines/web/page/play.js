// Plays a game in the page.

import { Clock } from "./clock.js";
import { Game } from "./game.js";
import { labelKeys, listenToKeys, listenToMouse, readControllers } from "./input.js";
import { offerSaveFiles } from "./saves.js";
import { fillTheStage, notify, show } from "./screen.js";
import { Speakers } from "./sound.js";
import { listenToTouches } from "./touch.js";

/**
 * Goes on until the game crashes or cannot be loaded. It shows why, and returns that.
 * @param {import("./game.js").Surroundings} surroundings
 * @param {(game: Game) => void} afterTicks
 */
export async function play(surroundings, afterTicks = () => {}) {
  const listening = new AbortController();
  fillTheStage();
  labelKeys();
  try {
    const game = await Game.start(surroundings);
    notify("");
    [listenToKeys, listenToMouse, listenToTouches].forEach((listen) => listen(game, listening.signal));
    offerSaveFiles(game, surroundings.store);
    const pace = game.exports.ticks_a_second();
    const [clock, speakers] = [new Clock(pace), new Speakers()];
    for (;;) {
      const ticks = clock.ticksAt(await new Promise(requestAnimationFrame));
      if (ticks === 0) continue;
      readControllers(game);
      for (let tick = 0; tick < ticks; tick++) game.exports.tick();
      speakers.feed(game, ticks / pace);
      show(game.picture());
      afterTicks(game);
    }
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    listening.abort();
    notify(reason);
    return reason;
  }
}
