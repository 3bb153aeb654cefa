// What stands around the table: the top bar, notes about the rules, the scores and the log.

import { act, speak } from "./api.js";
import { gameMenu } from "./dialogs.js";
import { button, capital, h, seatColor, seatDot } from "./dom.js";
import { hint } from "./prompt.js";
import { hasNoSeat, isGuest, undoRequest, whoAmI } from "./sharing.js";
import { catalogues, say } from "./catalogue.js";

const unfolded = new Set();

/** A <details> that stays open when the page is drawn again. */
function fold(key, ...parts) {
  const ontoggle = ({ target }) => (target.open ? unfolded.add(key) : unfolded.delete(key));
  return h("details", { open: unfolded.has(key), ontoggle }, parts);
}

export function bar(page) {
  const languages = Object.keys(catalogues);
  const other = languages[(languages.indexOf(page.lang) + 1) % languages.length];
  return [
    h("h1", page.scene.title, page.expansions.length > 0 && h("small", ` + ${page.expansions.join(" + ")}`)),
    h("span.phase", page.scene.phase),
    whoAmI(page),
    !hasNoSeat(page) && button(say("undo"), () => act("undo"), { id: "undo", disabled: !page.can_undo }),
    !hasNoSeat(page) && button(say("hint"), hint, { id: "hint", disabled: !page.scene.question }),
    !isGuest(page) && button(`${say("menu")} ▾`, gameMenu, { id: "game-menu" }),
    button(catalogues[other].language, () => speak(other), { id: "language", lang: other }),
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
  const { problems, notice, notes: remarks, old_rules: oldRules, save_trouble: saveTrouble } = page;
  const errors = problems.filter((it) => it.severity === "error");
  const warnings = problems.filter((it) => it.severity !== "error");
  return [
    undoRequest(page),
    errors.length > 0 && h("div.note.error", h("b", say(oldRules ? "oldRules" : "fault")), errors.map(problem)),
    saveTrouble && h("div.note.error", { id: "save-trouble" }, saveTrouble),
    remarks.map((text) => h("div.note.warning.remark", text)),
    notice && h("div.note.notice", { ".warning": notice.is_cut }, notice.text),
    warnings.length > 0 &&
      h("div.note.warning", fold("warnings", h("summary", say("warnings", warnings.length)), warnings.map(problem))),
  ];
}

export function scores({ players }) {
  if (!players[0].score) return [];
  const cell = (it) => h("td", { title: it?.points == null && say("unknown") }, it?.points ?? "?");
  const parts = players.find((player) => player.parts.length)?.parts ?? [];
  const row = (part, index) => h("tr", h("th", { scope: "row" }, capital(part.name)), players.map((it) => cell(it.parts[index])));
  const items = (player, seat) => {
    const listed = player.parts.flatMap((part) => part.items);
    const line = ([name, points]) => h("li", h("span", name), h("b", points));
    return listed.length > 0 && fold(seat, h("summary", seatDot(seat), player.name), h("ul", listed.map(line)));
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
  const isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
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
  return () => isAtEnd && (box.scrollTop = box.scrollHeight);
}
