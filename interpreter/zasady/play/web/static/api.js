// Talks to the server, which holds the whole game.

import { byId } from "./dom.js";
import { dropUndrawable } from "./glyphs.js";
import { say } from "./catalogue.js";

let lang = sessionStorage.getItem("lang");
let page = null;
let draw = () => {};
let pending = null;
let waiting = new AbortController();
let toastTimer = null;

export const current = () => page;

function url(path, query = {}) {
  return `api/${path}?${new URLSearchParams(lang ? { lang, ...query } : query)}`;
}

function toast(text) {
  clearTimeout(toastTimer);
  Object.assign(byId("toast"), { textContent: text ?? "", hidden: !text });
  toastTimer = setTimeout(() => (byId("toast").hidden = true), 6000);
}

function setPending(request) {
  pending = request;
  document.body.toggleAttribute("aria-busy", request !== null);
}

function accept(fresh) {
  if (page && fresh.version === page.version && fresh.lang === page.lang) return;
  dropUndrawable(fresh.scene);
  page = fresh;
  setPending(null);
  draw(page);
}

const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export async function follow(onPage) {
  draw = onPage;
  for (let wasOffline = false; ; ) {
    // Bots that move in no time are drawn a few moves at once.
    if (page?.thinking) await pause(120);
    const { signal } = (waiting = new AbortController());
    const isCurrent = page && (!lang || lang === page.lang);
    let fresh = null;
    try {
      const answer = await fetch(url("table", isCurrent ? { after: page.version } : {}), { signal });
      if (!answer.ok) throw new Error(answer.statusText);
      fresh = answer.status === 200 ? await answer.json() : null;
      if (wasOffline) toast(null);
      wasOffline = false;
    } catch {
      wasOffline ||= !signal.aborted;
      if (!signal.aborted) toast(say("offline"));
      await pause(signal.aborted ? 0 : 1000);
    }
    if (fresh && !signal.aborted) accept(fresh);
  }
}

export function speak(language) {
  sessionStorage.setItem("lang", (lang = language));
  waiting.abort();
}

/** One request at a time for each page that is drawn. Gives the answer, or null if it was refused. */
async function post(address, body) {
  if (pending) return null;
  const before = page;
  const request = { address };
  setPending(request);
  try {
    const answer = await fetch(address, { method: "POST", headers: { "content-type": "application/json" }, body });
    const data = await answer.json();
    toast(answer.ok ? null : answer.status === 409 ? say("stale") : data.error);
    // News that came meanwhile may be later than this answer.
    if (data.version && page === before) {
      waiting.abort();
      accept(data);
    }
    return answer.ok ? data : null;
  } catch {
    toast(say("offline"));
    return null;
  } finally {
    if (pending === request) setPending(null);
  }
}

export const act = (action, fields = {}) => post(url(action), JSON.stringify({ version: page.version, ...fields }));
export const openRecord = (file) => post(url("open", { name: file.name }), file);
