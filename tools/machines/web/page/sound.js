// Keeps the loudspeakers a little ahead of what they play.

/** Enough for a frame that comes late. */
const AHEAD_SECONDS = 0.07;

export class Speakers {
  #context = new AudioContext();
  /** The sample of the context's time at which what it has been given ends. */
  #end = 0;

  /** A browser allows no sound until the player does something. */
  constructor() {
    for (const gesture of ["keydown", "pointerup", "gamepadconnected"]) {
      addEventListener(gesture, () => this.#context.resume());
    }
  }

  /**
   * @param {import("./game.js").Game} game
   * @param {number} seconds How long the game has run since the last time.
   */
  feed(game, seconds) {
    const { sampleRate, currentTime, state, baseLatency } = this.#context;
    if (state !== "running") {
      game.sound(sampleRate, Math.round(seconds * sampleRate));
      return;
    }
    const soonest = Math.ceil((currentTime + baseLatency) * sampleRate);
    this.#end = Math.max(this.#end, soonest);
    const count = soonest + Math.round(AHEAD_SECONDS * sampleRate) - this.#end;
    if (count <= 0) return;
    const buffer = this.#context.createBuffer(2, count, sampleRate);
    game.sound(sampleRate, count).forEach((samples, side) => buffer.copyToChannel(samples, side));
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.start(this.#end / sampleRate);
    this.#end += count;
  }
}
