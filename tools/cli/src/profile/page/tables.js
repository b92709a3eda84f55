// The cycles of the chosen span, and the use of what is limited.

const CODE_ROWS = 20;

/** @typedef {{cells: string[], share: number, colour: string}} Row */

/** @type {(id: string, headings: string[], rows: Row[]) => void} */
function fillTable(id, headings, rows) {
  const table = element(id);
  table.replaceChildren();
  const head = table.insertRow();
  headings.forEach((text) => (head.appendChild(document.createElement("th")).textContent = text));
  for (const { cells, share, colour } of rows) {
    const row = table.insertRow();
    cells.forEach((text) => (row.insertCell().textContent = text));
    row.style.setProperty("--share", `${100 * share}%`);
    row.style.setProperty("--colour", colour);
  }
}

/** @type {(costs: {name: string, cycles: number, colour: string, more?: string[]}[]) => Row[]} */
function ranked(costs) {
  const dearest = most(costs.map(({ cycles }) => cycles));
  return costs
    .filter(({ cycles }) => cycles > 0)
    .sort((one, other) => other.cycles - one.cycles)
    .map(({ name, cycles, colour, more = [] }) => ({
      cells: [name, ...more, whole(cycles), ofFrame(cycles)],
      share: cycles / dearest,
      colour,
    }));
}

/** @returns {void} */
function fillCosts() {
  const [first, end] = chosen.span;
  const all = Array.from({ length: end - first }, (_, place) => first + place);
  const playing = all.filter((number) => !profile.frames[number].loads);
  const numbers = playing.length > 0 ? playing : all;
  /** @type {(amount: (number: number) => number) => number} */
  const mean = (amount) => sum(numbers.map(amount)) / numbers.length;

  const parts = profile.parts.map(({ name, group, type }, part) => {
    return { name, type, colour: GROUP_COLOURS[group], cycles: mean((number) => profile.frames[number].parts[part]) };
  });
  const actors = parts.filter(({ type }) => type !== null);
  const types = actors.map((part) => {
    const count = mean((number) => profile.stops[number].survey.active.filter(([type]) => type === part.type).length);
    return { ...part, more: [count.toFixed(1), count > 0 ? whole(part.cycles / count) : ""] };
  });
  const updates = { name: "play 6: update actors", colour: GROUP_COLOURS[4], cycles: sum(actors.map((part) => part.cycles)) };
  const steps = [updates, ...parts.filter(({ type }) => type === null)];
  /** @type {(kind: "functions" | "lines") => Row[]} */
  const dearestCode = (kind) => {
    const costs = profile[kind].map((name) => ({ name, colour: GROUP_COLOURS[0], cycles: 0 }));
    for (const number of numbers) {
      profile.frames[number][kind].forEach(([index, cycles]) => (costs[index].cycles += cycles / numbers.length));
    }
    return ranked(costs).slice(0, CODE_ROWS);
  };

  const total = sum(parts.map(({ cycles }) => cycles));
  const lost = sum(all.map((number) => profile.frames[number].lost));
  const span = all.length === 1 ? `Frame ${end}` : `Mean of frames ${first + 1} to ${end}`;
  element("span").textContent = `${span}: ${whole(total)} cycles, ${ofFrame(total)}, ${lost} lost`;
  fillTable("types", ["Actor type", "Active", "Each", "Cycles", "Of a frame"], ranked(types));
  fillTable("steps", ["Step", "Cycles", "Of a frame"], ranked(steps).filter((row) => row.share >= 0.01));
  fillTable("functions", ["Function", "Cycles", "Of a frame"], dearestCode("functions"));
  fillTable("lines", ["Line of the game", "Cycles", "Of a frame"], dearestCode("lines"));
}

/** @returns {void} */
function fillGauges() {
  const rows = profile.gauges.map(({ name, limit, used }) => {
    const [now, peak] = [used[chosen.frame], most(used.filter((_, number) => !profile.frames[number]?.loads))];
    return {
      cells: [name, whole(now), whole(peak), peak > 0 ? whole(used.indexOf(peak) + 1) : "", whole(limit)],
      share: now / Math.max(limit, 1),
      colour: now >= limit ? LOST_COLOUR : GROUP_COLOURS[6],
    };
  });
  fillTable("gauges", ["", "This frame", "Peak", "At frame", "Limit"], rows);
}

