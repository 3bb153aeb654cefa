// Shows things on their way from place to place, by comparing the table before and after it is drawn anew.
// A thing has a data-look (empty if it is unknown) and a data-count, and lies in something with a data-place.

import { byId, h } from "./dom.js";

const MOST_FLIGHTS = 16;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** A thing that is covered by others is where its place is. */
function spot(element, place) {
  const box = (element.offsetWidth ? element : (place.querySelector("[data-look]") ?? place)).getBoundingClientRect();
  const size = element.offsetWidth ? [element.offsetWidth, element.offsetHeight] : null;
  return { element, size, x: box.left + box.width / 2, y: box.top + box.height / 2, width: box.width };
}

export function survey() {
  const heaps = new Map();
  for (const element of document.querySelectorAll("[data-place] [data-look]")) {
    const place = element.closest("[data-place]");
    const key = `${place.dataset.place}\n${element.dataset.look}`;
    if (!heaps.has(key)) heaps.set(key, { look: element.dataset.look, place, count: 0, spots: [] });
    heaps.get(key).count += Number(element.dataset.count);
    heaps.get(key).spots.push(spot(element, place));
  }
  const news = [...document.querySelectorAll("[data-news]")];
  return { heaps, news: new Map(news.map((it) => [`${it.closest("[data-place], .mat")?.dataset.place}\n${it.dataset.news}`, it])) };
}

/** One entry for each thing that the first survey has and the second lacks. */
function surplus(one, other) {
  return [...one.heaps].flatMap(([key, { look, place, count, spots }]) => {
    const length = Math.min(count - (other.heaps.get(key)?.count ?? 0), MOST_FLIGHTS);
    return Array.from({ length }, (_, n) => {
      const at = spots.at(-1 - n) ?? spots[0];
      return { ...at, look, place: place.dataset.place, seat: place.dataset.seat, isAlone: at.element.dataset.count === "1" };
    });
  });
}

const MATCHES = [
  (from, to) => from.look !== "" && from.look === to.look,
  (from, to) => from.seat === to.seat && (from.look === "" || to.look === "" || from.look.includes(to.look)),
  (from, to) => from.look === "" || to.look === "",
];

function fly(from, to, duration, delay) {
  const shown = to.size && (to.look || !from.size) ? to : from;
  if (!shown.size) return;
  const copy = shown.element.cloneNode(true);
  copy.querySelectorAll(".count, .points").forEach((it) => it.remove());
  for (const it of [copy, ...copy.querySelectorAll("*")]) {
    it.classList.remove("target", "readable", "picked", "recent");
    ["data-moves", "tabindex", "role"].forEach((name) => it.removeAttribute(name));
  }
  const [width, height] = shown.size;
  Object.assign(copy.style, { width: `${width}px`, height: `${height}px` });
  copy.style.setProperty("--size", `${width}px`);
  const at = (it) => ({ translate: `${it.x - width / 2}px ${it.y - height / 2}px`, scale: Math.min(1.5, it.width / width) });
  const flier = byId("flights").appendChild(h("div.flier", copy));
  flier.animate([at(from), at(to)], { duration, delay, easing: "ease-in-out", fill: "both" }).onfinish = () => flier.remove();
  if (to.size && to.isAlone) to.element.animate({ opacity: [0, 0] }, duration + delay);
}

/** `reveal` is given what has changed, to bring it into view. */
export function showChanges(before, duration, reveal) {
  const drawn = survey();
  const fresh = [...drawn.news].filter(([key]) => !before.news.has(key)).map(([, element]) => element);
  reveal([...surplus(drawn, before).map((it) => it.element), ...fresh.filter((it) => !it.matches(".meter"))]);
  if (stillness.matches || !duration) return;
  const after = survey();
  const [left, came] = [surplus(before, after), surplus(after, before)];
  let flown = 0;
  for (const matches of MATCHES) {
    for (const to of [...came]) {
      const at = left.findIndex((from) => from.place !== to.place && matches(from, to));
      if (at < 0) continue;
      const [from] = left.splice(at, 1);
      came.splice(came.indexOf(to), 1);
      if (flown < MOST_FLIGHTS) fly(from, to, duration, (flown++ * duration) / MOST_FLIGHTS);
    }
  }
  for (const element of [...came.map((it) => it.element), ...fresh.filter((it) => !it.matches(".episode"))]) {
    element.animate({ scale: [1.35, 1], filter: ["brightness(1.6)", "none"] }, { duration, easing: "ease-out" });
  }
}
