// Keeps the game's own pace on a display of any rate.

/** After a longer gap, as when the tab was hidden, the game does not hurry to make it up. */
const LONGEST_GAP_MILLISECONDS = 250;
/** The share of a tick by which a display's frames may come early. */
const JITTER = 0.1;

export class Clock {
  #ticksASecond;
  /** @type {number | undefined} */
  #then;
  #owed = 0;

  /** @param {number} ticksASecond */
  constructor(ticksASecond) {
    this.#ticksASecond = ticksASecond;
  }

  /**
   * How many ticks to run for the display's frame at this time.
   * @param {number} now
   */
  ticksAt(now) {
    const gap = now - (this.#then ?? now);
    const passed = gap > LONGEST_GAP_MILLISECONDS ? 1 : (gap * this.#ticksASecond) / 1000;
    this.#then = now;
    this.#owed += passed;
    // A display that is in step gets as many each time, until it has drifted by a whole tick.
    const usual = Math.floor(passed + JITTER);
    const ticks = Math.abs(this.#owed - usual) < 1 ? usual : Math.max(0, Math.floor(this.#owed));
    this.#owed -= ticks;
    return ticks;
  }
}
