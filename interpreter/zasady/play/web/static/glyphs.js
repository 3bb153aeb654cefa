// What the reader's fonts make of an author's text.

const SIZE = 24;
const UNASSIGNED = "\u{10FFFD}";
const pen = new OffscreenCanvas(SIZE, SIZE).getContext("2d", { willReadFrequently: true });
pen.font = `700 ${SIZE}px ${getComputedStyle(document.documentElement).fontFamily}`;

function remembered(work) {
  const known = new Map();
  return (text) => (known.has(text) ? known : known.set(text, work(text))).get(text);
}

const picture = remembered((letter) => {
  pen.clearRect(0, 0, SIZE, SIZE);
  pen.fillText(letter, 0, SIZE * 0.8);
  return new Uint32Array(pen.getImageData(0, 0, SIZE, SIZE).data.buffer).join();
});

/** Without a font for emoji, all of them come out as the same empty box. */
const canDraw = (symbol) => picture([...symbol][0] ?? "") !== picture(UNASSIGNED);

/** A symbol that cannot be drawn is treated as not given, so that the name stands in for it. */
export function dropUndrawable(data) {
  if (typeof data?.symbol === "string" && !canDraw(data.symbol)) data.symbol = null;
  if (data && typeof data === "object") Object.values(data).forEach(dropUndrawable);
}

/** The width of the widest word, in em: print is made smaller so that no word has to be broken. */
export const widestWord = remembered((text) =>
  Math.max(1, ...text.split(/\s|(?<=-)/, 200).map((word) => pen.measureText(word).width / SIZE)).toFixed(2));
