// The strip above the hand: the question and its buttons, or whatever the game is waiting for.

import { act, current } from "./api.js";
import { badge, describe } from "./cards.js";
import { newGame } from "./dialogs.js";
import { button, byId, capital, h, seatDot } from "./dom.js";
import { takeScreen } from "./handover.js";
import { isGuest } from "./sharing.js";
import { inspectable, isOpen, moveButtons, openMenu, pick, play, priceTag, setPick, unpick } from "./targets.js";
import { say } from "./catalogue.js";

const MOST_BUTTONS = 24;

export function prompt(page) {
  const { scene } = page;
  if (page.review) return stepper(page);
  if (scene.outcome) {
    const buttons = [button(say("lookBack"), () => act("look_back")), button(say("newGame"), newGame, { ".main": true })];
    return [h("div.asked.outcome", scene.winners.map(seatDot), scene.outcome), !isGuest(page) && h("div.buttons", buttons)];
  }
  if (scene.question) return question(scene);
  const name = scene.players[scene.player].name;
  if (page.curtain !== null) {
    return [h("div.asked", seatDot(scene.player), say("handOver", name)), h("div.buttons", takeScreen())];
  }
  const latest = page.log.findLast((line) => line.role === "choice");
  return [
    h("div.asked", { ".thinking": page.thinking }, seatDot(scene.player), page.thinking ? say("thinking", name) : say(page.waits_for_human ? "waitingFor" : "stuck", name)),
    latest?.seat === scene.player && h("div.trail", latest.text),
  ];
}

function question({ question: asked, player }) {
  const numbers = asked.choices.map((_, number) => number).filter(isOpen);
  const picked = asked.choices[pick()];
  // Pieces are small, so their moves get buttons as well.
  const small = [...document.querySelectorAll(".piece.target")].flatMap((it) => it.dataset.moves.split(" ").map(Number));
  const loose = numbers.filter((number) => !asked.choices[number].placed || small.includes(number));
  const shown = loose.filter((number, place) => place < MOST_BUTTONS || asked.choices[number].declines);
  const buttons = shown.map((number, place) => {
    const choice = asked.choices[number];
    const onclick = () => play(number);
    const key = place < 9 && !/^\d+$/.test(choice.short) && h("kbd", place + 1);
    return h("button", { type: "button", "data-move": number, ".main": !choice.declines, onclick },
      key, choice.badge?.symbol && badge(choice.badge), capital(choice.partial ? choice.text : choice.short), priceTag(number));
  });
  const about = asked.about.map((face) =>
    inspectable(h("span.about", face.symbol, face.symbol && " ", face.name), () => describe(face)));
  const isYesOrNo = asked.about.length === 1 && asked.text.includes(asked.about[0].name);
  return [
    h("div.asked", seatDot(player), picked ? capital(picked.text) : asked.text, !isYesOrNo && about.length > 0 && [h("small", say("about")), about]),
    h("div.buttons", buttons),
    h("div.trail", isYesOrNo && asked.about[0].text ? asked.about[0].text : asked.trail.join(" › ")),
    (picked || asked.trail.length > 0) && button(`↶ ${say("back")}`, picked ? unpick : () => act("undo"), { ".quiet": true }),
    shown.length < numbers.length &&
      button(say("allMoves"), (event) => openMenu(event.currentTarget, moveButtons(numbers)), { ".quiet": true, id: "all-moves" }),
  ];
}

export async function hint() {
  const page = current();
  const answer = page.scene.question && (await act("hint"));
  if (!answer || page !== current()) return;
  const number = page.scene.question.choices.findIndex((choice) => choice.key === answer.move);
  if (page.scene.question.choices[number].after !== pick()) setPick(page.scene.question.choices[number].after);
  const marked = document.querySelectorAll(`[data-moves~="${number}"], #prompt [data-move="${number}"]`);
  marked.forEach((element) => element.classList.add("hinted"));
  marked[0]?.scrollIntoView({ block: "nearest" });
  const text = say("hinted", page.scene.question.choices[number].text);
  byId("prompt").querySelector(".trail").replaceChildren(h("b.advice", text));
}

export function step(to, seat = current().scene.seat) {
  return act("step", { to: Math.max(0, Math.min(to, current().review.moves)), seat });
}

function stepper({ review, scene }) {
  const jump = (text, name, to) => button(text, () => step(to), { id: `step-${name}`, "aria-label": say(name) });
  const option = (text, seat) => h("option", { value: seat ?? "", selected: seat === scene.seat }, text);
  const onchange = ({ target }) => step(review.at, target.value === "" ? null : Number(target.value));
  const slider = { id: "slider", type: "range", min: 0, max: review.moves, value: review.at };
  return [
    h("div.asked", say("moveOf", review.at, review.moves), scene.outcome && ` · ${scene.outcome}`),
    h("div.buttons", jump("⇤", "first", 0), jump("←", "previous", review.at - 1),
      jump("→", "next", review.at + 1), jump("⇥", "last", review.moves)),
    h("input", slider, { "aria-label": say("moveOf", review.at, review.moves), onchange: ({ target }) => step(Number(target.value)) }),
    h("label", say("seenBy"), " ", h("select", { id: "seen-by", onchange },
      scene.players.map((player, seat) => option(player.name, seat)), option(say("onlooker"), null))),
    button(say("closeRecord"), () => act("close"), { id: "close-record" }),
  ];
}
