// Joins the line to the page. It holds no rules: it shows what it is sent, and sends what is typed.

import { make, part, tap } from "./dom.js";
import { Line } from "./line.js";
import * as log from "./log.js";
import * as panels from "./panels.js";
import { picture } from "./pictures.js";
import * as views from "./views.js";

const MOST_HISTORY = 50;
const LEAST_COLUMNS = 44; // which Wanderer's board needs
const LONG_PROMPT = 12;
const FEW_CHOICES = 6;
const SWIPE = 24; // pixels
/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  PageUp: "pgup",
  PageDown: "pgdown",
  Home: "home",
  Enter: "enter",
  Backspace: "backspace",
  Escape: "escape",
};

const body = document.body.classList;
const field = /** @type {HTMLInputElement} */ (part("line"));
const hasMouse = matchMedia("(hover: hover)").matches;
const line = new Line(hear, showLine, columns);
/** @type {Ask} */
let asked = { prompt: "", mode: "line", limit: 240, hotkeys: {}, choices: [] };
/** @type {Thing[]} */
let things = [];
/** @type {string[]} */
const history = [];
let recalled = 0;
let draft = "";

const cellWidth = () => part("measure").getBoundingClientRect().width / 10;

function columns() {
  const width = part("log").clientWidth || part("puzzle").clientWidth;
  return Math.max(LEAST_COLUMNS, Math.floor(width / cellWidth()));
}

// What the game sends

/** @type {Record<string, (facts: any) => void>} */
const TOPICS = {
  text(facts) {
    log.text(facts);
    const words = facts.spans.map((/** @type {Span} */ span) => span[0]).join("");
    if (words && body.contains("painting")) part("caption").textContent = words;
  },
  page: log.page,
  rule: ({ title }) => log.add(title ? make("h2", "rule", title) : make("hr")),
  level: ({ level }) => log.add(make("div", "level", `Level ${level}`)),
  table: (facts) => log.add(views.table(facts)),
  score: (facts) => log.add(views.score(facts)),
  chart: (facts) => log.add(views.chart(facts)),
  scene(facts) {
    if (document.querySelector(".scene")) log.expire(); // A call's news comes before its first.
    log.add(views.scene(facts));
    log.link(things);
    offer([]);
  },
  art({ rows, words, title }) {
    const canvas = picture(rows, cellWidth() * (title ? 1.25 : 1));
    log.add(make("div", "art", canvas, make("p", "unseen", words)));
    const about = /** @type {HTMLTemplateElement} */ (part("about")).content.firstElementChild;
    if (title && about) log.add(/** @type {HTMLElement} */ (about));
  },
  echo({ prompt, line: typed }) {
    if (prompt) log.expire();
    // A list of choices is not kept in the text, so a number alone would say nothing.
    const [, label = ""] = asked.choices.find((choice) => choice[0] === typed) || [];
    const answer = make("b", "", `${typed} ${label}`.trim());
    if (prompt || typed) log.add(make("p", "echo", prompt || "> ", answer));
    panels.fill("choices", []);
  },
  here(facts) {
    panels.here(facts);
    log.link((things = facts.things));
  },
  status: panels.status,
  room: panels.room,
  quests: panels.quests,
  stage(facts) {
    if (body.contains("staged") && !facts.commands) log.expire();
    panels.stage(facts);
  },
  time: panels.time,
  ask,
  paint,
};

/**
 * @param {string} topic
 * @param {unknown} facts
 */
function hear(topic, facts) {
  if (topic in TOPICS) TOPICS[topic](facts);
}

/** Only once the title is up, since the node and the lobby would both be opening the world. */
function showLobby() {
  if (!body.contains("in-play")) panels.lobby().catch(console.warn);
}

