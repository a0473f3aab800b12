// @ts-check
// A board's map: a drawing, and the same again as lists of squares.

import { h } from "./dom.js";

/**
 * All in cm from the south-west corner.
 * @typedef {{kind: string, label: string, name: string, x: number, y: number, state: string}} Mark
 * @typedef {{side: string, label: string, name: string, x: number, y: number, state: string}} Figure
 * @typedef {{kind: string, x1: number, y1: number, x2: number, y2: number}} Arrow
 * @typedef {{text: string, x: number, y: number, radius: number}} Note
 * @typedef {{x: number, y: number, width: number, height: number}} Area About its centre.
 * @typedef {object} BoardMap
 * @property {number} width
 * @property {number} depth
 * @property {number} square
 * @property {number[][]} walls
 * @property {{name: string, area: number[]}[]} props
 * @property {Mark[]} marks
 * @property {Figure[]} figures
 * @property {Arrow[]} arrows
 * @property {number[][]} reach
 * @property {Note[]} notes
 * @property {boolean} legend
 */

const FLOOR = "#091a2c";
const PAPER = "#fffaf0";
const SOFT = "#b4cfe4";
const YELLOW = "#ffd84d";
const GREEN = "#9be35a";
const ORANGE = "#ff9a4d";
const TAG_HEIGHT = 1.4;
const GRAZE = 0.05;
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
const RING = "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0";
/** Each kind's colour, and its outline round the origin. @type {Record<string, string[]>} */
const LOOKS = {
  source: ["#b08cff", "M-.5-1h1l.6 1-.6 1h-1l-.6-1z"],
  terminal: [YELLOW, "M-1-.9h2v1.6h-.7l.3.4h-1.2l.3-.4h-.7z"],
  button: [ORANGE, RING],
  exit: [GREEN, "M0-1.1l1 .5v1.6h-2v-1.6z"],
  entrance: [PAPER, "M-1-1h2v1.5l-1 .6-1-.6z"],
  portal: [GREEN, "M0-1.2l1.2 1.2-1.2 1.2-1.2-1.2z"],
  marker: [SOFT, ""],
  spot: [SOFT, ""],
  friend: [PAPER, "M-.9-.9h1.8v1.8h-1.8z"],
  foe: ["#62d2f5", RING],
};
/** @type {Record<string, {heading: string, stroke: string, width: number}>} */
const ARROWS = {
  move: { heading: "Moves", stroke: SOFT, width: 0.14 },
  hit: { heading: "Hits", stroke: YELLOW, width: 0.34 },
  miss: { heading: "Misses", stroke: "#ff8585", width: 0.14 },
};

/** @param {number} column @returns {string} */
function columnName(column) {
  const before = column >= 26 ? columnName(Math.floor(column / 26) - 1) : "";
  return before + String.fromCharCode(65 + (column % 26));
}

/** Such as "F7". @param {BoardMap} board @param {number} x @param {number} y */
export function squareName({ width, depth, square }, x, y) {
  const column = Math.floor(Math.max(0, Math.min(x, width - 1)) / square);
  const row = Math.floor(Math.max(0, Math.min(y, depth - 1)) / square);
  return `${columnName(column)}${row + 1}`;
}

/** @param {number} length @param {number} step */
const steps = (length, step) => Array.from({ length: Math.ceil(length / step) }, (_, n) => n * step);

// North is up, so the drawing's y is the board's, negated.
/** @param {string} text @param {number} x @param {number} y @param {number} size @param {string} fill */
const words = (text, x, y, size, fill) =>
  h("text", { x, y: size * 0.36 - y, "font-size": size, fill }, text);

