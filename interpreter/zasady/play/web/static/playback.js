// Shows the steps of the moves that the server tells of, one by one, and then the table as it is.

import { act } from "./api.js";
import { dropUndrawable } from "./glyphs.js";

export const SPEEDS = { slow: 2, normal: 1, fast: 0.5, instant: 0 };
const MOST_WAITING = 120;
const OWN_MOVE = 0.8;

let draw = () => {};
let latest = null;
let onShow = null;
let queue = [];
let timer = null;
let isPaused = false;
let isSkipping = false;

export const speed = () => (Object.hasOwn(SPEEDS, localStorage.getItem("speed")) ? localStorage.getItem("speed") : "normal");
export const setSpeed = (name) => localStorage.setItem("speed", name);
export const isPlaying = () => Boolean(onShow?.playing);
export const redraw = () => draw(onShow);

/** In milliseconds: the time that the shortest step is shown for. */
export const beat = () => latest.pace * SPEEDS[speed()];

function duration({ seat, is_choice: isChoice, is_notable: isNotable, lines }) {
  if (seat === latest.scene.seat && isChoice && latest.seats[seat] === "human") return beat() * OWN_MOVE;
  return beat() * (1 + Math.min(lines.join("").length, 160) / 80 + (isNotable ? 1.2 : 0));
}

function present(page) {
  onShow = page;
  draw(page);
}

function advance() {
  clearTimeout(timer);
  timer = null;
  const { step, page } = queue.shift() ?? {};
  if (!step) {
    isPaused = false;
    if (isPlaying() || onShow?.version !== latest.version || onShow.lang !== latest.lang) present({ ...latest, told: onShow?.told });
    return;
  }
  if (!step.scene && page === latest && !queue.length) {
    isPaused &&= latest.thinking;
    present({ ...latest, told: step, paused: isPaused });
  } else {
    // The log would give away how the move ends, so it waits for the move's last step.
    const scene = step.scene ?? page.scene;
    present({ ...(step.scene ? onShow : page), scene, curtain: null, told: step, playing: true, paused: isPaused });
  }
  if (!isPaused && !onShow.scene.question) timer = setTimeout(advance, duration(step));
}

function waiting(steps, page) {
  dropUndrawable(steps);
  return steps.map((step) => ({ step, page }));
}

/** `page.steps` lead from the page before to this one. They are null if it does not follow from that, as after an undo. */
function receive(page) {
  const goesOn = page.steps !== null && latest !== null && !isSkipping;
  // At one screen, steps that were meant for one reader's eyes must not linger for the next.
  const startsAfresh = Boolean(latest?.scene.question) || latest?.scene.seat !== page.scene.seat;
  latest = page;
  isSkipping &&= page.thinking;
  if (!goesOn || !beat() || startsAfresh) {
    clearTimeout(timer);
    [queue, timer, isPaused] = [[], null, false];
    onShow &&= { ...(onShow.scene.seat === page.scene.seat ? onShow : page), told: null, playing: true };
  }
  if (goesOn && beat()) queue = [...queue, ...waiting(page.steps, page)].slice(-MOST_WAITING);
  if (timer === null && (!isPaused || !(queue.length || page.thinking))) advance();
}

export function playBack(onPage) {
  draw = onPage;
  return receive;
}

export function next() {
  if (queue.length || isPlaying()) advance();
}

export function togglePause() {
  isPaused = !isPaused;
  clearTimeout(timer);
  timer = null;
  present({ ...onShow, paused: isPaused });
  if (!isPaused) advance();
}

export function skip() {
  queue = [];
  isSkipping = latest.thinking;
  advance();
  if (isSkipping && latest.visitor?.role !== "onlooker") act("hurry");
}

/** All that has happened since the reader's last move, once more. */
export async function replay() {
  const page = latest;
  const answer = await act("replay");
  if (!answer?.steps.length || page !== latest) return;
  queue = waiting(answer.steps, page);
  isPaused = !beat();
  advance();
}
