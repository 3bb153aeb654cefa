// Makes things on the table clickable, and shows the close-up or the menu that belongs to them.

import { current } from "./api.js";
import { button, byId, capital, h, set, show } from "./dom.js";
import { makeMove } from "./presses.js";
import { ghostOf, previewOf, tilePicture } from "./tiles.js";

const HOVER_DELAY = 350;
const LONG_PRESS = 450;
const FINGERTIP = 30;
let hoverTimer = null;
let opener = null;
let usesFinger = false;
let wasHeld = false;

const choices = () => current().scene.question.choices;
// Of a move that names several items: the choice that is picked so far, and for which page.
let picked = { number: null, version: null };
export const pick = () => (picked.version === current().version ? picked.number : null);
export const isOpen = (number) => choices()[number].after === pick();

export function setPick(number) {
  picked = { number, version: current().version };
  document.dispatchEvent(new Event("pick"));
}

export function play(number) {
  return choices()[number].partial ? setPick(number) : makeMove(choices()[number].key);
}

/** Takes back the last pick, if there is one. */
export function unpick() {
  if (pick() !== null) setPick(choices()[pick()].after);
}

/** What is picked can be put down again, or changed for another, by a click. */
function changeable(element, moves) {
  const other = moves.find((number) => choices()[number].partial && choices()[number].after === choices()[pick()].after);
  if (other === undefined) return element;
  const onclick = (event) => {
    event.stopPropagation();
    if (other === pick()) unpick();
    else setPick(other);
  };
  return set(element, { ".picked": other === pick(), ".changeable": true, onclick });
}

export const priceTag = (number) => choices()[number].price && h("span.price", choices()[number].price);
export const isMenuOpen = () => opener !== null;

export function closePopup() {
  clearTimeout(hoverTimer);
  const hadFocus = byId("popup").contains(document.activeElement);
  if (hadFocus) opener?.focus({ preventScroll: true });
  clearTimeout(hoverTimer);
  opener?.classList.remove("opened");
  opener = null;
  byId("popup").hidden = true;
}

/** Of the corners at which the popup could stand, the first where it hides fewest of the board's targets. */
function clearOfTargets(usual, anchor, { width, height }) {
  const near = [anchor, anchor.closest(".board")].map((it) => it.getBoundingClientRect());
  const [x, y] = [near[0].left + (near[0].width - width) / 2, near[0].top];
  const around = near.flatMap((it) => [[x, it.top - height - 8], [it.right + 8, y], [it.left - width - 8, y], [x, it.bottom + 8]]);
  const boxes = [anchor, ...document.querySelectorAll(".board .target")].map((it) => it.getBoundingClientRect());
  const hidden = ([left, top]) => boxes.filter((it) => it.right > left && it.left < left + width && it.bottom > top && it.top < top + height).length;
  return [usual, ...around].map((it) => inWindow(it, { width, height })).reduce((best, it) => (hidden(it) < hidden(best) ? it : best));
}

const inWindow = ([left, top], { width, height }) =>
  [Math.min(left, innerWidth - width - 6), Math.min(top, innerHeight - height - 6)].map((it) => Math.max(6, it));

function popUp(anchor, isMenu, ...parts) {
  clearTimeout(hoverTimer);
  const popup = show(byId("popup"), ...parts);
  Object.assign(popup, { hidden: false, className: isMenu ? "menu" : "close-up" });
  const around = anchor.getBoundingClientRect();
  const { width, height } = popup.getBoundingClientRect();
  const fitsAbove = around.top > height + 12;
  const beside = around.right + width + 12 < innerWidth ? around.right + 8 : around.left - width - 8;
  const dropsDown = anchor.closest("#bar") || (beside < 0 && around.bottom + height + 12 < innerHeight);
  const left = fitsAbove || dropsDown ? around.left + (around.width - width) / 2 : beside;
  const top = fitsAbove ? around.top - height - 8 : dropsDown ? around.bottom + 6 : around.top;
  const size = { width, height };
  const corner = !isMenu && anchor.closest(".board") ? clearOfTargets([left, top], anchor, size) : inWindow([left, top], size);
  [popup.style.left, popup.style.top] = corner.map((it) => `${it}px`);
}

