// What stands around the table: the top bar, notes about the rules, the scores and the log.

import { act, speak } from "./api.js";
import { gameMenu } from "./dialogs.js";
import { button, byId, capital, h, pointsOf, seatColor, seatDot } from "./dom.js";
import { hint } from "./prompt.js";
import { hasNoSeat, isGuest, undoRequest, whoAmI } from "./sharing.js";
import { catalogues, say } from "./catalogue.js";

const unfolded = new Set();

/** A <details> that stays open when the page is drawn again. */
function fold(key, ...parts) {
  const ontoggle = ({ target }) => (target.open ? unfolded.add(key) : unfolded.delete(key));
  return h("details", { open: unfolded.has(key), ontoggle }, parts);
}

/** On a phone, only its icon is shown. */
const tool = (icon, text, onclick, more) => button(h("span.label", text), onclick, { "data-icon": icon, "aria-label": text }, more);

export function bar(page) {
  const languages = Object.keys(catalogues);
  const other = languages[(languages.indexOf(page.lang) + 1) % languages.length];
  return [
    h("div.titles",
      h("h1", page.scene.title, page.expansions.length > 0 && h("small", ` + ${page.expansions.join(" + ")}`)),
      h("span.phase", page.scene.phase)),
    whoAmI(page),
    !hasNoSeat(page) && tool("↶", say("undo"), () => act("undo"), { id: "undo", disabled: !page.can_undo }),
    !hasNoSeat(page) && tool("?", say("hint"), hint, { id: "hint", disabled: !page.scene.question }),
    tool("☰", say(page.scene.players[0].score ? "scoresAndLog" : "log"), () => document.body.classList.toggle("with-side"), { id: "side-toggle" }),
    tool("⋯", `${say("menu")} ▾`, gameMenu, { id: "game-menu" }),
    button(other.toUpperCase(), () => speak(other), { id: "language", lang: other, title: catalogues[other].language }),
  ];
}

function problem({ path, line, cell, message, source, chain }) {
  return h(
    "div.problem",
    path && h("b.place", { title: path }, `${path.split(/[\\/]/).at(-1)}, ${cell ?? say("line", line)}: `),
    message,
    source && source.join("").trim() && h("pre", source[0], h("mark", source[1] || " "), source[2]),
    chain.length > 0 && h("small", chain.join(" ← ")),
  );
}

export function notes(page) {
  const { scene, problems, notice, notes: remarks, old_rules: oldRules, save_trouble: saveTrouble } = page;
  const errors = problems.filter((it) => it.severity === "error");
  const warnings = problems.filter((it) => it.severity !== "error");
  return [
    undoRequest(page),
    errors.length > 0 && h("div.note.error", h("b", say(oldRules ? "oldRules" : "fault")), errors.map(problem)),
    scene.faults.length > 0 && h("div.note.error", h("b", say("score fails")), scene.faults.map(problem)),
    saveTrouble && h("div.note.error", { id: "save-trouble" }, saveTrouble),
    remarks.map((text) => h("div.note.warning.remark", text)),
    notice && h("div.note.notice", { ".warning": notice.is_cut }, notice.text),
    warnings.length > 0 &&
      h("div.note.warning", fold("warnings", h("summary", say("warnings", warnings.length)), warnings.map(problem))),
  ];
}

function priceList(prices) {
  const line = (it) => h("li", h("b", it.name), h("span", it.text));
  return prices.length > 0 && h("div.prices", fold("prices", h("summary", say("prices")), h("ul", prices.map(line))));
}

export const scores = ({ players, prices }) => [players[0].score && scoreTable(players), priceList(prices)];

function scoreTable(players) {
  const cell = (it) => h("td", { title: it.points === null && say(it.fails ? "score fails" : "unknown") }, pointsOf(it));
  const { parts } = players[0];
  const row = (part, index) => h("tr", h("th", { scope: "row" }, capital(part.name)), players.map((it) => cell(it.parts[index])));
  const items = (player, seat) => {
    const line = ([name, points]) => h("li", h("span", name), h("b", points));
    const lines = (part) => (part.items.length ? part.items : part.points === 0 ? [] : [[capital(part.name), pointsOf(part)]]);
    const list = h("ul", player.parts.flatMap(lines).map(line), h("li.total", h("span", say("total")), h("b", pointsOf(player.score))));
    return player.parts.some((part) => part.items.length) && fold(seat, h("summary", seatDot(seat), player.name), list);
  };
  return [
    h(
      "table",
      h("tr", h("th", h("h2", say("scores"))),
        players.map((player, seat) => h("th", { scope: "col", title: player.name, "aria-label": player.name }, seatDot(seat)))),
      parts.map(row),
      h("tr.total", h("th", { scope: "row" }, say("total")), players.map((player) => cell(player.score))),
    ),
    players.map(items),
  ];
}

function logLine({ role, text, seat, depth, fresh }) {
  return h(
    `li.${role}`,
    { ".fresh": fresh, ".inner": role === "phase" && depth > 0 && seat === null },
    role === "phase" && seat !== null && { ".turn": true, "--seat": seatColor(seat) },
    text.replace(/(\d) → (?=-?\d)/g, "$1\u00a0→\u00a0"),
  );
}

let logged = [];
let loggedStart = 0;

/** Only the lines that have changed are made anew, as a log grows long. */
export function updateLog(box, { log: lines, log_start: start }) {
  const [heading, list] = box.children;
  const keys = lines.map((line) => JSON.stringify(line));
  const gone = logged.splice(0, Math.max(0, start - loggedStart)).length;
  [...list.children].slice(0, gone).forEach((item) => item.remove());
  loggedStart = start;
  let same = 0;
  while (same < keys.length && keys[same] === logged[same]) same++;
  [...list.children].slice(same).forEach((item) => item.remove());
  list.append(...lines.slice(same).map(logLine));
  heading.textContent = say("log");
  logged = keys;
  return followLog;
}

// The log follows the game unless the reader has scrolled it back, whatever happens to the size of its box.
let logFollows = true;
let logTop = 0;

function followLog() {
  if (logFollows) byId("log").scrollTop = byId("log").scrollHeight;
  logTop = byId("log").scrollTop;
}

byId("log").addEventListener("scroll", ({ target: { scrollHeight, scrollTop, clientHeight } }) => {
  logFollows = scrollHeight - scrollTop - clientHeight < 40 || (logFollows && scrollTop >= logTop);
  logTop = scrollTop;
});
new ResizeObserver(followLog).observe(byId("log"));

document.addEventListener("pointerdown", ({ target }) => target.closest("#side, #side-toggle") || document.body.classList.remove("with-side"));
