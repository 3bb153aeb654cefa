// Draws the table and the hand as large as the window has room for, and keeps the targets in view.

import { aim, bringIntoView } from "./camera.js";
import { byId } from "./dom.js";

const SCALES = [1.5, 1.3, 1.15, 1, 0.92, 0.85, 0.78, 0.72, 0.66, 0.6, 0.54, 0.48];
const SMALLEST_READ = 0.85;
const SMALLEST_IN_HAND = 0.78;
const SMALLEST_WHOLE = { small: 1, large: 0.66 };
const HAND_SHARE = 0.2;
const NARROWEST_SHEET = { cards: 860, counters: 600 };
const NARROWEST_UPRIGHT = 630;
const LOW_ROW = 96;
const GAP = 10;
const HEADING = 30;
let tableScale = null;

/** A phone, either way up. layout.css and cards.css have the same query. */
export const smallScreen = matchMedia("(width < 600px), (height < 500px)");

/** The sheet is laid out wider or narrower than its box, and scaled back. Unlike `zoom`, browsers agree on this. */
function rescale(sheet, scale) {
  sheet.style.setProperty("--scale", scale);
  const height = sheet.offsetHeight;
  sheet.style.marginBottom = `${height * (scale - 1)}px`;
  return height * scale;
}

function fitHand(sheet) {
  const cards = [...sheet.querySelectorAll(".pile > .cards > *")];
  const tallest = Math.max(0, ...cards.map((it) => it.offsetHeight));
  const width = cards.reduce((sum, it) => sum + it.offsetWidth + GAP, HEADING * sheet.children.length);
  const room = sheet.parentElement.clientWidth - HEADING;
  const highest = Math.min(innerHeight, innerWidth) * HAND_SHARE;
  const low = SCALES.filter((scale) => scale >= SMALLEST_IN_HAND && (scale < 1 || tallest * scale <= highest));
  const scale = low.find((it) => width * it <= room) ?? SMALLEST_IN_HAND;
  // The strip keeps its height as cards come and go, or the table above it would jump.
  sheet.style.minHeight = `${(tallest * low[0]) / scale}px`;
  rescale(sheet, scale);
}

/** A phone's hand grows while it is one low row, and shrinks only if it would otherwise have to be scrolled. */
function fitSmallHand(sheet) {
  const room = parseFloat(getComputedStyle(sheet.parentElement).maxHeight) - 1.5 * GAP;
  SCALES.find((scale) => rescale(sheet, scale) <= (scale > 1 ? LOW_ROW : room));
}

/** Four places lie two and two, not three and one; and the second row runs backwards, so that they go clockwise. */
function evenOut(mats, width) {
  const narrowest = parseFloat(getComputedStyle(mats).getPropertyValue("--narrowest"));
  const rows = Math.ceil(mats.children.length / Math.max(1, Math.floor((width + GAP) / (narrowest + GAP))));
  const columns = Math.ceil(mats.children.length / rows);
  mats.style.setProperty("--columns", columns);
  [...mats.children].forEach((mat, n) => (mat.style.order = rows === 2 && n >= columns ? 99 - n : 0));
}

function span(elements) {
  const boxes = elements.map((it) => it.getBoundingClientRect()).filter((it) => it.height);
  return boxes.length ? [Math.min(...boxes.map((it) => it.top)), Math.max(...boxes.map((it) => it.bottom))] : [0, 0];
}

function fitTable(sheet, mayGrow) {
  const box = sheet.parentElement;
  const { paddingTop, paddingBottom, paddingLeft } = getComputedStyle(box);
  const width = box.clientWidth - 2 * parseFloat(paddingLeft);
  const room = box.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  const usual = NARROWEST_SHEET[sheet.querySelector(".piles .pile, .middle .full") ? "cards" : "counters"];
  const narrowest = room > width && !sheet.querySelector(".round") ? Math.min(usual, NARROWEST_UPRIGHT) : usual;
  const largest = box.matches(".beside") ? 1 : Math.max(1, box.clientWidth / narrowest);
  const scales = SCALES.filter((scale) => scale <= largest);
  const smallest = box.matches(".beside") ? 1 : SMALLEST_WHOLE[smallScreen.matches ? "small" : "large"];
  const targets = [...sheet.querySelectorAll(".target")];
  // Below the smallest scale for the whole table, it is enough that the targets fit. The rest is scrolled to.
  const fits = (scale) => {
    sheet.classList.toggle("crowded", scale < SMALLEST_READ);
    sheet.querySelectorAll(".mats").forEach((mats) => evenOut(mats, width / scale));
    const height = rescale(sheet, scale);
    const [top, bottom] = span(targets);
    return (scale > smallest ? height : bottom - top) <= room + 1 && sheet.scrollWidth <= sheet.clientWidth + GAP;
  };
  // Each try costs a layout, so the search starts from the last scale, which mostly still fits.
  let step = Math.max(0, scales.indexOf(tableScale));
  while (mayGrow && step > 0 && fits(scales[step - 1])) step--;
  while (!fits(scales[step]) && step < scales.length - 1) step++;
  tableScale = scales[step];
}

/** Scrolls as little as will do. If they do not all fit, the first are shown. */
export function reveal(elements) {
  bringIntoView(elements);
  for (const box of document.querySelectorAll("#table:not(.with-board), .beside, #hand")) {
    const [top, bottom] = span(elements.filter((it) => box.contains(it)));
    const around = box.getBoundingClientRect();
    if (bottom > top) box.scrollTop += Math.min(top - around.top - GAP / 2, Math.max(0, bottom - around.bottom + GAP / 2));
  }
}

/** Without `mayGrow` the table only shrinks, so that it does not swell and shrink with each small move. */
export function fit(mayGrow) {
  // The hand comes first, as the table gets the height that it leaves.
  byId("hand").querySelectorAll(".sheet").forEach(smallScreen.matches ? fitSmallHand : fitHand);
  aim();
  byId("table").querySelectorAll(".sheet").forEach((sheet) => fitTable(sheet, mayGrow));
  const spilling = [...document.querySelectorAll(".full > .face")].filter((it) => it.scrollHeight > it.clientHeight);
  spilling.forEach((face) => face.classList.add("tight"));
}
