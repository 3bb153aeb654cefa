// Pans and zooms the board. It keeps still from move to move, unless a target would be out of sight.

import { button, h } from "./dom.js";
import { say } from "./catalogue.js";

const LARGEST_FITTED = 150;
const LARGEST = 220;
const ZOOM = 1.5;
const DRAG = 8;
const MARGIN = 6;
const BUTTON = 44;
// As parts of the way across and down.
const BUTTON_PLACES = [[1, 1], [0, 1], [1, 0], [0, 0], [0.5, 1], [0.5, 0]];
const LEGIBLE = 11;

// `unit` is the distance between two neighbouring spaces, and x and y are the board's corner in its place.
let view = { unit: 0, x: 0, y: 0 };
let frame = { key: null, width: 0, height: 0, unit: 0 };
const fingers = new Map();
let hasDragged = false;

const board = () => document.querySelector(".board");
const size = () => ["--width", "--height"].map((name) => Number(board().style.getPropertyValue(name)));
const isZoomed = () => view.unit > frame.unit * 1.01;

/** A name is shown in legible print or not at all. A tap shows it in either case. */
function fitNames() {
  for (const name of board().querySelectorAll(".spot > .name")) {
    const needed = Math.max(Number(name.style.getPropertyValue("--widest")) * LEGIBLE, 4.4 * LEGIBLE);
    name.parentElement.classList.toggle("cramped", needed > view.unit * 0.86);
  }
  board().classList.toggle("far", view.unit < 40);
}

function look(unit, x, y) {
  const [width, height] = size();
  const within = (at, length, room) => (length <= room ? (room - length) / 2 : Math.min(0, Math.max(room - length, at)));
  view = { unit, x: within(x, width * unit, frame.width), y: within(y, height * unit, frame.height) };
  board().style.setProperty("--unit", `${unit}px`);
  Object.assign(board().style, { left: `${view.x}px`, top: `${view.y}px` });
  board().parentElement.classList.toggle("zoomed", isZoomed());
  fitNames();
}

/** About a point of the window, which stays where it is. */
export function zoom(factor, point = null) {
  if (!board()) return;
  const place = board().parentElement.getBoundingClientRect();
  const [x, y] = point ? [point.x - place.left, point.y - place.top] : [frame.width / 2, frame.height / 2];
  const unit = Math.max(frame.unit, Math.min(view.unit * factor, Math.max(LARGEST, frame.unit)));
  look(unit, x - ((x - view.x) * unit) / view.unit, y - ((y - view.y) * unit) / view.unit);
}

export const ZOOMS = { "+": ZOOM, "=": ZOOM, "-": 1 / ZOOM, 0: 0 };

export function zoomButtons() {
  const one = (text, name, factor) => button(text, () => zoom(factor), { id: name, "aria-label": say(name), title: say(name) });
  return h("div.zooms", one("⤢", "zoom-whole", 0), one("−", "zoom-out", 1 / ZOOM), one("+", "zoom-in", ZOOM));
}

/** The first place for the button where it covers no space of the whole board, or else the one where it covers least. */
function freestPlace() {
  const [width, height] = size().map((it) => it * frame.unit);
  const spots = [...board().querySelectorAll(".space")].map(({ style }) => ({
    x: (frame.width - width) / 2 + style.getPropertyValue("--x") * frame.unit,
    y: (frame.height - height) / 2 + style.getPropertyValue("--y") * frame.unit,
  }));
  const room = ([across, down]) => {
    const [left, top] = [across * (frame.width - BUTTON), down * (frame.height - BUTTON)].map((it) => it + BUTTON / 2);
    return Math.min((frame.unit + BUTTON) / 2, ...spots.map(({ x, y }) => Math.hypot(x - left, y - top)));
  };
  return BUTTON_PLACES.reduce((best, it) => (room(it) > room(best) + 1 ? it : best));
}

/** After the board is drawn anew. */
export function aim() {
  if (!board()) return;
  const { clientWidth, clientHeight, offsetTop } = board().parentElement;
  const [width, height] = size();
  const key = [innerWidth, innerHeight, offsetTop, width, height].join();
  const keepsZoom = frame.key && isZoomed();
  // If its place shrinks, the board does so once, and not back and forth with each question.
  const room = key === frame.key ? [Math.min(frame.width, clientWidth), Math.min(frame.height, clientHeight)] : [clientWidth, clientHeight];
  frame = { key, width: room[0], height: room[1], unit: Math.max(1, Math.min(room[0] / width, room[1] / height, LARGEST_FITTED)) };
  board().parentElement.classList.toggle("roomy", frame.unit >= (board().matches(".grid:not(.hexes)") ? 36 : 100));
  const zooms = board().parentElement.querySelector(".zooms");
  const [across, down] = freestPlace();
  const aside = across ? { right: `${(1 - across) * (frame.width - BUTTON)}px` } : { left: 0 };
  Object.assign(zooms.style, { inset: "auto", [down ? "bottom" : "top"]: 0 }, aside);
  zooms.classList.toggle("left", !across);
  look(keepsZoom ? Math.max(view.unit, frame.unit) : frame.unit, view.x, view.y);
}

/** Pans as little as will do, and zooms out if that is not enough. */
export function bringIntoView(elements) {
  const own = elements.filter((it) => board()?.contains(it));
  if (!own.length || !isZoomed()) return;
  const extent = () => {
    const [place, boxes] = [board().parentElement.getBoundingClientRect(), own.map((it) => it.getBoundingClientRect())];
    const along = (low, high) => [Math.min(...boxes.map((it) => it[low])) - place[low] - MARGIN, Math.max(...boxes.map((it) => it[high])) - place[low] + MARGIN];
    return [...along("left", "right"), ...along("top", "bottom")];
  };
  let [left, right, top, bottom] = extent();
  const factor = Math.min(frame.width / (right - left), frame.height / (bottom - top));
  if (factor < 1) zoom(factor * 0.95);
  [left, right, top, bottom] = extent();
  const shift = (low, high, room) => (low < 0 ? -low : Math.min(0, room - high));
  look(view.unit, view.x + shift(left, right, frame.width), view.y + shift(top, bottom, frame.height));
}

function grip() {
  const [one, other = one] = [...fingers.values()];
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span: Math.hypot(one.x - other.x, one.y - other.y) };
}

addEventListener("pointerdown", (event) => {
  if (event.isPrimary) fingers.clear();
  if (!fingers.size) hasDragged = false;
  if (event.button === 0 && event.target.closest(".board-place")) fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
}, true);

addEventListener("pointermove", (event) => {
  const last = fingers.get(event.pointerId);
  if (!last || !board()) return;
  hasDragged ||= fingers.size > 1 || (isZoomed() && Math.hypot(event.clientX - last.x, event.clientY - last.y) > DRAG);
  if (!hasDragged) return;
  const before = grip();
  fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  const after = grip();
  if (before.span) zoom(after.span / before.span, before);
  look(view.unit, view.x + after.x - before.x, view.y + after.y - before.y);
});

for (const name of ["pointerup", "pointercancel"]) addEventListener(name, (event) => fingers.delete(event.pointerId));

// Letting go of the board is no click on what lies under the finger.
addEventListener("click", (event) => hasDragged && event.detail > 0 && event.stopPropagation(), true);

addEventListener("wheel", (event) => {
  if (!event.target.closest(".board-place")) return;
  event.preventDefault();
  zoom(ZOOM ** -Math.max(-1, Math.min(1, event.deltaY / (event.deltaMode ? 3 : 100))), { x: event.clientX, y: event.clientY });
}, { passive: false });
