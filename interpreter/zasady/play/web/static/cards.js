// Cards and pieces. A card is drawn "full" where it has to be read, and as a "tile" once it lies in play.

import { capital, color, h, seatColor, seatDot } from "./dom.js";
import { widestWord } from "./glyphs.js";
import { inspectable, isOpen, target } from "./targets.js";
import { tilePicture } from "./tiles.js";
import { say } from "./catalogue.js";

const SIDES = ["top", "left", "right", "bottom"];

const marksOf = (face) => face.fields.filter((field) => field.badge && field.number === null);
const numbersOf = (face) => face.fields.filter((field) => field.number !== null);
const isPlain = (card) => card.faces.length === 1 && !card.faces[0].text && numbersOf(card.faces[0]).length < 2;

export function badge({ name, symbol, color: tint }) {
  const word = [name.slice(0, 2), h("span.rest", name.slice(2))];
  return h("span.badge", { "--tint": color(tint), title: name, ".worded": !symbol }, symbol ?? word);
}

export function meter(it) {
  const isBar = it.number !== null && it.most !== null && it.most > 0 && it.most <= 12;
  const pips = isBar && h("span.pips", Array.from({ length: it.most }, (_, n) => h("i", { ".on": n < it.number })));
  const isCount = it.badge && it.text !== it.badge.name;
  return h(
    "span.meter",
    { "--tint": color(it.badge?.color ?? it.color), title: it.name, ".pictured": isCount && it.badge.symbol },
    { "data-news": `${it.name} ${it.badge?.name} ${it.text}` },
    it.symbol,
    isCount && it.badge.symbol && badge(it.badge),
    h("span.label", isCount ? it.badge.name : it.name),
    !isCount && it.badge?.symbol && badge(it.badge),
    it.seat !== null && seatDot(it.seat),
    h("b", it.text),
    pips,
  );
}

/** A lone number needs no name. */
function number(field, _, all) {
  const title = `${field.name}: ${field.text} ${field.badge?.name ?? ""}`;
  const unit = field.badge && (field.badge.symbol ?? h("small", field.badge.name));
  return h("span.number", { title }, !unit && all.length > 1 && h("small", field.name.slice(0, 1), h("span.tail", field.name.slice(1))), field.text, unit);
}

function prose(text) {
  // A sentence that opens with "Word:" starts a line of its own, as on a printed card.
  const lines = text.split(/\n|(?<=\.) (?=\p{Lu}\p{L}+: )/u);
  return lines.map((line) => {
    const [, label, rest] = line.match(/^(\p{L}+:)( .*)$/u) ?? [null, null, line];
    return h("p", label && h("b", label), rest);
  });
}

/** A record carries no pictures, so the symbol stands in for one that is missing. */
function picture(it, otherwise) {
  const image = h("img", { src: `picture/${encodeURIComponent(it.picture)}`, alt: "", draggable: "false" });
  image.addEventListener("error", () => image.replaceWith(otherwise ?? ""));
  return h("div.art.pictured", image);
}

function face(it, size) {
  const marks = marksOf(it).map((field) => badge(field.badge));
  const isOwnMark = marksOf(it).some((field) => field.badge.name === it.name);
  const numbers = numbersOf(it);
  // With no symbol, a lone number is what the card is known by.
  const value = !it.symbol && numbers.length === 1 && !numbers[0].badge && !it.text ? numbers[0].text : null;
  const fitsCorner = numbers.length < 2 && !numbers[0]?.badge;
  const art = it.symbol ?? value;
  return h(
    "div.face",
    { "--tint": color(it.color), ".tinted": color(it.color), ".own-mark": isOwnMark, ".bare": !art && !it.picture && !it.patches.length },
    { ".wordy": it.text.length > 70, "data-side": it.side },
    size === "full" && !value && h(fitsCorner ? "div.corner" : "div.figures", numbers.map(number)),
    size === "tile" && !fitsCorner && h("div.figures", numbers.map(number)),
    h("div.marks", marks),
    it.patches.length ? h("div.art.tiled", tilePicture(it, it.patches)) : it.picture ? picture(it, art) : art && h("div.art", art),
    h("div.name", { "--widest": widestWord(it.name) }, it.name),
    size === "full" && h("div.tags", { "--widest": widestWord(it.tags.join(" ")) }, it.tags.join(" · ")),
    size === "full" && h("div.text", { "--widest": widestWord(it.text) }, prose(it.text)),
  );
}

