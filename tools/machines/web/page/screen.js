// The picture, at a whole number of the display's own pixels for each of the game's.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** @param {ImageData} picture */
export function show(picture) {
  context.putImageData(picture, 0, 0);
}

/** @param {string} text Nothing, to hide it. */
export function notify(text) {
  Object.assign(element("notice"), { textContent: text, hidden: !text });
}

function fit() {
  const { width, height } = element("stage").getBoundingClientRect();
  const [across, down] = [width * devicePixelRatio, height * devicePixelRatio];
  const scale = Math.max(1, Math.floor(Math.min(across / canvas.width, down / canvas.height) + 1e-4));
  /** @param {number} pixels */
  const length = (pixels) => `${Math.floor(pixels) / devicePixelRatio}px`;
  Object.assign(canvas.style, {
    width: length(scale * canvas.width),
    height: length(scale * canvas.height),
    left: length((across - scale * canvas.width) / 2),
    top: length((down - scale * canvas.height) / 2),
  });
}

export function fillTheStage() {
  new ResizeObserver(fit).observe(element("stage"));
  addEventListener("resize", fit);
  element("full-screen").hidden = !document.fullscreenEnabled;
  element("full-screen").addEventListener("click", () => element("console").requestFullscreen());
}
