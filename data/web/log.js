// The running text, which follows its own end unless the reader has scrolled back.

import { make, part, styled, tap } from "./dom.js";

const MOST_PASSAGES = 600;
const NEAR_END = 40; // pixels

const log = part("log");
const scroll = part("scroll");
let wantsGap = false;
let follows = true;
let placedAt = 0;
let placedIn = "";
let isReading = false; // a list that did not fit, which a passing remark must not move
/** @type {"" | "next" | "held"} */
let paging = "";
/** @type {HTMLElement | null} */
let anchor = null;

const extent = () => `${scroll.scrollHeight} ${scroll.clientHeight}`;

scroll.addEventListener("scroll", () => {
  if (follows && extent() !== placedIn) return; // The text moved, and not the reader.
  const atEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < NEAR_END;
  if (atEnd) [anchor, isReading] = [null, false];
  follows = atEnd || Math.abs(scroll.scrollTop - placedAt) < 1;
});
const sizes = new ResizeObserver(settle);
for (const each of [log, scroll, part("choices")]) sizes.observe(each);

const isBusy = () => document.body.matches(".fighting, .staged");

/** A list that is taller than the window is shown from its top. */
function settle() {
  if (!follows) return;
  scroll.scrollTop = scroll.scrollHeight;
  if (anchor) {
    const above = scroll.getBoundingClientRect().top - anchor.getBoundingClientRect().top + 4;
    scroll.scrollTop -= Math.max(0, above);
    if (above > NEAR_END && !isBusy()) isReading = true;
  }
  [placedAt, placedIn] = [scroll.scrollTop, extent()];
}

/** @param {HTMLElement | null} top what must not scroll out of sight, until more is added */
export function follow(top = null) {
  follows = true;
  anchor = top;
  isReading = false;
  requestAnimationFrame(settle);
}

/** The text that comes next, in the same message, is shown from its top. */
export function page() {
  paging = "next";
  queueMicrotask(() => (paging = ""));
}

/** @param {HTMLElement} passage */
export function add(passage) {
  passage.classList.toggle("gap", wantsGap);
  wantsGap = false;
  if (isBusy() || passage.matches(".scene")) [isReading, paging] = [false, ""];
  const isTop = paging || passage.matches(".sheet");
  if (!isReading && paging !== "held") anchor = isTop ? passage : null;
  if (anchor === passage) queueMicrotask(settle); // The next message may come before a frame.
  if (paging) paging = "held";
  log.append(passage);
  if (log.children.length > MOST_PASSAGES) log.children[0].remove();
}

/** @param {{spans: Span[], fixed: boolean}} facts */
export function text({ spans, fixed }) {
  if (!spans.length) {
    wantsGap = true;
    return;
  }
  const isPlaying = document.body.classList.contains("in-play");
  const isAdvice = isPlaying && spans[0][1] === "hint" && spans.some((span) => span[2]);
  const parts = styled(spans);
  // A line that starts with its only command is a choice, and all of it can be tapped.
  const first = spans.findIndex(([words]) => words.trim());
  if (!fixed && first >= 0 && spans.every((span, at) => Boolean(span[2]) === (at === first))) {
    add(make("p", "tappable", parts[first], make("span", "", ...parts.slice(first + 1))));
  } else {
    add(make("p", isAdvice ? "advice" : fixed ? "fixed" : "", ...parts));
  }
}

/** What was offered in another room, or to another question, would now mean something else. */
export function expire() {
  for (const button of log.querySelectorAll("button")) button.disabled = true;
}

/**
 * Lets the latest room's lines be tapped, for as long as their things are there.
 * @param {Thing[]} things
 */
export function link(things) {
  const scene = [...log.querySelectorAll(".scene")].pop();
  for (const name of scene ? scene.querySelectorAll(".content > span:first-child") : []) {
    const old = name.querySelector("button");
    const words = name.textContent || "";
    const thing =
      things.find((each) => old && `${each.id}` === old.dataset.id) ||
      things.find((each) => each.line === words);
    if (old) {
      old.disabled = !thing;
      if (thing) old.dataset.commands = JSON.stringify(thing.commands);
    } else if (thing) {
      const button = tap(thing.commands, "thing", words);
      button.dataset.id = `${thing.id}`;
      name.setAttribute("aria-live", "off"); // It has been read out once.
      name.replaceChildren(button);
    }
  }
}
