// Playing by keyboard.

import { act, current } from "./api.js";
import { ZOOMS, zoom } from "./camera.js";
import { byId, set } from "./dom.js";
import { isPlaying, replay, skip } from "./playback.js";
import { hint, step } from "./prompt.js";
import { reveal } from "./scaling.js";
import { closePopup, isMenuOpen, unpick } from "./targets.js";

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let usesKeys = false;

/** With `isReading`, all that has a close-up; otherwise what can be chosen. */
function stops(isReading = false) {
  const onTable = isReading ? ".readable" : ".target:not(.echo), #prompt .buttons button";
  return [...document.querySelectorAll(isMenuOpen() ? "#popup :is(button, a, select)" : onTable)].filter((it) => it.getClientRects().length);
}

function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/** Left and right go through everything in order; up and down go to what is nearest that way. */
function moveFocus([across, down], isReading) {
  const all = stops(isReading);
  const at = all.indexOf(isReading ? document.activeElement.closest(".readable") : document.activeElement);
  if (at < 0 || across || isMenuOpen()) return all.at(at < 0 ? 0 : (at + across + down) % all.length)?.focus();
  const [x, y] = centre(all[at]);
  const distance = (element) => {
    const [otherX, otherY] = centre(element);
    return (otherY - y) * down > 8 ? Math.abs(otherY - y) + 2 * Math.abs(otherX - x) : Infinity;
  };
  all.filter((it) => distance(it) < Infinity).sort((a, b) => distance(a) - distance(b))[0]?.focus();
}

function press(key, page, isShifted) {
  const buttons = [...document.querySelectorAll("#prompt .buttons button")];
  const steps = page.review && !isMenuOpen() && !isShifted && { ArrowLeft: page.review.at - 1, ArrowRight: page.review.at + 1, Home: 0, End: Infinity };
  if (key === "Escape" && !isMenuOpen() && (isPlaying() || page.thinking)) skip();
  else if (key === "Escape") (isMenuOpen() || unpick(), closePopup(), document.body.classList.remove("with-side"));
  else if (steps && key in steps) step(steps[key]);
  else if (key in WAYS) moveFocus(WAYS[key], isShifted);
  else if (key in ZOOMS && page.scene.board && !buttons.some((it) => it.textContent === key)) zoom(ZOOMS[key]);
  else if (key === "r" && page.can_replay) replay();
  else if (key === "l") byId("side-toggle").click();
  else if (isPlaying() && key !== "u") return false;
  else if (key === "u" && page.can_undo) act("undo");
  else if (key === "h") hint();
  else if (key === "m") byId("all-moves")?.click();
  else if (/^[1-9]$/.test(key) && page.scene.question) {
    const words = (it) => page.scene.question.choices[it.dataset.move].short;
    buttons.find((it) => words(it) === key || it.querySelector("kbd")?.textContent === key)?.click();
  } else return false;
  return true;
}

/** After the page is drawn anew, someone on the keyboard finds themselves where they were, or at the first choice. */
export function keepFocus(id) {
  if (!usesKeys || byId("dialog").open) return;
  // A second Enter must not show the next player's hand.
  if (current().curtain !== null) return set(byId("prompt"), { tabindex: -1 }).focus({ preventScroll: true });
  const same = id && byId(id);
  (same && !same.disabled ? same : stops()[0])?.focus({ preventScroll: true });
}

document.addEventListener("focusin", ({ target }) => usesKeys && reveal([target]));
document.addEventListener("pointerdown", () => (usesKeys = false));
document.addEventListener("keydown", () => (usesKeys = true), true);
document.addEventListener("keydown", (event) => {
  const isElsewhere = byId("dialog").open || event.target.matches("select, input, #log");
  if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere || !current()) return;
  if (press(event.key.length === 1 ? event.key.toLowerCase() : event.key, current(), event.shiftKey)) event.preventDefault();
});
