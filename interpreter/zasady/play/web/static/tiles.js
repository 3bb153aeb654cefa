// Tiles as pictures: on a card, on the board, and where a move would lay one. A cell is 1 wide.

import { current } from "./api.js";
import { color, seatColor, svg } from "./dom.js";

const at = ({ x, y }) => `${x.toFixed(3)},${y.toFixed(3)}`;
const between = (a, b, share = 0.5) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
const MIDDLE = { x: 0, y: 0 };

/** For a kind with no colour of its own. */
function hue(name) {
  const turn = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 360, 7);
  return `hsl(${turn} 45% 62%)`;
}
export const tint = (badge) => color(badge.color) ?? hue(badge.name);

/** Clockwise; side n runs from corner n to the next. */
export function corners(sides) {
  const [radius, first] = sides === 6 ? [1 / Math.sqrt(3), -1 / 4] : [Math.SQRT1_2, -3 / 8];
  return Array.from({ length: sides + 1 }, (_, n) => {
    const angle = 2 * Math.PI * (first + n / sides);
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
}

/** Each part is a band that joins its edges, or a stub if it has just one. */
function bands({ edges, parts, sides }) {
  const ring = corners(sides);
  const mouth = (side) => between(ring[side], ring[side + 1]);
  return [...new Set(parts)].map((part) => {
    const [first, ...others] = parts.flatMap((it, side) => (it === part ? [mouth(side)] : []));
    const end = between(first, MIDDLE, 0.42);
    const path = others.length ? others.map((to) => `M${at(first)}Q0,0 ${at(to)}`).join("") : `M${at(first)}L${at(end)}`;
    return svg("g.band", { "--tint": tint(edges[part]) }, svg("path", { d: path }), !others.length && svg("circle", { cx: end.x, cy: end.y, r: 0.15 }));
  });
}

function wedges({ edges, sides }) {
  const ring = corners(sides);
  return edges.map((edge, side) => svg("polygon.wedge", { "--tint": tint(edge), points: [MIDDLE, ring[side], ring[side + 1]].map(at).join(" ") }));
}

function patchElement(patch, own, patches) {
  const ring = corners(patch.sides);
  const isOutside = (side) => {
    const step = between(MIDDLE, between(ring[side], ring[side + 1]), 2);
    return !patches.some((it) => Math.hypot(it.x - patch.x - step.x, it.y - patch.y - step.y) < 0.1);
  };
  const border = ring.slice(1).map((to, side) => (isOutside(side) ? `M${at(ring[side])}L${at(to)}` : "")).join("");
  return svg(
    "g",
    { transform: `translate(${at(patch)})` },
    svg("polygon.ground", { "--tint": patch.terrain ? tint(patch.terrain) : patch.edges.length ? null : own, points: ring.map(at).join(" ") }),
    wedges(patch),
    bands(patch),
    patch.terrain?.symbol && svg("text", patch.terrain.symbol),
    svg("path.border", { d: border }),
  );
}

export function tileElement({ badge, patches, x = 0, y = 0, owner = null, recent = false }) {
  const own = owner === null ? tint(badge) : seatColor(owner);
  return svg("g.laid", { transform: `translate(${x} ${y})`, ".recent": recent }, patches.map((it) => patchElement(it, own, patches)));
}

/** On its own, as large as its place lets it be. */
export function tilePicture(badge, patches) {
  const [xs, ys] = [patches.map((it) => it.x), patches.map((it) => it.y)];
  const [left, top] = [Math.min(...xs) - 0.62, Math.min(...ys) - 0.62];
  const viewBox = `${left} ${top} ${Math.max(...xs) + 0.62 - left} ${Math.max(...ys) + 0.62 - top}`;
  return svg("svg.tile-picture", { viewBox, "aria-hidden": "true" }, tileElement({ badge, patches }));
}

export const previewOf = (move) => current().scene.board?.previews.find((it) => it.move === move);

/** Handlers that show on the board what a move would lay. */
export function ghostOf(move) {
  const preview = previewOf(move);
  const place = (...parts) => () => document.querySelector(".board .ghost")?.replaceChildren(...parts);
  if (!preview) return null;
  const appear = () => place(tileElement(preview))();
  return { onpointerenter: appear, onfocus: appear, onpointerleave: place(), onblur: place() };
}