/** @param {Ask} facts */
function ask(facts) {
  const { prompt, mode, limit, hotkeys, choices } = facts;
  if (!asked.prompt) showLobby();
  if (asked.mode === "secret" && mode !== "secret") field.value = "";
  if (asked.mode === "command" && mode !== "command") log.expire();
  asked = facts;
  body.toggle("commanding", mode === "command");
  const unprompted = { command: "Command", key: "Key", line: "Text", secret: "Password" }[mode];
  part("prompt").textContent = prompt.trim() || unprompted;
  part("prompt").classList.toggle("long", prompt.length > LONG_PROMPT);
  field.type = mode === "secret" ? "password" : "text";
  field.placeholder = mode === "command" ? "Type a command" : "";
  field.maxLength = limit;
  const digits = Object.entries(hotkeys).filter(([key, to]) => key.length === 1 && key !== to);
  if (digits.length) offer([]);
  panels.fill("answers", digits.map(([key, to]) => tap([to], "", make("kbd", "", key), to)));
  const buttons = choices.map(([typed, label, note]) =>
    tap([typed], "", make("kbd", "", typed || "Enter"), label, make("small", "", note)),
  );
  const isNoted = choices.some((choice) => choice[2]);
  const isQuestion = isNoted || (buttons.length && prompt.length > LONG_PROMPT);
  body.toggle("questioning", Boolean(isQuestion));
  panels.fill("choices", isQuestion ? [make("p", "prompt", prompt), ...buttons] : buttons);
  part("choices").className = isNoted ? "noted" : choices.length > FEW_CHOICES ? "many" : "";
  if (choices.length) log.follow(isNoted ? part("choices") : null);
}

/** @param {{rows: Run[][] | null}} facts */
function paint({ rows }) {
  const wasPainting = body.contains("painting");
  body.toggle("painting", Boolean(rows));
  part("puzzle").hidden = !rows;
  const words = (rows || []).map((row) => row.map(([text]) => text).join("")).join("\n");
  part("board").replaceChildren(...(rows ? [picture(rows, 0), make("p", "unseen", words)] : []));
  if (rows && !wasPainting) {
    part("caption").textContent = "";
    part("puzzle").focus();
  } else if (!rows && wasPainting) {
    log.follow();
    if (hasMouse) field.focus();
  }
}

/**
 * @param {"open" | "away" | "ended"} state
 * @param {string} words
 */
function showLine(state, words) {
  part("notice").textContent = words;
  if (state !== "ended") return;
  paint({ rows: null });
  body.add("ended");
  body.remove("commanding");
  unfold(false);
  log.expire();
  for (const id of ["choices", "answers", "things"]) panels.fill(id, []);
  showLobby();
  part("foe").hidden = true;
  part("again").hidden = false;
  part("again").focus();
}

// What the caller does

/**
 * Returns whether it went.
 * @param {string} typed
 */
function enter(typed) {
  if (!line.send(asked.mode === "key" ? { key: typed[0] || "enter" } : { line: typed })) {
    return false;
  }
  if (asked.mode === "command" && typed && typed !== history[history.length - 1]) {
    history.push(typed);
    history.splice(0, history.length - MOST_HISTORY);
  }
  recalled = history.length;
  offer([]);
  log.follow();
  return true;
}

/** @param {string[]} commands */
function offer(commands) {
  const buttons = commands.map((command) => tap([command], "", command.replace(/ $/, " …")));
  const cancel = tap([], "", "×");
  cancel.setAttribute("aria-label", "None of these");
  panels.fill("offer", buttons.length ? [...buttons, cancel] : []);
  if (buttons.length && hasMouse) buttons[0].focus();
}

/** @param {number} step */
function recall(step) {
  if (recalled === history.length) draft = field.value;
  recalled = Math.max(0, Math.min(recalled + step, history.length));
  field.value = recalled < history.length ? history[recalled] : draft;
}

/** @param {boolean} isOpen */
function unfold(isOpen) {
  body.toggle("unfolded", isOpen);
  part("fold").setAttribute("aria-expanded", `${isOpen}`);
}

