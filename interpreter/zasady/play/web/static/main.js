// Draws the whole page again whenever the server has news.

import { current, follow } from "./api.js";
import { isInHand, mat, middle, pileElement } from "./areas.js";
import { boardElement } from "./board.js";
import { byId, h, set, show } from "./dom.js";
import { fit } from "./scaling.js";
import { keepFocus } from "./keys.js";
import { bar, notes, scores, updateLog } from "./panels.js";
import { prompt } from "./prompt.js";
import { closePopup, isMenuOpen } from "./targets.js";

function table(page) {
  const { scene } = page;
  // Where the places are large, the reader's own comes first.
  const first = scene.board ? 0 : (scene.seat ?? 0);
  const mats = h("div.mats", scene.players.map((_, n) => mat(page, (first + n) % scene.players.length)));
  const sheet = h("div.sheet", middle(scene), mats);
  return scene.board ? [boardElement(scene.board), h("div.beside", sheet)] : sheet;
}

function hand({ players, seat, outcome }) {
  const piles = seat === null ? [] : players[seat].area.piles.filter(isInHand);
  const shown = piles.filter((pile) => pile.count || !outcome);
  return shown.length > 0 && h("div.sheet", shown.map((pile) => pileElement(pile, "full", true)));
}

function draw(page) {
  const focused = document.activeElement?.id;
  // The game menu has no moves in it, and should not snap shut whenever a bot plays.
  const keepsMenu = isMenuOpen() && !byId("popup").querySelector("[data-move]");
  if (!keepsMenu) closePopup();
  document.documentElement.lang = page.lang;
  document.title = `${page.scene.title} · Zasady`;
  const { scrollTop } = byId("table");
  const scrollLog = updateLog(byId("log"), page);
  show(byId("bar"), bar(page));
  show(byId("notes"), notes(page));
  show(byId("table"), table(page)).classList.toggle("with-board", Boolean(page.scene.board));
  show(byId("hand"), hand(page.scene));
  show(byId("prompt"), prompt(page)).classList.toggle("asking", Boolean(page.scene.question));
  show(byId("scores"), scores(page.scene));
  fit(!page.thinking && page.curtain === null && !page.scene.question?.trail.length);
  scrollLog();
  byId("table").scrollTop = scrollTop;
  byId("table").querySelector(".target")?.scrollIntoView({ block: "nearest" });
  if (!keepsMenu) keepFocus(focused);
  set(document.body, { "data-version": page.version });
}

follow(draw);
document.addEventListener("pick", () => draw(current()));
