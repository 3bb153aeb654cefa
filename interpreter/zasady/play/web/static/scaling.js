// Draws the table and the hand as large as the window has room for.

import { byId } from "./dom.js";

const SCALES = [1.5, 1.3, 1.15, 1, 0.92, 0.85, 0.78, 0.72, 0.66];
const SMALLEST_READ = 0.85;
const SMALLEST_IN_HAND = 0.78;
const HAND_SHARE = 0.2;
const NARROWEST_SHEET = { cards: 860, counters: 520 };
const GAP = 10;
const HEADING = 30;
let tableScale = null;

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

/** Four places lie two and two, not three and one. */
function evenOut(mats, width) {
  const narrowest = parseFloat(getComputedStyle(mats).getPropertyValue("--narrowest"));
  const rows = Math.ceil(mats.children.length / Math.max(1, Math.floor((width + GAP) / (narrowest + GAP))));
  mats.style.setProperty("--columns", Math.ceil(mats.children.length / rows));
}

function fitTable(sheet, mayGrow) {
  const box = sheet.parentElement;
  sheet.removeAttribute("style"); // Below a board, the box is as high as the unscaled sheet, up to a limit.
  const { paddingTop, paddingBottom, paddingLeft } = getComputedStyle(box);
  const width = box.clientWidth - 2 * parseFloat(paddingLeft);
  const room = box.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  const narrowest = NARROWEST_SHEET[sheet.querySelector(".piles .pile, .middle .full") ? "cards" : "counters"];
  const largest = box.matches(".beside") ? 1 : Math.max(1, box.clientWidth / narrowest);
  const scales = SCALES.filter((scale) => scale <= largest);
  const fits = (scale) => {
    sheet.classList.toggle("crowded", scale < SMALLEST_READ);
    evenOut(sheet.querySelector(".mats"), width / scale);
    return rescale(sheet, scale) <= room + 1 && sheet.scrollWidth <= sheet.clientWidth + GAP;
  };
  // Each try costs a layout, so the search starts from the last scale, which mostly still fits.
  let step = Math.max(0, scales.indexOf(tableScale));
  while (mayGrow && step > 0 && fits(scales[step - 1])) step--;
  while (!fits(scales[step]) && step < scales.length - 1) step++;
  tableScale = scales[step];
}

/** Without `mayGrow` the table only shrinks, so that it does not swell and shrink with each small move. */
export function fit(mayGrow) {
  // The hand comes first, as the table gets the height that it leaves.
  byId("hand").querySelectorAll(".sheet").forEach(fitHand);
  byId("table").querySelectorAll(".sheet").forEach((sheet) => fitTable(sheet, mayGrow));
  const spilling = [...document.querySelectorAll(".full > .face")].filter((it) => it.scrollHeight > it.clientHeight);
  spilling.forEach((face) => face.classList.add("tight"));
}

addEventListener("resize", () => fit(true));
