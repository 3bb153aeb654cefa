// Draws the whole page again whenever the server has news.

import { follow } from "./api.js";
import { isInHand, mat, middle, pileElement } from "./areas.js";
import { boardElement } from "./board.js";
import { byId, h, set, show } from "./dom.js";
import { keepFocus } from "./keys.js";
import { bar, notes, scores, updateLog } from "./panels.js";
import { prompt } from "./prompt.js";
import { closePopup, isMenuOpen } from "./targets.js";

function table(page) {
  const { scene } = page;
  // Where the places are large, the reader's own comes first.
  const first = scene.board ? 0 : (scene.seat ?? 0);
  const mats = h("div.mats", scene.players.map((_, n) => mat(page, (first + n) % scene.players.length)));
  return scene.board ? [boardElement(scene.board), h("div.beside", middle(scene), mats)] : [middle(scene), mats];
}

function hand({ players, seat }) {
  const piles = seat === null ? [] : players[seat].area.piles.filter(isInHand);
  return piles.map((pile) => pileElement(pile, "full", true));
}

function draw(page) {
  const focused = document.activeElement?.id;
  // The game menu has no moves in it, and should not snap shut whenever a bot plays.
  const keepsMenu = isMenuOpen() && !byId("popup").querySelector("[data-move]");
  if (!keepsMenu) closePopup();
  document.documentElement.lang = page.lang;
  document.title = `${page.scene.title} · Zasady`;
  const scrollLog = updateLog(byId("log"), page.log);
  show(byId("bar"), bar(page));
  show(byId("notes"), notes(page));
  show(byId("table"), table(page)).classList.toggle("with-board", Boolean(page.scene.board));
  show(byId("hand"), hand(page.scene));
  show(byId("prompt"), prompt(page)).classList.toggle("asking", Boolean(page.scene.question));
  show(byId("scores"), scores(page.scene));
  scrollLog();
  byId("table").querySelector(".target")?.scrollIntoView({ block: "nearest" });
  if (!keepsMenu) keepFocus(focused);
  set(document.body, { "data-version": page.version });
}

follow(draw);