export function describe(it) {
  return h(
    "div.described",
    { "--tint": color(it.color) },
    h("h3", it.symbol && h("span.art", it.symbol), it.name),
    it.tags.length > 0 && h("div.tags", it.tags.join(" · ")),
    h("div.meters", it.fields.map(meter)),
    prose(it.text),
  );
}

export const prices = (list) => list.map((it) => h("p.tariff", h("b", `${it.name}: `), it.text));

/** What flights.js knows it by. */
const look = (card) => ({
  "data-look": card.faces.map((it) => `<${[it.name, ...it.fields.map((field) => field.text), card.owner].join()}>`).join(""),
  "data-count": card.count,
});

export function closeUp(card) {
  return h(
    "div",
    card.faces.map(describe),
    card.meters.length > 0 && h("div.meters", card.meters.map(meter)),
    prices(card.prices),
    card.points !== null && h("p.now", say("points", card.points)),
    card.really.length > 0 && [h("p.now", say("faceDown")), card.really.map(describe)],
  );
}

export function back(count) {
  return h("div.card.back", { ".thick": count > 1, "data-look": "", "data-count": count ?? 1 }, count !== null && h("span.count", count));
}

export function piece(card, options = {}) {
  const [first] = card.faces;
  const element = h(
    "span.piece",
    { "--seat": seatColor(card.owner), ".picked": card.picked, ".recent": card.recent, "aria-label": first.name },
    look(card),
    first.symbol ?? first.name.slice(0, 1),
    card.count > 1 && h("span.count", card.count),
  );
  return target(options.silent ? element : inspectable(element, () => closeUp(card)), card.moves, options);
}

/** The most moves that one click on the card can mean. */
export const reach = (card) => card.moves.filter(isOpen).length + Math.max(0, ...card.faces.map((it) => it.moves.filter(isOpen).length));

/** `options.most` is the best reach in the card's zone: what falls short of it is lit more dimly. */
export function cardElement(card, size, options = {}) {
  if (!card.faces.length) return back(card.count);
  if (card.piece) return piece(card, options);
  const faces = [...card.faces].sort((a, b) => SIDES.indexOf(a.side) - SIDES.indexOf(b.side));
  const byFace = faces.some((it) => it.moves.length);
  const aim = (element, moves) =>
    target(element, moves, { ...options, closeUp: () => closeUp(card), weak: moves.length < options.most });
  const shape = faces.length === 1 ? "whole" : faces[0].side === "left" ? "across" : "down";
  const element = h(
    `div.card.${isPlain(card) && !options.carried && !card.piles.length ? "plain" : size}.${shape}`,
    { ".picked": card.picked, ".recent": card.recent, ".face-down": card.face_down },
    look(card),
    card.owner !== null && { ".owned": true, "--seat": seatColor(card.owner) },
    faces.map((it) => aim(face(it, size), byFace ? [...it.moves, ...card.moves] : [])),
    card.count > 1 && h("span.count", `×${card.count}`),
    card.points !== null && h("span.points", card.points),
    card.meters.length > 0 && h("span.load", card.meters.map((it) => it.number ?? it.symbol ?? "•").join(" ")),
  );
  aim(inspectable(element, () => closeUp(card)), byFace ? [] : card.moves);
  return card.piles.length ? withLoad(element, card.piles) : element;
}

/** A thing with what it carries: around it where a zone has a side, and otherwise below. */
function withLoad(element, piles) {
  const slot = (pile) =>
    target(
      h("div.slot", { title: capital(pile.name), ".vacant": !pile.count },
        pile.cards.map((card) => cardElement(card, "tile", { carried: true }))),
      pile.moves,
    );
  const at = (side) => piles.filter((pile) => (pile.side ?? "bottom") === side).map(slot);
  const [top, left, right, bottom] = SIDES.map((side) => h(`div.around.${side}`, at(side)));
  return h("div.carrier", left, h("div.trunk", top, element, bottom), right);
}
