// Makes things on the table clickable, and shows the close-up or the menu that belongs to them.

import { current } from "./api.js";
import { button, byId, capital, h, set, show } from "./dom.js";
import { makeMove } from "./presses.js";
import { ghostOf, previewOf, tilePicture } from "./tiles.js";

const HOVER_DELAY = 350;
let hoverTimer = null;
let opener = null;
let usesFinger = false;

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
  opener = null;
  byId("popup").hidden = true;
}

function popUp(anchor, isMenu, ...parts) {
  clearTimeout(hoverTimer);
  const popup = show(byId("popup"), ...parts);
  Object.assign(popup, { hidden: false, className: isMenu ? "menu" : "close-up" });
  const around = anchor.getBoundingClientRect();
  const { width, height } = popup.getBoundingClientRect();
  const fitsAbove = around.top > height + 12;
  const beside = around.right + width + 12 < innerWidth ? around.right + 8 : around.left - width - 8;
  const dropsDown = anchor.closest("#bar");
  const left = fitsAbove || dropsDown ? around.left + (around.width - width) / 2 : beside;
  const top = fitsAbove ? around.top - height - 8 : dropsDown ? around.bottom + 6 : around.top;
  popup.style.left = `${Math.max(6, Math.min(left, innerWidth - width - 6))}px`;
  popup.style.top = `${Math.max(6, Math.min(top, innerHeight - height - 6))}px`;
}

export function openMenu(anchor, ...parts) {
  popUp(anchor, true, ...parts);
  opener = anchor;
  byId("popup").querySelector("button, a")?.focus({ preventScroll: true });
}

export function moveButtons(numbers) {
  const picture = (tile) => tile && tilePicture(tile.badge, tile.patches);
  const one = (number) =>
    button([picture(previewOf(number)), capital(choices()[number].text)], () => play(number), { "data-move": number }, ghostOf(number), priceTag(number));
  return h("div.options", numbers.map(one));
}

/** `closeUp` builds what is shown on hover, on focus, and on a tap where there is no move. */
export function inspectable(element, closeUp) {
  const reveal = () => !isMenuOpen() && element.isConnected && popUp(element, false, closeUp());
  const soon = (event) => {
    event.stopPropagation();
    if (isMenuOpen()) return;
    closePopup();
    if (event.pointerType !== "touch") hoverTimer = setTimeout(reveal, HOVER_DELAY);
  };
  const hide = () => !isMenuOpen() && closePopup();
  return set(element, {
    onpointerover: soon,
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

/** With `confirm`, even a single move is named in a menu first, unless it is free and the question names it. */
export function target(element, all, { confirm = false, closeUp = null, weak = false } = {}) {
  const moves = all.filter(isOpen);
  if (!moves.length) return all.length && pick() !== null ? changeable(element, all) : element;
  const choose = (event) => {
    event.stopPropagation();
    // A finger cannot hover, so a card too small to read is shown before it is taken.
    const isUnread = usesFinger && element.closest(".crowded .middle .full");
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
  usesFinger = event.pointerType === "touch";
  if (!byId("popup").contains(event.target)) closePopup();
});
