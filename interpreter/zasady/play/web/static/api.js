// Talks to the server, which holds the whole game.

import { byId } from "./dom.js";
import { dropUndrawable } from "./glyphs.js";
import { say } from "./catalogue.js";

const PATIENCE = 20_000;

let lang = sessionStorage.getItem("lang");
let page = null;
let draw = () => {};
let pending = null;
let waiting = new AbortController();
let toastTimer = null;

export const current = () => page;

/** The server leaves out the lines of the log that the page on show already has. */
function url(path, query = {}) {
  const known = page && { log: `${page.version}.${page.lang}` };
  return `api/${path}?${new URLSearchParams({ ...(lang && { lang }), ...known, ...query })}`;
}

function withWholeLog(fresh, before) {
  if (fresh.log_kept) fresh.log = [...before.log.slice(...fresh.log_kept), ...fresh.log];
  return fresh;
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
    const before = page;
    let fresh = null;
    let trouble = "offline";
    // A phone that has changed its network hears no more of the old connection.
    const watchdog = setTimeout(() => waiting.abort(), PATIENCE);
    try {
      const answer = await fetch(url("table", isCurrent ? { after: page.version } : {}), { signal });
      if (answer.status === 403 && page?.visitor) trouble = "noLink";
      if (answer.status === 429) trouble = null;
      if (!answer.ok) throw new Error(answer.statusText);
      fresh = answer.status === 200 ? withWholeLog(await answer.json(), before) : null;
      if (wasOffline) toast(null);
      wasOffline = false;
    } catch {
      wasOffline ||= !signal.aborted;
      if (!signal.aborted && trouble) toast(say(trouble));
      await pause(signal.aborted ? 0 : 1000);
    }
    clearTimeout(watchdog);
    if (fresh && !signal.aborted) accept(fresh);
  }
}

export function speak(language) {
  sessionStorage.setItem("lang", (lang = language));
  waiting.abort();
}

/** One request at a time for each page that is drawn. Gives the answer, or null if it was refused. */
async function post(address, body, signal) {
  if (pending) return null;
  const before = page;
  const request = { address };
  setPending(request);
  try {
    const answer = await fetch(address, { method: "POST", headers: { "content-type": "application/json" }, body, signal });
    const data = await answer.json();
    toast(answer.ok ? null : answer.status === 409 ? say("stale") : data.error);
    // News that came meanwhile may be later than this answer.
    if (data.version && page === before) {
      waiting.abort();
      accept(withWholeLog(data, before));
    }
    return answer.ok ? data : null;
  } catch {
    toast(say("offline"));
    return null;
  } finally {
    if (pending === request) setPending(null);
  }
}

export const act = (action, fields = {}) =>
  post(url(action), JSON.stringify({ version: page.version, ...fields }), AbortSignal.timeout(PATIENCE));
export const openRecord = (file) => post(url("open", { name: file.name }), file);
