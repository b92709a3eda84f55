// Saves in the browser, and as a file.

import { element } from "./screen.js";

/** @typedef {import("./game.js").Store} Store */

const { name, saveName } = document.documentElement.dataset;
/** Many makers' games can share a site. */
const KEY = `telson/${saveName}/host.save`;

/** @param {string} text Each character's lowest eight bits are a byte. */
export function bytesOf(text) {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** @type {Store} */
export const browsersStore = {
  read: () => bytesOf(atob(localStorage.getItem(KEY) ?? "")),
  write: (bytes) => localStorage.setItem(KEY, btoa(String.fromCharCode(...bytes))),
};

/** @param {Store} store */
function exportSave(store) {
  const bytes = store.read();
  if (bytes.length === 0) return alert("Nothing has been saved yet.");
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.save` }).click();
}

/**
 * @param {import("./game.js").Game} game
 * @param {Store} store
 * @param {HTMLInputElement} chooser
 */
async function importSave(game, store, chooser) {
  const file = chooser.files?.[0];
  if (!file) return;
  const bytes = new Uint8Array(await file.arrayBuffer());
  chooser.value = "";
  if (!game.isSave(bytes)) return alert(`${file.name} is not a save.`);
  if (!confirm(`Replace all that is saved here with ${file.name}, and start the game again?`)) return;
  store.write(bytes);
  location.reload();
}

/**
 * @param {import("./game.js").Game} game
 * @param {Store} store
 */
export function offerSaveFiles(game, store) {
  const chooser = /** @type {HTMLInputElement} */ (element("save-file"));
  /** @param {() => unknown} work */
  const reporting = (work) => async () => {
    try {
      await work();
    } catch (error) {
      alert(`The save cannot be reached: ${error}`);
    }
  };
  element("export").addEventListener("click", reporting(() => exportSave(store)));
  element("import").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", reporting(() => importSave(game, store, chooser)));
}
