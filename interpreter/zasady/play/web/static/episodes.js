// Dice, battles and tricks, which stay in view after they have happened.

import { cardElement } from "./cards.js";
import { capital, color, h, seatDot } from "./dom.js";
import { inspectable } from "./targets.js";
import { say } from "./catalogue.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

function die({ name, symbol, color: tint }) {
  const pips = !symbol && Object.hasOwn(PIPS, name) && PIPS[name];
  const shown = pips ? Array.from({ length: 9 }, (_, n) => h("i", { ".on": pips.includes(n) })) : (symbol ?? name);
  const kinds = { ".pipped": pips, ".worded": !symbol && name.length > 3 };
  return h("span.die", { title: name, role: "img", "aria-label": name, "--tint": color(tint) }, kinds, shown);
}

function roll(part, players) {
  const dice = h("span.dice", { "data-news": JSON.stringify(part) }, part.dice.map(die));
  const inWords = () => h("p", part.dice.map((it) => it.name).join(", "));
  const caption = h("span.caption", h("b", seatDot(part.seat), players[part.seat].name), h("span", part.text));
  return h("div.roll", caption, inspectable(dice, inWords));
}

function episode({ battle, opening, parts, outcome, changes }, players) {
  const isTrick = parts[0].card !== null;
  const laid = (part) => h("div.laid-down", cardElement(part.card, "tile"), seatDot(part.seat));
  return h(
    "section.episode",
    { ".battle": battle, ".trick": isTrick, "data-news": battle && `${opening} ${outcome}` },
    isTrick && h("h4", say("lastTrick")),
    opening.map((text) => h("p", text)),
    isTrick ? h("div.cards", parts.map(laid)) : parts.map((part) => roll(part, players)),
    outcome.map((text) => h("p.result", text)),
    changes.map((it) => h("p.change", seatDot(it.seat), capital(it.text))),
  );
}

/** The last battle leads, so that a later throw does not push it out of sight. */
export function episodes({ episodes: all, players }) {
  const newest = [...all].reverse();
  const lead = newest.find((it) => it.battle);
  const ordered = lead ? [lead, ...newest.filter((it) => it !== lead)] : newest;
  const drawn = ordered.map((it) => episode(it, players));
  return all.length > 0 && h("div.episodes", drawn);
}
