// Draws the whole page again for each step of a move, and whenever the server has news.

import { follow } from "./api.js";
import { isInHand, pileElement } from "./areas.js";
import { boardElement } from "./board.js";
import { byId, h, set, show } from "./dom.js";
import { showChanges, survey } from "./flights.js";
import { fit, reveal } from "./scaling.js";
import { keepFocus } from "./keys.js";
import { bar, notes, scores, updateLog } from "./panels.js";
import { beat, playBack, redraw } from "./playback.js";
import { prompt } from "./prompt.js";
import { seated } from "./seating.js";
import { closePopup, isMenuOpen } from "./targets.js";

const LONGEST_FLIGHT = 600;
const SCROLLED = ["#table", ".beside"];
let drawn = null;

function table(page) {
  const { board } = page.scene;
  const sheet = h("div.sheet", seated(page));
  return board ? [boardElement(board), h("div.beside", sheet)] : sheet;
}

function hand({ players, seat, outcome }) {
  const piles = seat === null ? [] : players[seat].area.piles.filter(isInHand);
  const shown = piles.filter((pile) => pile.count || pile.moves.length || (!outcome && pile === piles[0]));
  return shown.length > 0 && h("div.sheet", shown.map((pile) => pileElement(pile, "full", seat, true)));
}

function draw(page) {
  const focused = document.activeElement?.id;
  // The game menu has no moves in it, and should not snap shut whenever a bot plays.
  const keepsMenu = isMenuOpen() && !byId("popup").querySelector("[data-move]");
  if (!keepsMenu) closePopup();
  // Between two readers with secrets there is always a table for nobody, and no hand may be seen flying into that.
  const isSameTable = drawn?.lang === page.lang && (drawn.scene.seat === null) === (page.scene.seat === null);
  const before = isSameTable && drawn.scene !== page.scene && survey();
  const scrolled = SCROLLED.map((it) => document.querySelector(it)?.scrollTop);
  const isFirst = drawn === null;
  drawn = page;
  document.documentElement.lang = page.lang;
  document.title = `${page.scene.title} · Zasady`;
  const scrollLog = updateLog(byId("log"), page);
  show(byId("flights"));
  show(byId("bar"), bar(page));
  show(byId("notes"), notes(page));
  show(byId("table"), table(page)).classList.toggle("with-board", Boolean(page.scene.board));
  show(byId("hand"), hand(page.scene));
  show(byId("prompt"), prompt(page)).classList.toggle("asking", Boolean(page.scene.question));
  show(byId("scores"), scores(page.scene));
  fit(!page.thinking && !page.playing && page.curtain === null && !page.scene.question?.trail.length);
  scrollLog();
  SCROLLED.forEach((it, n) => document.querySelector(it)?.scrollTo(0, scrolled[n] ?? 0));
  const showTargets = () => reveal([...document.querySelectorAll(page.scene.question ? ".target" : ".winning")]);
  if (before) showChanges(before, Math.min(beat() * 0.8, LONGEST_FLIGHT), (changed) => (page.told && reveal(changed), showTargets()));
  else if (isFirst) (reveal([...document.querySelectorAll(".battle:first-child")]), showTargets());
  else showTargets();
  if (!keepsMenu) keepFocus(focused);
  if (!page.playing) set(document.body, { "data-version": page.version });
}

follow(playBack(draw));
document.addEventListener("pick", redraw);
// A phone's keyboard or address bar may change the height at any time, and must not close a menu.
addEventListener("resize", () => drawn && (isMenuOpen() || byId("dialog").open ? fit(true) : redraw()));
