// A room, a table, the score sheet and an area's map, as elements.

import { make, styled, tap } from "./dom.js";
import { SIGNS, map } from "./pictures.js";

const FIGURE = /^\s*([-+]?[\d,./]+%?|-)?\s*$/;

/** @param {Span[]} spans */
const plain = (spans) => spans.map(([text]) => text).join("");

/**
 * @param {string} title
 * @param {Node[]} children
 */
const sheet = (title, ...children) => make("section", "sheet", make("h2", "", title), ...children);

/** @param {Exit} exit */
export const commandsFor = ({ way, closed }) => (closed ? [`open ${way}`, way] : [way]);

/** @param {Scene} facts */
export function scene({ name, description, exits, contents }) {
  const ways = exits.map((exit) =>
    exit.closed
      ? tap(commandsFor(exit), "exit closed", `${exit.way} (closed)`)
      : tap(commandsFor(exit), "exit", exit.way),
  );
  return make(
    "section",
    "scene",
    make("h2", "", name),
    make("p", "", description.trim().replace(/(\S) *\n(?=\S)/g, "$1 ")),
    make("p", "", make("span", "label", "Exits: "), ...(ways.length ? ways : ["none"])),
    ...contents.map((line) => make("p", "content", ...styled(line))),
  );
}

/** @param {Table} facts */
export function table({ title, headings, rows, commands = [], footer = [] }) {
  const width = Math.max(headings.length, ...rows.map((row) => row.length));
  const full = rows.filter((row) => row.length > 1);
  const kinds = Array.from({ length: width }, (_, at) =>
    full.length && full.every((row) => FIGURE.test(plain(row[at] || []))) ? "figure" : "",
  );
  const grid = make("table");
  if (headings.length) {
    grid.append(make("tr", "", ...headings.map((text, at) => make("th", kinds[at], text))));
  }
  rows.forEach((row, number) => {
    const cells = row.map((cell, at) => make("td", kinds[at], ...styled(cell)));
    if (row.length === 1) Object.assign(cells[0], { className: "", colSpan: width });
    const offered = commands[number] || [];
    if (offered.length === 1 && row.length > 1 && !offered[0].endsWith(" ")) {
      const button = tap(offered, "command", offered[0]);
      button.setAttribute("aria-label", `${offered[0]}: ${row.slice(1).map(plain).join(", ")}`);
      cells[0].replaceChildren(button);
    } else if (offered.length) {
      const item = row.findIndex((cell) => cell.some((span) => span[1] === "item"));
      const at = item < 0 ? Math.max(0, kinds.indexOf("")) : item;
      cells[at].replaceChildren(tap(offered, "thing", ...styled(row[at])));
    }
    grid.append(make("tr", offered.length ? "tappable" : "", ...cells));
  });
  const foot = footer.length ? [make("p", "", ...styled(footer))] : [];
  return sheet(title, make("div", "rows", grid), ...foot);
}

/** @param {Score} facts */
export function score({ title, columns, notes }) {
  /** @param {string[]} pair */
  const entry = ([label, value]) =>
    make("div", "", make("dt", "label", label), make("dd", "value", value));
  return sheet(
    title,
    make("div", "columns", ...columns.map((column) => make("dl", "", ...column.map(entry)))),
    ...notes.map((note) => make("p", "", ...styled(note))),
  );
}

/** @param {Chart} facts */
export function chart(facts) {
  const places = facts.places.map(({ mark, name, route }) =>
    make("p", "", make("kbd", "", SIGNS[mark]), name, make("span", "dim", `: ${route}`)),
  );
  return sheet(facts.title, map(facts.map), ...places);
}
