// The strip above the hand: the question and its buttons, or whatever the game is waiting for.

import { act, current } from "./api.js";
import { badge, describe } from "./cards.js";
import { newGame } from "./dialogs.js";
import { button, byId, capital, h, seatDot } from "./dom.js";
import { takeScreen } from "./handover.js";
import { next, replay, skip, togglePause } from "./playback.js";
import { reveal } from "./scaling.js";
import { isGuest } from "./sharing.js";
import { inspectable, isOpen, moveButtons, openMenu, pick, play, priceTag, setPick, unpick } from "./targets.js";
import { say } from "./catalogue.js";

const MOST_BUTTONS = 24;

export function prompt(page) {
  const { scene } = page;
  if (page.review) return stepper(page);
  if (page.playing || (page.told && page.thinking)) return narration(page);
  if (scene.outcome) {
    const buttons = [button(say("lookBack"), () => act("look_back")), button(say("newGame"), newGame, { ".main": true })];
    return [h("div.asked.outcome", scene.winners.map(seatDot), scene.outcome), h("div.buttons", !isGuest(page) && buttons, again(page))];
  }
  if (scene.question) return question(page);
  const name = scene.players[scene.player].name;
  if (page.curtain !== null) {
    return [h("div.asked", seatDot(scene.player), say("handOver", name)), h("div.buttons", takeScreen())];
  }
  return [
    h("div.asked", { ".thinking": page.thinking }, seatDot(scene.player), page.thinking ? say("thinking", name) : say(page.waits_for_human ? "waitingFor" : "stuck", name)),
    h("div.trail", recap(page)),
    page.thinking && page.pace > 0 && skipButton(),
  ];
}

const skipButton = () => button(`${say("skipAhead")} »`, skip, { id: "skip", ".quiet": true });
const again = (page) => page.can_replay && button("↻", replay, { id: "replay", ".quiet": true, title: say("replay"), "aria-label": say("replay") });

/** What another player has just done. */
function recap({ told, scene }) {
  return told && told.seat !== scene.seat && h("span.recap", seatDot(told.seat), capital(told.lines.join(" · ")));
}

function narration({ told, scene, paused }) {
  const [first, ...rest] = told.lines;
  const pause = say(paused ? "resume" : "pause");
  return [
    h("div.told", seatDot(told.seat), h("p", h("b", `${scene.players[told.seat].name}: `), first, rest.length > 0 && h("small", ` · ${rest.join(" · ")}`))),
    h("div.buttons.remote",
      button(paused ? "▸" : "❙❙", togglePause, { id: "pause", ".quiet": true, title: pause, "aria-label": pause }),
      button(`${say("nextStep")} ›`, next, { id: "next-step", ".quiet": true }), skipButton()),
  ];
}

/** The steps of the move so far, but for one that the question itself begins with. */
const trail = (asked) => asked.trail.filter((it) => !asked.text.startsWith(`${capital(it)} – `)).join(" › ");

function question(page) {
  const { question: asked, player } = page.scene;
  const numbers = asked.choices.map((_, number) => number).filter(isOpen);
  const picked = asked.choices[pick()];
  // Pieces that share a space are small, so their moves get buttons as well.
  const small = [...document.querySelectorAll(".piece.target:not(.cell .alone *)")].flatMap((it) => it.dataset.moves.split(" ").map(Number));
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
    h("div.asked", seatDot(player), h("span.wording", picked ? capital(picked.text) : asked.text), !isYesOrNo && about.length > 0 && [h("small", say("about")), about]),
    h("div.buttons", buttons),
    h("div.trail", asked.price && h("b.price", capital(asked.price)),
      asked.effect ? h("span.effect", asked.effect) : asked.trail.length > 0 ? trail(asked) : recap(page)),
    h("div.tools",
      picked || asked.trail.length > 0 ? button(`↶ ${say("back")}`, picked ? unpick : () => act("undo"), { ".quiet": true }) : again(page),
      shown.length < numbers.length &&
        button(say("allMoves"), (event) => openMenu(event.currentTarget, moveButtons(numbers)), { ".quiet": true, id: "all-moves" })),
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
  reveal([...marked]);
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
