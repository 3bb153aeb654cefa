// Where the players sit: clockwise from the reader, and round the middle if they play their cards into it.

import { isInHand, mat, middle, pileElement } from "./areas.js";
import { h, seatDot } from "./dom.js";
import { episodes } from "./episodes.js";

/** The reader sits at the bottom, and the others up the left side, along the top and down the right. */
function sideOf(turn, count) {
  const aside = Math.floor((count + 1) / 4);
  return turn === 0 ? "bottom" : turn <= aside ? "left" : turn >= count - aside ? "right" : "top";
}

function round(page, seats) {
  const { scene } = page;
  const at = (side) => h(`div.seated.${side}`, seats.filter((_, turn) => sideOf(turn, seats.length) === side).map((seat) => mat(page, seat, true)));
  const laid = (seat, turn) => {
    const piles = scene.players[seat].area.piles.filter((pile) => pile.central && !isInHand(pile));
    return h("div.in-front", { "--turn": turn / seats.length }, piles.map((pile) => pileElement(pile, "tile", seat)), seatDot(seat));
  };
  return h("div.round", ["bottom", "left", "top", "right"].map(at), h("div.centre", { "--seats": seats.length }, seats.map(laid)));
}

export function seated(page) {
  const { scene } = page;
  const first = scene.board ? 0 : (scene.seat ?? 0);
  const seats = scene.players.map((_, turn) => (first + turn) % scene.players.length);
  if (!scene.board && scene.players.some((player) => player.area.piles.some((pile) => pile.central))) {
    return [round(page, seats), middle(scene, episodes(scene))];
  }
  const mats = h("div.mats", seats.map((seat) => mat(page, seat, false)));
  return scene.board ? [mats, episodes(scene), middle(scene)] : [middle(scene, episodes(scene)), mats];
}
