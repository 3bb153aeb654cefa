// The game menu, and the seating of a new game.

import { current, openRecord } from "./api.js";
import { button, byId, h, seatDot, show } from "./dom.js";
import { SPEEDS, setSpeed, speed } from "./playback.js";
import { actOnce } from "./presses.js";
import { startChoice } from "./starts.js";
import { isGuest, showLinks } from "./sharing.js";
import { closePopup, openMenu } from "./targets.js";
import { botName, say } from "./catalogue.js";

export function gameMenu(event) {
  const download = (what) => h("a.button", { href: `download/${what}?lang=${current().lang}`, download: "", onclick: closePopup }, say(what));
  const open = () => (closePopup(), byId("file").click());
  openMenu(
    event.currentTarget,
    !isGuest(current()) && [
      h("div.options", current().visitor && button(say("links"), showLinks),
        button(say("newGame"), newGame), button(say("open"), open), download("record"), download("test")),
      h("p.aside", say("spoilers")),
      current().test_advice && h("p.aside", current().test_advice),
    ],
    h("label.speed", say("speed"), h("select", { id: "speed", onchange: ({ target }) => setSpeed(target.value) },
      Object.keys(SPEEDS).map((value) => h("option", { value, selected: value === speed() }, say(value))))),
    current().saved_in && h("p.aside", say("savedIn", current().saved_in)),
    h("p.aside.for-keys", say("keys")),
    h("p.aside.for-fingers", say("fingers")),
  );
}

export function newGame() {
  closePopup();
  const { bots, players: [fewest, most], seats, can_undo: hasBegun, scene, review } = current();
  const chosen = Array.from({ length: most }, (_, seat) => (bots.includes(seats[seat]) ? seats[seat] : "greedy"));
  let count = Math.max(fewest, Math.min(seats.length, most));
  const select = (values, selected, onchange, name = String) =>
    h("select", { onchange: ({ target }) => onchange(target.value) },
      values.map((value) => h("option", { value, selected: value === selected }, name(value))));
  const rows = h("div.seats");
  const row = (name, seat) =>
    h("label", seatDot(seat), say("player", seat + 1),
      select(bots, name, (value) => (chosen[seat] = value), botName));
  const list = () => show(rows, chosen.slice(0, count).map(row));
  const counts = Array.from({ length: most - fewest + 1 }, (_, n) => fewest + n);
  const dialog = byId("dialog");
  const opening = startChoice();
  const start = async () => (await actOnce("new", { seats: chosen.slice(0, count), ...opening.fields() })) && dialog.close();
  show(
    dialog,
    h("h2", say("newGame")),
    most > fewest && h("label", say("players"), select(counts, count, (value) => ((count = Number(value)), list()))),
    list(),
    opening.element,
    (review || (hasBegun && !scene.outcome)) && h("p.aside", say("endsGame")),
    h("div.buttons", button(say("cancel"), () => dialog.close()), button(say("start"), start, { ".main": true })),
  ).showModal();
}

byId("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await openRecord(target.files[0]);
  target.value = "";
});
