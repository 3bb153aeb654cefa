// The button that shows the next player's hand. No press that was meant for the move before may reach it.

import { button, byId } from "./dom.js";
import { actOnce } from "./presses.js";
import { say } from "./catalogue.js";

const QUIET = 600;
const QUIET_UNDER_POINTER = 2000;
let lastPress = null;
let timer = null;

function isUnderPointer(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return lastPress && lastPress.x > left - 20 && lastPress.x < right + 20 && lastPress.y > top - 20 && lastPress.y < bottom + 20;
}

function wakeAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const take = byId("take-screen");
    if (take) take.disabled = false;
  }, delay);
}

/** It is never given the focus: see `keepFocus`. */
export function takeScreen() {
  const take = button(say("takeScreen"), () => actOnce("screen"), { ".main": true, id: "take-screen", disabled: true });
  clearTimeout(timer);
  requestAnimationFrame(() => take.isConnected && wakeAfter(isUnderPointer(take) ? QUIET_UNDER_POINTER : QUIET));
  return take;
}

document.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
  lastPress = { x, y };
  const take = byId("take-screen");
  if (take?.disabled && isUnderPointer(take)) wakeAfter(QUIET_UNDER_POINTER);
}, true);
document.addEventListener("keydown", () => (lastPress = null), true);