/** @param {BoardMap} board */
function ground({ width, depth, square, walls, props, reach }) {
  const grid = [
    ...steps(width, square).map((x) => `M${x} 0v${-depth}`),
    ...steps(depth, square).map((y) => `M0 ${-y}h${width}`),
  ];
  const half = square / 2;
  const every = square * Math.ceil(Math.max(width, depth) / square / 26);
  const size = every * 0.62;
  const cell = (/** @type {number[]} */ [x, y]) => `M${x - half} ${-y - half}h${square}v${square}h${-square}z`;
  const crate = (/** @type {number[]} */ [w, s, e, n]) => `M${w} ${-s}H${e}V${-n}H${w}zL${e} ${-n}M${w} ${-n}L${e} ${-s}`;
  const wall = (/** @type {number[]} */ [x1, y1, x2, y2]) => `M${x1} ${-y1}L${x2} ${-y2}`;
  const round = { "stroke-linecap": "round" };
  return [
    h("rect", { y: -depth, width, height: depth, fill: FLOOR, stroke: SOFT, "stroke-width": 0.08 }),
    h("path", { d: reach.map(cell).join(""), fill: GREEN, opacity: 0.25 }),
    h("path", { d: reach.map(([x, y]) => `M${x} ${-y}h0`).join(""), stroke: GREEN, "stroke-width": 0.4, ...round }),
    h("path", { d: grid.join(""), stroke: "#27567f", "stroke-width": 0.06 }),
    props.map(({ area }) => h("path", { d: crate(area), fill: "#6b5558", stroke: "#b9a398", "stroke-width": 0.08 })),
    h("path", { d: walls.map(wall).join(""), stroke: PAPER, "stroke-width": 0.4, ...round }),
    steps(width, every).map((x) => words(columnName(x / square), x + half, -1 - size / 2, size, SOFT)),
    steps(depth, every).map((y) => words(String(y / square + 1), -1 - size / 2, y + half, size, SOFT)),
  ];
}

/** Figures are solid and marks hollow. @param {Mark | Figure} thing @param {number} square */
function token(thing, square) {
  const { label, x, y, state } = thing;
  const solid = "side" in thing;
  const [colour, d] = LOOKS["side" in thing ? thing.side : thing.kind];
  const spent = state === "done" || state === "closed";
  const stroke = { stroke: PAPER, "stroke-width": 0.16 };
  return h(
    "g",
    { transform: `translate(${x} ${-y}) scale(${square / 2})`, opacity: spent ? 0.7 : 1 },
    state === "active" && h("circle", { r: 1.5, fill: "none", stroke: YELLOW, "stroke-width": 0.25 }),
    h("path", { d, fill: solid ? colour : FLOOR, stroke: solid ? FLOOR : colour, "stroke-width": 0.14 }),
    words(label, 0, 0, label.length > 1 ? 1.15 : 1.4, solid ? FLOOR : colour),
    spent && h("path", { d: solid ? "M-1 1.1h2" : "M-1 1l2-2", ...stroke }),
    state === "locked" && h("path", { d: "M.6.6v-.2a.2.2 0 0 1 .4 0v.2M.5.7h.6v.3h-.6zv.15h.6", fill: "none", ...stroke }),
  );
}

/** A move is thin, a hit is thick, and a miss is dashed and has no head. @param {Arrow} shown */
function arrow({ kind, x1, y1, x2, y2 }) {
  const { stroke, width } = ARROWS[kind];
  const tip = Math.hypot(x2 - x1, y2 - y1) - 1;
  const turn = (Math.atan2(y1 - y2, x2 - x1) * 180) / Math.PI;
  const missed = kind === "miss";
  return (
    tip > 0 &&
    h(
      "g",
      { transform: `translate(${x1} ${-y1}) rotate(${turn})` },
      h("path", { d: `M0 0H${Math.max(0, tip - 0.5)}`, stroke, "stroke-width": width, "stroke-dasharray": missed && 0.5 }),
      !missed && h("path", { d: `M${tip} 0l-.9 .5v-1z`, fill: stroke }),
    )
  );
}

/** @param {Note} shown */
const ring = ({ x, y, radius }) =>
  radius > 0 && h("circle", { cx: x, cy: -y, r: radius, fill: "none", stroke: ORANGE, "stroke-width": 0.2 });

/** @param {Area} one @param {Area} other */
const overlap = (one, other) =>
  Math.abs(one.x - other.x) < (one.width + other.width) / 2 - GRAZE &&
  Math.abs(one.y - other.y) < (one.height + other.height) / 2 - GRAZE;

/**
 * Each note's words, on a side where they hide no figure and no other note.
 * Those with no such side are only in the lists.
 * @param {BoardMap} board
 */
