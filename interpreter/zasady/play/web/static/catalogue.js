// The wording of every language, as the server has it. What only the page says has keys that begin with "page.".

export const catalogues = await (await fetch("catalogues.json")).json();

export function say(key, ...blanks) {
  const words = catalogues[document.documentElement.lang];
  return (words[`page.${key}`] ?? words[key]).replaceAll("{}", () => blanks.shift());
}

/** A bot of one's own has no words but its name. */
export const botName = (name) => name.replace(/^\w+(?=$|:\d)/, (id) => catalogues[document.documentElement.lang][`seat.${id}`] ?? id);
