// The running text, which follows its own end unless the reader has scrolled back.

import { make, part, styled, tap } from "./dom.js";

const MOST_PASSAGES = 600;
const NEAR_END = 40; // pixels

const log = part("log");
const scroll = part("scroll");
let wantsGap = false;
let follows = true;
let placedAt = 0;
/** @type {HTMLElement | null} */
let anchor = null;

scroll.addEventListener("scroll", () => {
  const atEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < NEAR_END;
  if (atEnd) anchor = null;
  follows = atEnd || Math.abs(scroll.scrollTop - placedAt) < 1;
});
const sizes = new ResizeObserver(settle);
for (const each of [log, scroll, part("choices")]) sizes.observe(each);

/** A list that is taller than the window is shown from its top. */
function settle() {
  if (!follows) return;
  scroll.scrollTop = scroll.scrollHeight;
  if (anchor) {
    const above = scroll.getBoundingClientRect().top - anchor.getBoundingClientRect().top + 4;
    scroll.scrollTop -= Math.max(0, above);
  }
  placedAt = scroll.scrollTop;
}

/** @param {HTMLElement | null} top what must not scroll out of sight, until more is added */
export function follow(top = null) {
  follows = true;
  anchor = top;
  requestAnimationFrame(settle);
}

/** @param {HTMLElement} passage */
export function add(passage) {
  passage.classList.toggle("gap", wantsGap);
  wantsGap = false;
  anchor = passage.matches(".sheet") ? passage : null;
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
  add(make("p", isAdvice ? "advice" : fixed ? "fixed" : "", ...styled(spans)));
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
