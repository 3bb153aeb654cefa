// Zones and counters: the middle of the table, each player's place, and the hand.

import { back, cardElement, closeUp, meter, reach } from "./cards.js";
import { capital, color, h, pointsOf, seatColor, seatDot } from "./dom.js";
import { smallScreen } from "./scaling.js";
import { inspectable, target } from "./targets.js";
import { botName, say } from "./catalogue.js";

const MOST_FANNED = 13;
const MOST_IN_FULL = 14;

const names = (card) => card.faces.map((it) => it.name).join(" / ");

/** A deck stays face down when its top card is known, unless that very card can be chosen. */
const isHeap = (pile) => !pile.private && !pile.spread && (pile.face_down || (pile.closed && pile.stack && pile.count > 0 && !pile.cards.some(reach)));

function heap(pile) {
  const known = pile.cards.filter((card) => card.faces.length);
  const line = (card) => h("p", card.count > 1 && `${card.count} × `, names(card));
  const remembered = () => h("div.remembered", h("b", say("known")), known.map(line));
  const element = back(pile.count);
  if (pile.stack && pile.cards[0].faces.length) element.append(h("span.uppermost", say("onTop", names(pile.cards[0]))));
  return known.length ? inspectable(element, remembered) : element;
}

/** A card under its place in the row, and over its marks, which are read even where the card is not. */
function withMarks(card, options) {
  const unknown = () => target(back(card.count > 1 ? card.count : null), card.moves, options);
  return h(
    "div.marked",
    card.place !== null && h("small", say("placeNumber", card.place)),
    card.faces.length ? cardElement({ ...card, meters: [] }, "full", options) : unknown(),
    card.meters.map(meter),
  );
}

const spread = (pile) => h("div.cards.spread", pile.cards.map((card) => cardElement(card, "tile")));

function contents(pile, size, confirm) {
  if (!pile.count) return h("div.card.vacant");
  const options = { confirm, most: Math.max(...pile.cards.map(reach)) };
  if (isHeap(pile)) return heap(pile);
  if (pile.spread) return pile.cards.map((card) => withMarks(card, options));
  return pile.cards.map((card) => {
    const isFan = !card.faces.length && pile.private && card.count <= MOST_FANNED;
    return isFan ? h("div.fan", Array.from({ length: card.count }, () => back(null))) : cardElement(card, size, options);
  });
}

/** `seat` is its owner's, if it has one. */
export function pileElement(pile, size, seat = null, confirm = false) {
  const isSquared = pile.squared && !pile.spread && !isHeap(pile) && pile.count > 3 && !pile.cards.some(reach);
  const cards = h("div.cards", { ".squared": isSquared }, contents(pile, size, confirm));
  if (isSquared) {
    cards.querySelectorAll(".readable").forEach((it) => it.removeAttribute("tabindex"));
    inspectable(cards, () => [pile.cards[0].faces.length > 0 && closeUp(pile.cards[0]), spread(pile)]);
  }
  return h(
    "section.pile",
    { "--tint": color(pile.color), ".closed": pile.closed, ".empty": !pile.count, ".many": pile.count > 3 && !pile.spread && !isSquared },
    { "data-place": `${seat} ${pile.name}`, "data-seat": seat },
    h("h4", pile.symbol, pile.symbol && " ", capital(pile.name), pile.count > 0 && h("span.size", pile.count)),
    target(cards, pile.moves),
  );
}

/** A card with no number, no printed kind and no rules of its own only marks something. */
const isWorthReading = (card) => reach(card) || card.faces.some((it) => it.fields.length || it.code.length);

export function middle(scene, episodes = null) {
  const { meters } = scene.shared;
  const piles = scene.shared.piles.filter((pile) => pile.count || !pile.closed || pile.moves.length);
  if (!piles.length && !meters.length && !episodes) return null;
  const sizeOf = (pile) => ((pile.cards.length > MOST_IN_FULL && !pile.squared) || pile.cards.some((it) => it.piles.length) || !pile.cards.some(isWorthReading) ? "tile" : "full");
  const heaps = piles.filter(isHeap);
  const open = piles.filter((pile) => !heaps.includes(pile));
  return h(
    "div.middle",
    heaps.length > 0 && h("div.heaps", heaps.map((pile) => pileElement(pile, "full"))),
    open.map((pile) => pileElement(pile, sizeOf(pile))),
    episodes,
    meters.length > 0 && h("div.meters", meters.map(meter)),
  );
}

export const isInHand = (pile) => pile.private && !pile.closed;

/** Where there is no room to spread them out: how many they are, and on a tap, which. */
function folded(pile, seat) {
  const heap = h("span.meter", { "data-look": "", "data-count": pile.count }, h("span.label", capital(pile.name)), h("b", pile.count));
  return h("div.folded", { "data-place": `${seat} ${pile.name}`, "data-seat": seat }, pile.count ? inspectable(heap, () => spread(pile)) : heap);
}

/** At a round table, the central piles are drawn in the middle. */
export function mat(page, seat, isRound) {
  const { scene } = page;
  const player = scene.players[seat];
  const isHuman = page.seats[seat] === "human";
  const isOnlyHuman = isHuman && page.seats.filter((name) => name === "human").length === 1 && !page.review;
  const who = isOnlyHuman ? say("you") : botName(page.seats[seat]);
  const piles = player.area.piles.filter((pile) => !isInHand(pile) && !(isRound && pile.central));
  const score = player.score && h("span.score", { title: say("scores") }, pointsOf(player.score));
  const heading = h(
    "h2",
    seatDot(seat),
    player.name,
    h("small", who, player.team && ` · ${player.team}`, player.out && ` · ${say("is out")}`),
    scene.winners.includes(seat) && scene.winners.length < Math.max(2, scene.players.length) && h("span.crown", "♛"),
    score,
  );
  const isBrief = (it) => it.closed && !it.spread;
  const isFolded = (it) => isRound && smallScreen.matches && !it.closed && !it.moves.length && !it.cards.some(reach);
  const pile = (it) => (isFolded(it) ? folded(it, seat) : pileElement(it, "tile", seat, true));
  return h(
    "section.mat",
    { "--seat": seatColor(seat), ".deciding": scene.player === seat, ".out": player.out, "data-seat": seat, "data-place": seat },
    h("div.head", target(heading, player.moves), piles.filter(isBrief).map(pile)),
    player.area.meters.length > 0 && h("div.meters", player.area.meters.map((it) => (it.badge?.symbol ? inspectable(meter(it), () => meter(it)) : meter(it)))),
    h("div.piles", piles.filter((it) => !isBrief(it)).map(pile)),
  );
}
