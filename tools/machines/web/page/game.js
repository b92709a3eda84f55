// The game's WebAssembly. The crate telson-web is the other side of all that is here.

/**
 * Where saves are kept. Either may throw.
 * @typedef {{ read(): Uint8Array, write(bytes: Uint8Array): void }} Store
 */

/**
 * What a game needs from outside. Only a build with the inspector has a journal.
 * @typedef {{ store: Store, journal?: Store, log(line: string): void }} Surroundings
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(count: number, list: number) => void} main
 * @property {(length: number) => number} inbox
 * @property {() => number} ticks_a_second
 * @property {() => void} tick
 * @property {() => number} picture
 * @property {(rate: number, count: number) => void} sound
 * @property {() => void} played
 * @property {(isDown: boolean) => number} set_key
 * @property {() => void} release_keys
 * @property {(player: number, buttons: number, x: number, y: number) => void} set_controller
 * @property {(buttons: number) => void} set_touched
 * @property {(x: number, y: number) => void} point_at
 * @property {() => number} is_save
 */

/** @param {string} name */
async function download(name) {
  // The version keeps a cache from mixing two builds.
  const response = await fetch(`${name}?${document.documentElement.dataset.version}`);
  if (!response.ok) throw new Error(`Cannot load ${name}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

/** @param {() => void} work */
function succeeds(work) {
  try {
    work();
    return true;
  } catch (error) {
    console.error(error);
    return false;
  }
}

export class Game {
  /** What it last gave. After `start`, that is a headless run's report. */
  answer = new Uint8Array();
  exports = /** @type {Exports} */ ({});

  /** @param {Surroundings} surroundings */
  static async start({ store, journal, log }) {
    const game = new Game();
    /** @type {(start: number, length: number) => Uint8Array} */
    const bytes = (start, length) => new Uint8Array(game.exports.memory.buffer, start >>> 0, length).slice();
    /** @type {(start: number, length: number) => string} */
    const text = (start, length) => new TextDecoder().decode(bytes(start, length));
    /** @type {Record<string, (start: number, length: number) => unknown>} */
    const page = {
      answer: (start, length) => void (game.answer = bytes(start, length)),
      log_line: (start, length) => log(text(start, length)),
      explain_crash(start, length) {
        throw new Error(`The game ${text(start, length)}`);
      },
      read_save: () => succeeds(() => game.#send(store.read())),
      write_save: (start, length) => succeeds(() => store.write(bytes(start, length))),
      read_journal: () => succeeds(() => journal && game.#send(journal.read())),
      write_journal: (start, length) => succeeds(() => journal?.write(bytes(start, length))),
    };
    const [program, data] = await Promise.all(["game.wasm", "game.data"].map(download));
    const { instance } = await WebAssembly.instantiate(program, { page });
    game.exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    game.#send(new Uint8Array(data));
    game.exports.main(0, 0);
    return game;
  }

  /** @param {Uint8Array} bytes */
  #send(bytes) {
    const start = this.exports.inbox(bytes.length) >>> 0;
    new Uint8Array(this.exports.memory.buffer).set(bytes, start);
  }

  picture() {
    const width = this.exports.picture();
    return new ImageData(new Uint8ClampedArray(this.answer.buffer), width);
  }

  /**
   * The next samples for the left, and for the right.
   * @param {number} rate
   * @param {number} count
   */
  sound(rate, count) {
    this.exports.sound(rate, count);
    const samples = new Float32Array(this.answer.buffer);
    return [samples.subarray(0, count), samples.subarray(count)];
  }

  /** An input file. */
  played() {
    this.exports.played();
    return this.answer;
  }

  /**
   * Returns whether the game has a use for that key.
   * @param {string} code
   * @param {boolean} isDown
   */
  setKey(code, isDown) {
    this.#send(new TextEncoder().encode(code));
    return this.exports.set_key(isDown) !== 0;
  }

  /** @param {Uint8Array} bytes */
  isSave(bytes) {
    this.#send(bytes);
    return this.exports.is_save() !== 0;
  }
}