export function openMenu(anchor, ...parts) {
  popUp(anchor, true, ...parts);
  opener = anchor;
  anchor.classList.add("opened");
  byId("popup").querySelector("button, a")?.focus({ preventScroll: true });
}

export function moveButtons(numbers) {
  const picture = (tile) => tile && tilePicture(tile.badge, tile.patches);
  const one = (number) =>
    button([picture(previewOf(number)), capital(choices()[number].text)], () => play(number), { "data-move": number }, ghostOf(number), priceTag(number));
  return h("div.options", numbers.map(one));
}

/** `closeUp` builds what is shown on hover, on focus, on a long press, and on a tap where there is no move. */
export function inspectable(element, closeUp) {
  const reveal = () => !isMenuOpen() && element.isConnected && popUp(element, false, closeUp());
  const soon = (event) => {
    event.stopPropagation();
    if (isMenuOpen() || byId("popup").contains(element)) return;
    closePopup();
    if (event.pointerType !== "touch") hoverTimer = setTimeout(reveal, HOVER_DELAY);
  };
  const hide = () => !isMenuOpen() && closePopup();
  return set(element, {
    ".readable": true,
    tabindex: 0,
    onpointerover: soon,
    onpointerdown: (event) => {
      if (event.pointerType !== "touch" || byId("popup").contains(element)) return;
      clearTimeout(hoverTimer);
      hoverTimer = setTimeout(() => (wasHeld = true) && reveal(), LONG_PRESS);
    },
    oncontextmenu: (event) => usesFinger && event.preventDefault(),
    onfocusin: (event) => event.target.matches(":focus-visible") && soon(event),
    onpointerleave: (event) => event.pointerType !== "touch" && hide(),
    onfocusout: hide,
    onclick: (event) => {
      if (element.closest(".target, .changeable")) return;
      event.stopPropagation();
      closePopup();
      reveal();
    },
  });
}

/**
 * A finger cannot hover, so a card whose text is left out is shown before it is taken, or played from the hand.
 * So is a space that is easily missed. Cards that only follow up a move, as a payment does, take one tap each.
 */
function needsCloseUp(element) {
  if (element.matches(".space")) return element.offsetWidth < FINGERTIP || element.matches(".cramped");
  const cards = current().scene.question.trail.length ? ".middle .full" : ":is(.middle, #hand) .full";
  const text = element.closest(cards)?.querySelector(".text");
  return Boolean(text) && text.textContent !== "" && !text.offsetHeight;
}

/** With `confirm`, even a single move is named in a menu first, unless it is free and the question names it. */
export function target(element, all, { confirm = false, closeUp = null, weak = false } = {}) {
  const moves = all.filter(isOpen);
  if (!moves.length) return all.length && pick() !== null ? changeable(element, all) : element;
  const choose = (event) => {
    event.stopPropagation();
    const isUnread = usesFinger && !choices()[moves[0]].partial && needsCloseUp(element);
    const { partial, after, price } = choices()[moves[0]];
    const isUnclear = confirm && !partial && ((current().scene.question.mixed && after === null) || price);
    if (moves.length === 1 && !isUnread && !isUnclear) play(moves[0]);
    else openMenu(element, closeUp?.(), moveButtons(moves));
  };
  return set(element, {
    ".target": true,
    ".weak": weak,
    role: "button",
    tabindex: 0,
    "data-moves": moves.join(" "),
    "aria-label": moves.map((number) => choices()[number].text).join("; "),
    onclick: choose,
    onkeydown: (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!event.repeat) choose(event);
    },
  });
}

document.addEventListener("pointerdown", (event) => {
  [usesFinger, wasHeld] = [event.pointerType === "touch", false];
  if (!byId("popup").contains(event.target)) closePopup();
}, true);
for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, () => usesFinger && clearTimeout(hoverTimer));
document.addEventListener("pointermove", (event) => usesFinger && Math.hypot(event.movementX, event.movementY) > 2 && clearTimeout(hoverTimer));
// A long press only reads.
document.addEventListener("click", (event) => wasHeld && event.detail > 0 && event.stopPropagation(), true);
