// What stands beside the text: gauges, the foe, the map, things, quests and the lobby.

import { classOf, make, part, tap } from "./dom.js";
import { map } from "./pictures.js";
import { commandsFor, table } from "./views.js";

const LEVEL_WAYS = ["north", "south", "east", "west"];

/**
 * @param {string} label
 * @param {string} name for a screen reader
 * @param {number} now
 * @param {number} most or 0, if `now` is per cent
 */
function gauge(label, name, now, most) {
  const share = Math.max(0, now / (most || 100));
  const level = !most ? "" : share < 1 / 3 ? "low" : share < 2 / 3 ? "worn" : "";
  const bar = make("span", "bar");
  bar.style.setProperty("--share", `${share * 100}%`);
  const figure = [make("b", "", most ? `${now}` : `${now}%`)];
  if (most) figure.push(make("small", "", `/${most}`));
  const element = make("div", `gauge ${level}`, make("span", "", `${label} `, ...figure), bar);
  if (most || label !== name) element.classList.add(label);
  const aria = { label: name, valuenow: now, valuemin: 0, valuemax: most || 100 };
  for (const [key, value] of Object.entries(aria)) element.setAttribute(`aria-${key}`, `${value}`);
  element.setAttribute("role", "meter");
  return element;
}

/**
 * Keeps the old children if the new are the same, and with them the focus and a tap under way.
 * @param {string} id
 * @param {Element[]} children
 */
export function fill(id, children) {
  const old = part(id).children;
  if (old.length === children.length && children.every((it, at) => it.isEqualNode(old[at]))) return;
  const hadFocus = part(id).contains(document.activeElement);
  part(id).replaceChildren(...children);
  if (hadFocus && matchMedia("(hover: hover)").matches) part("line").focus();
}

/** @param {Status} now */
export function status(now) {
  document.body.classList.add("in-play");
  fill("gauges", [
    gauge("Health", "Hit points", now.hp, now.max_hp),
    gauge("Mana", "Mana", now.mana, now.max_mana),
    gauge("Moves", "Moves", now.moves, now.max_moves),
    ...(now.progress === null ? [] : [gauge("XP", "Toward the next level", now.progress, 0)]),
  ]);
  part("foe").hidden = !now.foe;
  document.body.classList.toggle("fighting", Boolean(now.foe));
  fill("foe", now.foe ? [gauge(now.foe, now.foe, now.foe_health, 0)] : []);
  standing.goal = now.room_number === null ? "" : `room ${now.room_number}`;
  if (!standing.goal && now.progress === null) standing.goal = `${now.exp_needed} to level`;
  showStanding();
}

const standing = { name: "", rank: "", gold: "", goal: "", time: "" };

function showStanding() {
  const { name, ...rest } = standing;
  const line = Object.values(rest).filter(Boolean).join(" · ");
  fill("self", [make("b", "", name), make("span", "dim", line)]);
}

/** @param {{minutes: number | null}} facts */
export function time({ minutes }) {
  standing.time = minutes === null ? "" : `${minutes} min left`;
  showStanding();
}

/** @param {Room} facts */
export function room({ area, exits, map: plots }) {
  part("area").textContent = area || "Map";
  fill("map", [map(plots)]);
  const ways = new Set([...LEVEL_WAYS, ...exits.map((exit) => exit.way)]);
  const buttons = [...ways].map((way) => {
    const exit = exits.find((each) => each.way === way);
    const isClosed = exit && exit.closed;
    const commands = exit ? commandsFor(exit) : [way];
    const button = tap(commands, isClosed ? "closed" : "", way[0].toUpperCase());
    button.disabled = !exit;
    button.setAttribute("aria-label", isClosed ? `${way} (closed)` : way);
    return button;
  });
  fill("ways", buttons);
}

/** @param {Here} facts */
export function here({ name, standing: rank, gold, things, commands }) {
  Object.assign(standing, { name, rank, gold: `${gold.toLocaleString("en")} gold` });
  showStanding();
  /** @param {Thing} thing */
  const button = (thing) => tap(thing.commands, classOf(thing.role), thing.name);
  fill("things", things.length ? things.map(button) : [make("p", "dim", "Nothing of note.")]);
  usual.shared = commands;
  showUsual();
}

/** @type {{shared: string[], staged: string[] | null}} */
const usual = { shared: [], staged: null };

function showUsual() {
  const first = part("usual").firstChild;
  fill("usual", (usual.staged || usual.shared).map((command) => tap([command], "", command)));
  if (part("usual").firstChild !== first) part("usual").scrollLeft = 0;
}

/**
 * In a duel, a tale or a replay, the shared world's exits and map would mislead.
 * @param {{commands: string[] | null}} facts
 */
export function stage({ commands }) {
  usual.staged = commands;
  document.body.classList.toggle("staged", Boolean(commands));
  showUsual();
}

/** @param {{open: Quest[]}} facts */
export function quests({ open }) {
  /** @param {[string, boolean]} step */
  const item = ([words, met]) =>
    make("li", met ? "done" : "", words, make("span", "unseen", met ? " (done)" : ""));
  const lists = open.flatMap(({ name, steps }) => [
    make("h3", "", name),
    make("ul", "", ...steps.map(item)),
  ]);
  fill("quests", lists.length ? lists : [make("p", "dim", "None is open.")]);
}

export async function lobby() {
  const response = await fetch("lobby.json");
  /** @type {{playing?: number, tables?: Table[]}} */
  const { playing, tables = [] } = await response.json();
  part("playing").textContent = playing === undefined ? "" : `${playing} playing`;
  fill("lobby", tables.map(table));
}
