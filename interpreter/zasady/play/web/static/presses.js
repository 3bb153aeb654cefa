// Quick second presses. One repeats the first's move while the same player can make it again, as in drawing two cards.
// Otherwise it does nothing, since it would land on whatever the first has put there: somebody else's move, say.

import { act, current } from "./api.js";

let latest = null;
let isRepeat = false;

function start(work, key = null, seat = null) {
  const press = { key, seat, isOpen: true, answer: work.finally(() => (press.isOpen = false)) };
  return (latest = press).answer;
}

function repeat() {
  const { key, seat, answer } = latest;
  const isOffered = ({ version, scene }) =>
    version === current().version && scene.seat === seat && scene.question?.choices.some((it) => it.key === key);
  start(answer.then((page) => (page && isOffered(page) ? act("move", { move: key }) : null)), key, seat);
}

export function makeMove(key) {
  if (!latest?.isOpen) start(act("move", { move: key }), key, current().scene.seat);
  else if (latest.key === key) repeat();
}

/** For another action after which something else lies under the pointer. */
export const actOnce = (action, fields) => (latest?.isOpen ? null : start(act(action, fields)));

// Not on the click: there is none if the page is drawn anew while the button is down.
document.addEventListener("mousedown", ({ detail, button }) => {
  if (detail < 2 && !latest?.isOpen) latest = null;
  isRepeat = detail > 1 && button === 0 && latest !== null;
  if (isRepeat && latest.key !== null) repeat();
}, true);

document.addEventListener("click", (event) => {
  if (!isRepeat || event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// A key that is held down presses once.
document.addEventListener("keydown", (event) => {
  if (!event.repeat || !/^(Enter|[1-9u])$/i.test(event.key) || event.target.matches("input, select")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
