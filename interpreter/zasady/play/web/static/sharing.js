// What a shared table adds: whose screen this is, consent to an undo, and the host's list of links.

import { act, current } from "./api.js";
import { button, byId, h, seatDot, show } from "./dom.js";
import { closePopup } from "./targets.js";
import { say } from "./catalogue.js";

export const isGuest = ({ visitor }) => Boolean(visitor) && visitor.role !== "host";
export const hasNoSeat = ({ visitor }) => Boolean(visitor) && visitor.seat === null;

export function whoAmI({ visitor, scene }) {
  if (!visitor) return null;
  if (visitor.seat === null) return h("span.visitor", say(visitor.role === "host" ? "youHost" : "youWatch"));
  return h("span.visitor", seatDot(visitor.seat), say("youAre", scene.players[visitor.seat].name));
}

export function undoRequest({ undo_request: request, visitor }) {
  if (!request) return null;
  const name = (seat) => say("player", seat + 1);
  if ("refused_by" in request) return h("div.note.warning.consent", say("undoRefused", name(request.refused_by)));
  const answer = (word, agree) => button(say(word), () => act("consent", { agree }), { id: `undo-${word}` });
  const isOwn = request.asker === visitor.seat;
  return h(
    "div.note.warning.consent",
    !isOwn && h("span", say("undoAsked", name(request.asker))),
    request.awaited ? h("span", say("undoAwaited", request.awaited.map(name).join(", "))) : [answer("agree", true), answer("refuse", false)],
    isOwn && answer("cancel", false),
  );
}

/** One at a time, so that nobody scans another's. */
export async function showLinks() {
  closePopup();
  const links = await (await fetch(`api/links?lang=${current().lang}`)).json();
  const shown = ({ name, url }, number) =>
    h("details.invitation", { name: "invitation" }, h("summary", name),
      h("img", { src: `api/links/${number}.svg`, alt: "", loading: "lazy" }),
      h("a", { href: url, target: "_blank", rel: "noreferrer" }, url));
  const dialog = byId("dialog");
  show(dialog, h("p", say("linksAdvice")), links.map(shown), h("div.buttons", button(say("close"), () => dialog.close()))).showModal();
}
