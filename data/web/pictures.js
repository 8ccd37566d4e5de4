// Rows of cells on a canvas, and maps as SVG.

import { make, shape } from "./dom.js";

const VGA = "000 a00 0a0 a50 00a a0a 0aa aaa 555 f55 5f5 ff5 55f f5f 5ff fff".split(" ");
const WIDE = 24;
const HIGH = 48;
// Fonts leave seams between blocks, so these are drawn: left, top, width and height.
/** @type {Record<string, number[]>} */
const BLOCKS = {
  "█": [0, 0, 1, 1],
  "▀": [0, 0, 1, 0.5],
  "▄": [0, 0.5, 1, 0.5],
  "▌": [0, 0, 0.5, 1],
  "▐": [0.5, 0, 0.5, 1],
  "─": [0, 0.5, 1, 1 / 16],
};
const SHADES = "░▒▓";
const DOT = 6;

/**
 * @param {Run[][]} rows
 * @param {number} cellWidth in CSS pixels, or 0 to leave the size to the style sheet
 */
export function picture(rows, cellWidth) {
  const lengths = rows.map((row) => [...row.map(([text]) => text).join("")].length);
  const columns = Math.max(1, ...lengths);
  const canvas = make("canvas");
  canvas.width = columns * WIDE;
  canvas.height = Math.max(1, rows.length) * HIGH;
  canvas.setAttribute("aria-hidden", "true");
  if (cellWidth) canvas.style.width = `${columns * cellWidth}px`;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.font = `bold 38px ${getComputedStyle(document.body).getPropertyValue("--mono")}`;
  pen.textAlign = "center";
  rows.forEach((row, y) => {
    let x = 0;
    for (const [text, ink, paper] of row) {
      for (const char of text) {
        pen.fillStyle = `#${VGA[paper]}`;
        if (paper) pen.fillRect(x * WIDE, y * HIGH, WIDE, HIGH);
        pen.fillStyle = `#${VGA[ink]}`;
        draw(pen, char, x++ * WIDE, y * HIGH);
      }
    }
  });
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} char
 * @param {number} x
 * @param {number} y
 */
function draw(pen, char, x, y) {
  if (char in BLOCKS) {
    const [left, top, width, height] = BLOCKS[char];
    pen.fillRect(x + left * WIDE, y + top * HIGH, width * WIDE, height * HIGH);
  } else if (SHADES.includes(char)) {
    for (let down = 0; down < HIGH / DOT; down++) {
      for (let across = 0; across < WIDE / DOT; across++) {
        const threshold = [0, 2, 3, 1][(down % 2) * 2 + (across % 2)];
        if (threshold > SHADES.indexOf(char)) continue;
        pen.fillRect(x + across * DOT, y + down * DOT, DOT, DOT);
      }
    }
  } else if (char !== " ") {
    pen.fillText(char, x + WIDE / 2, y + HIGH * 0.76, WIDE);
  }
}

/** @type {Record<string, string>} */
export const SIGNS = {
  you: "@",
  room: "",
  unexplored: "?",
  shop: "$",
  guild: "G",
  bank: "B",
  up: "↑",
  down: "↓",
  stairs: "↕",
  border: "»",
};
/** @type {Record<string, number[]>} */
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const PITCH = 40;
const ROOM = 22;

/**
 * It spans at least the automap's reach, so that the viewer stays in the middle of that.
 * @param {Plot[]} plots
 */
export function map(plots) {
  const xs = [-2, 2, ...plots.map((plot) => plot.x)];
  const ys = [-1, 1, ...plots.map((plot) => plot.y)];
  const [left, top] = [Math.min(...xs) - 0.6, Math.min(...ys) - 0.6];
  const box = [left, top, Math.max(...xs) + 0.6 - left, Math.max(...ys) + 0.6 - top];
  const viewBox = box.map((each) => each * PITCH).join(" ");
  const svg = shape("svg", { class: "map", viewBox, "aria-hidden": "true" });
  svg.style.setProperty("--rows", `${box[3]}`);
  for (const plot of plots) {
    const [x, y] = [plot.x * PITCH, plot.y * PITCH];
    for (const [way, closed] of Object.entries(plot.closed)) {
      const [east, south] = STEPS[way].map((step) => step * (PITCH - ROOM / 2));
      const ends = { x1: x, y1: y, x2: x + east, y2: y + south };
      svg.prepend(shape("line", { class: closed ? "shut" : "", ...ends }));
    }
    const square = shape("rect", { x: x - ROOM / 2, y: y - ROOM / 2, width: ROOM, height: ROOM });
    svg.append(shape("g", { class: plot.mark }, square, shape("text", { x, y }, SIGNS[plot.mark])));
  }
  return svg;
}
