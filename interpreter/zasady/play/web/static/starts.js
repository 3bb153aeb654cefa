// How a new game begins: as usual, with a chosen card in hand, or as the present one did.

import { current } from "./api.js";
import { h } from "./dom.js";
import { say } from "./catalogue.js";

const SAME = "*";

export function startChoice() {
  const element = h("div");
  const select = h("select", { id: "start-with" });
  const option = (value, text) => h("option", { value }, text);
  fetch(`api/starts?lang=${current().lang}`).then(async (answer) => {
    const { same, cards = [] } = await answer.json();
    if (!same && !cards.length) return;
    select.append(...(same ? [option(SAME, same)] : []), option("", say("usualStart")),
      ...cards.map(([id, name]) => option(id, say("inHand", name))));
    element.append(h("label", say("startWith"), select));
  }).catch(() => {});
  const fields = () => (select.value === SAME ? { same_start: true } : select.value ? { hand: [select.value] } : {});
  return { element, fields };
}
