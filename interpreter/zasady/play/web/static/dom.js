// Builds elements. Text only ever becomes text nodes, so nothing from a rule file is read as markup.

const SEAT_COLORS = ["#d9453a", "#2f7fd6", "#3fa33a", "#8e55c9", "#0fa3b1", "#e06fa8", "#e2762a", "#66757f"];
const SEAT_MARKS = "✕○△□◇☆+=";

export const byId = (id) => document.getElementById(id);
export const seatColor = (seat) => SEAT_COLORS[seat % SEAT_COLORS.length];
export const seatMark = (seat) => SEAT_MARKS[seat] ?? String(seat + 1);
export const pointsOf = (part) => part.points ?? (part.fails ? "!" : "?");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** An author's colour, if it is nothing but a colour. */
export const color = (text) => (text && CSS.supports("color", text) && !/var\(|\\/i.test(text) ? text : null);

function fill(element, classes, parts) {
  element.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (part === null || part === undefined || part === false || part === "") continue;
    if (part instanceof Node || typeof part !== "object") element.append(part);
    else set(element, part);
  }
  return element;
}

/** Keys are attributes, `--variables`, `.classes` (on if true) and `onevents`. */
export function set(element, properties) {
  for (const [key, value] of Object.entries(properties)) {
    if (value === null || value === undefined || value === false) continue;
    if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (key.startsWith(".")) element.classList.toggle(key.slice(1), Boolean(value));
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  return element;
}

/** h("div.card", {title: "..."}, children...) */
export function h(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElement(tag), classes, parts);
}

export function svg(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

export function show(element, ...parts) {
  element.replaceChildren();
  return fill(element, [], parts);
}

export const button = (text, onclick, ...more) => h("button", { type: "button", onclick }, text, ...more);
export const seatDot = (seat) => h("span.seat-dot", { "--seat": seatColor(seat), "aria-hidden": "true" }, seatMark(seat));