/** @param {string[]} commands */
function choose(commands) {
  unfold(false);
  if (asked.mode === "secret") return;
  if (commands.length !== 1) {
    offer(commands);
  } else if (commands[0].endsWith(" ")) {
    offer([]);
    field.value = commands[0];
    field.focus();
  } else {
    enter(commands[0]);
    if (hasMouse) field.focus();
  }
}

part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (enter(field.value)) field.value = "";
});

field.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = KEYS[event.key] || event.key;
  if (asked.mode === "key") {
    if (key.length > 1 && !(event.key in KEYS)) return;
    line.send({ key });
  } else if ([key, ...field.value].every((each) => each in asked.hotkeys)) {
    field.value = ""; // A digit that came too late for the last question.
    enter(asked.hotkeys[key]);
  } else if (asked.mode === "command" && (key === "up" || key === "down")) {
    recall(key === "up" ? -1 : 1);
  } else if (key === "pgup" || key === "pgdown") {
    part("scroll").scrollBy(0, part("scroll").clientHeight * (key === "pgup" ? -0.8 : 0.8));
  } else {
    return;
  }
  event.preventDefault();
});

// A field would join pasted lines into one.
field.addEventListener("paste", (event) => {
  const pasted = event.clipboardData ? event.clipboardData.getData("text") : "";
  if (asked.mode === "secret" || !/[\r\n]/.test(pasted)) return;
  event.preventDefault();
  field.setRangeText("");
  const at = field.selectionStart || 0;
  const lines = (field.value.slice(0, at) + pasted + field.value.slice(at)).split(/\r\n?|\n/);
  if (lines.length > 200 || lines.some((each) => each.length > asked.limit)) {
    const words = `That is too much to paste. The most is 200 lines of ${asked.limit} characters.`;
    log.text({ spans: [[words, "warning"]], fixed: false });
    return;
  }
  field.value = lines.pop() || "";
  lines.forEach(enter);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === field) return;
  if (event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key)) return;
  if (body.contains("painting") && (event.key.length === 1 || event.key in KEYS)) {
    event.preventDefault();
    line.send({ key: KEYS[event.key] || event.key });
  } else if (event.key === "Escape") {
    offer([]);
    unfold(false);
    field.focus();
  } else if (event.key.length === 1 && event.key !== " ") {
    field.focus();
  }
});

// A tap on a button leaves the focus, and so a phone's keyboard, as it was.
document.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const row = target.closest(".tappable");
  const button = target.closest("button") || (row && row.querySelector("button"));
  if (!button || button.disabled) return;
  if (button.dataset.key) line.send({ key: button.dataset.key });
  if (button.dataset.commands) choose(JSON.parse(button.dataset.commands));
});

part("board").addEventListener("pointerdown", (start) => {
  /** @param {PointerEvent} end */
  const swipe = (end) => {
    const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    if (Math.hypot(across, down) < SWIPE) return;
    const sideways = Math.abs(across) > Math.abs(down);
    line.send({ key: sideways ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up" });
  };
  part("board").setPointerCapture(start.pointerId);
  part("board").onpointerup = swipe;
});

part("earlier").addEventListener("click", () => recall(-1));
part("again").addEventListener("click", () => location.reload());
part("fold").addEventListener("click", () => {
  unfold(!body.contains("unfolded"));
  field.blur();
});

// Only a character is worth holding a line for.
addEventListener("pagehide", () => body.contains("in-play") || line.hangUp());

let toldColumns = columns();
addEventListener("resize", () => {
  if (columns() !== toldColumns) line.send({ cols: (toldColumns = columns()) });
});

// Safari lays its keyboard over the page, where other browsers make the page shorter.
const viewport = window.visualViewport;
if (viewport) {
  viewport.addEventListener("resize", () => {
    document.body.style.setProperty("--height", `${viewport.height * viewport.scale}px`);
    if (viewport.scale === 1) scrollTo(0, 0);
  });
}

line.connect();
if (hasMouse) field.focus();