function tags({ width, depth, square, figures, notes }) {
  /** @type {Area[]} */
  const taken = figures.map(({ x, y }) => ({ x, y, width: square, height: square }));
  return notes.map(({ text, x, y }) => {
    const size = { width: text.length * 0.8 + 0.4, height: TAG_HEIGHT };
    const free = SIDES.map(([east, north]) => ({
      x: Math.max(size.width / 2 - 1, Math.min(x + (east * (square + size.width)) / 2, width + 1 - size.width / 2)),
      y: y + (north * (square + size.height)) / 2,
      ...size,
    })).find((area) => area.y > 0 && area.y < depth + 0.8 && !taken.some((other) => overlap(area, other)));
    if (!text || !free) return null;
    taken.push(free);
    // In a crowd, the stalk says whose it is.
    const reach = (square * 0.35) / Math.hypot(free.x - x, free.y - y);
    const stalk = `M${x + (free.x - x) * reach} ${-y - (free.y - y) * reach}L${free.x} ${-free.y}`;
    return h(
      "g",
      {},
      h("path", { d: stalk, stroke: YELLOW, "stroke-width": 0.3 }),
      h("rect", { x: free.x - size.width / 2, y: -free.y - size.height / 2, ...size, rx: 0.3, fill: YELLOW }),
      words(text, free.x, free.y, 1.15, FLOOR),
    );
  });
}

/** @param {BoardMap} board */
function lists(board) {
  const at = (/** @type {{x: number, y: number}} */ { x, y }) => squareName(board, x, y);
  const span = (/** @type {number[]} */ [x1, y1, x2, y2]) =>
    [...new Set([squareName(board, x1, y1), squareName(board, x2, y2)])].join(" to ");
  const side = (/** @type {string} */ wanted) =>
    board.figures.filter((each) => each.side === wanted).map((each) => `${each.name} ${at(each)}`);
  const place = (/** @type {Mark} */ mark) =>
    `${mark.name}${mark.kind === "marker" ? "" : ` (${mark.label})`} ${at(mark)} ${mark.state}`.trim();
  const arrows = Object.entries(ARROWS).map(([kind, { heading }]) => [
    heading,
    board.arrows.filter((each) => each.kind === kind).map(({ x1, y1, x2, y2 }) => span([x1, y1, x2, y2])),
  ]);
  const groups = {
    Players: side("friend"),
    Enemies: side("foe"),
    ...Object.fromEntries(arrows),
    Marked: board.notes.map((each) => `${at(each)} ${each.text}`),
    "In reach": board.reach.map(([x, y]) => at({ x, y })),
    Places: board.marks.map(place),
    Props: board.props.map(({ name, area: [w, s, e, n] }) => `${name} ${span([w, s, e - 0.1, n - 0.1])}`),
    Walls: board.walls.map(span),
  };
  return Object.entries(groups)
    .filter(([, items]) => items.length > 0)
    .map(([heading, items]) => h("li", { key: heading }, h("b", {}, `${heading}: `), items.join(", ")));
}

/**
 * @param {BoardMap} board
 * @param {(point: number[]) => void} [onPoint] given [x, y] in cm when the drawing is touched
 */
export function boardMap(board, onPoint) {
  const { width, depth, square } = board;
  const margin = 1.4 + square * Math.ceil(Math.max(width, depth) / square / 26) * 0.75;
  const point = (/** @type {MouseEvent} */ event) => {
    const toBoard = /** @type {SVGSVGElement} */ (event.currentTarget).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    const within = (/** @type {number} */ cm, /** @type {number} */ most) =>
      Math.round(Math.max(0, Math.min(cm, most)) * 10) / 10;
    onPoint?.([within(x, width), within(-y, depth)]);
  };
  return h(
    "section.map",
    {},
    h(
      "svg",
      {
        viewBox: `${-margin} ${-depth - 1.5} ${width + margin + 1.5} ${depth + margin + 1.5}`,
        role: "img",
        "aria-label": `Map, ${width} by ${depth} cm, from A1 in the south-west`,
        "text-anchor": "middle",
        "font-weight": 800,
        cursor: onPoint && "crosshair",
        onclick: onPoint && point,
      },
      ground(board),
      h("g", { key: "marks" }, board.marks.map((each) => token(each, square))),
      h("g", { key: "arrows" }, board.arrows.map(arrow)),
      h("g", { key: "figures" }, board.figures.map((each) => token(each, square))),
      h("g", { key: "rings" }, board.notes.map(ring)),
      h("g.tags", { key: "tags" }, tags(board)),
    ),
    h("ul", { class: board.legend ? "legend" : "unseen" }, lists(board)),
  );
}
