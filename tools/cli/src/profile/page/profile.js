// The figures, and what the reader has chosen to look at.

/** @typedef {[number, number, number, number]} Edges */
/** @typedef {[number, Edges]} Sighting */
/** @typedef {{parts: number[], functions: [number, number][], lines: [number, number][], lost: number, loads: boolean}} Frame */
/** @typedef {{name: string, sheet: string, rows: number[][]}} Level */
/**
 * @typedef {{level: ?number, view: Edges, spawn_window: Edges, recycle_window: Edges, wires: ?Edges,
 *   active: Sighting[], dormant: Sighting[]}} Survey
 */

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);

/**
 * @type {{title: string, machine: string, method: string, frameCycles: number, groups: string[],
 *   parts: {name: string, group: number, type: ?number}[], functions: string[], lines: string[], frames: Frame[],
 *   gauges: {name: string, limit: number, used: number[]}[], types: string[],
 *   stops: {survey: Survey, woken: Sighting[]}[], levels: (?Level)[]}}
 */
const profile = JSON.parse(element("figures").textContent);

const GROUP_COLOURS = ["#8b93a3", "#b08968", "#c58af9", "#f28cb1", "#4da3ff", "#ffb347", "#4fd1a5", "#f2e266"];
const LOST_COLOUR = "#ff4d4d";

/** Frames count from zero here, and a span leaves out its end. */
const chosen = { frame: 0, span: [0, profile.frames.length], zoom: [0, profile.frames.length] };

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @type {(numbers: number[]) => number} */
const most = (numbers) => numbers.reduce((greatest, number) => Math.max(greatest, number), 0);
/** @type {(number: number, low: number, high: number) => number} */
const clamp = (number, low, high) => Math.max(low, Math.min(high, number));
/** @type {(number: number) => string} */
const whole = (number) => Math.round(number).toLocaleString("en");
/** @type {(cycles: number) => string} */
const ofFrame = (cycles) => `${((100 * cycles) / profile.frameCycles).toFixed(1)}%`;

/** A frame that loads is meant to be slow, so it counts as nothing in the search for slow ones. */
const playCycles = profile.frames.map((frame) => (frame.loads ? 0 : sum(frame.parts)));

/** @type {(id: string) => CanvasRenderingContext2D} */
function cleared(id) {
  const canvas = element(id);
  canvas.width = canvas.clientWidth;
  return canvas.getContext("2d");
}

/** @type {(id: string, entries: string[][]) => void} */
function fillLegend(id, entries) {
  for (const [name, colour] of entries) {
    const item = element(id).appendChild(document.createElement("li"));
    item.textContent = name;
    item.style.setProperty("--colour", colour);
  }
}

