// The board: a grid, or a map of spaces with their links. Lengths are in the scene's units.

import { zoomButtons } from "./camera.js";
import { cardElement, closeUp, describe, meter, piece, prices } from "./cards.js";
import { capital, color, h, seatColor, seatDot, seatMark, set, svg } from "./dom.js";
import { widestWord } from "./glyphs.js";
import { inspectable, target } from "./targets.js";
import { ghostOf, tileElement, tint } from "./tiles.js";

const MOST_PIECES = 3;
const RADIUS = 0.4;
const LANE = 0.22;

/** The corners of the smallest convex shape around the points. */
function outline(points) {
  const sorted = [...points].sort((a, b) => a.x - b.x || a.y - b.y);
  const turns = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > 0;
  const half = (list) =>
    list.reduce((hull, point) => {
      while (hull.length > 1 && !turns(hull.at(-2), hull.at(-1), point)) hull.pop();
      return [...hull, point];
    }, []);
  return [...half(sorted), ...half(sorted.reverse())].map(({ x, y }) => `${x},${y}`).join(" ");
}

/** Links that are made between the same two spaces lie side by side. */
function lane(line, lines, spaces) {
  const ends = (it) => [Math.min(it.start, it.end), Math.max(it.start, it.end)];
  const alike = lines.filter((it) => it.owner !== null && ends(it).join() === ends(line).join());
  const [a, b] = ends(line).map((end) => spaces[end]);
  const aside = ((alike.indexOf(line) - (alike.length - 1) / 2) * LANE) / (Math.hypot(b.x - a.x, b.y - a.y) || 1);
  return `translate(${(a.y - b.y) * aside} ${(b.x - a.x) * aside})`;
}

function link(line, lines, spaces) {
  const [a, b] = [spaces[line.start], spaces[line.end]];
  const isMade = line.owner !== null;
  const tint = { "--tint": isMade ? seatColor(line.owner) : color(line.badge.color) };
  const ends = { x1: a.x, y1: a.y, x2: b.x, y2: b.y };
  const angle = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  const tip = `translate(${b.x} ${b.y}) rotate(${angle}) translate(${-RADIUS} 0)`;
  return svg(
    "g.link",
    tint,
    { ".made": isMade, ".crossing": !isMade && a.region !== b.region },
    isMade && { transform: lane(line, lines, spaces) },
    svg("title", line.badge.name),
    isMade && svg("line.edge", ends),
    svg("line", ends),
    line.one_way && svg("path", { d: "M0 0 l-.2 .11 v-.22 z", transform: tip }),
  );
}

const claimOf = (area) => area.meters.find((it) => it.seat !== null);

function things(cards) {
  const isFew = cards.reduce((sum, card) => sum + card.count, 0) <= MOST_PIECES;
  return cards.map((card) => {
    if (!card.piece) return cardElement(card, "tile", { carried: true });
    return Array.from({ length: isFew ? card.count : 1 }, () => piece(isFew ? { ...card, count: 1 } : card, { silent: true }));
  });
}

/** Where several cells mean one move, as in a column, the first stands for them all. */
function echo(element, first) {
  const light = (isOn) => () => first.classList.toggle("aimed", isOn);
  return set(element, { ".echo": true, tabindex: -1, onpointerenter: light(true), onpointerleave: light(false) });
}

/** An edge or a route, short of the spaces at its ends. */
function bar({ span: [across, down], part }) {
  const length = Math.hypot(across, down) - (part === "route" ? 0.5 : 0.2);
  return h("span.bar", { "--length": length, "--angle": `${Math.atan2(down, across)}rad` });
}

/** What is printed on a route, in short. */
const facts = (face) => face.fields.map((it) => [it.number, it.badge?.symbol].filter((part) => part !== null).join("")).join(" ").trim();

/** The lowest cell of each column bears its letter, and the first of each row its number. */
function coordinates(spaces) {
  const [columns, rows] = [new Map(), new Map()];
  for (const space of spaces.filter((it) => it.cell)) {
    const [column, row] = space.cell.map((it) => `${space.region} ${it}`);
    if (!columns.has(column) || columns.get(column).y < space.y) columns.set(column, space);
    if (!rows.has(row) || rows.get(row).x > space.x) rows.set(row, space);
  }
  const [lettered, numbered] = [new Set(columns.values()), new Set(rows.values())];
  return (space) => [lettered.has(space) && h("span.column", space.cell[0]), numbered.has(space) && h("span.row", space.cell[1])];
}

const isDark = ({ cell }) => cell && (parseInt(cell[0].at(-1), 36) + cell[1]) % 2 === 1;

function spaceElement(space, label) {
  const { face, area, terrain } = space;
  const isCell = space.part === "cell";
  const symbol = face.symbol ?? terrain?.symbol;
  const claim = claimOf(area);
  const cards = area.piles.flatMap((pile) => pile.cards);
  // A laid tile is part of the board's picture.
  const loose = cards.filter((card) => !(isCell && card.faces[0]?.patches.length));
  const others = area.meters.filter((it) => it !== claim);
  const details = () =>
    h(
      "div",
      describe({ ...face, name: space.title, tags: [...face.tags, terrain?.name].filter(Boolean) }),
      prices(space.prices),
      h("div.meters", area.meters.map(meter)),
      cards.map((card) => card.faces.length > 0 && h("div.lying",
        card.owner !== null && seatDot(card.owner), `${card.count} ×`, closeUp(card))),
    );
  const element = h(
    `div.space.${space.part}`,
    { "--x": space.x, "--y": space.y, "--tint": color(face.color) ?? (terrain && tint(terrain)), "--seat": claim && seatColor(claim.seat) },
    { ".claimed": claim, ".picked": space.picked, ".recent": space.recent, ".held": loose.length > 0, ".bare": !symbol },
    { ".mapped": terrain, ".loaded": others.length > 0, "data-name": space.title },
    { ".winning": space.winning, ".dark": isDark(space), "data-place": space.title },
    space.moves.length > 0 && ghostOf(space.moves[0]),
    space.span && bar(space),
    space.part === "route" && !claim && facts(face) && h("span.fact", facts(face)),
    symbol && h("span.art", symbol),
    isCell ? label(space) : h("span.name", { "--widest": widestWord(face.name) }, face.name),
    claim && h("span.claim", { "data-news": `claim ${claim.seat}` }, claim.symbol ?? seatMark(claim.seat)),
    others.length > 0 && h("span.load", others.map((it) => it.number ?? it.badge?.symbol ?? it.symbol ?? "•").join(" ")),
    loose.length > 0 && h("div.pieces", { ".alone": loose.length === 1 && loose[0].count === 1 }, things(loose)),
  );
  const moves = [...space.moves, ...area.piles.flatMap((pile) => pile.moves), ...cards.flatMap((card) => (loose.includes(card) ? [] : card.moves))];
  if (!isCell || cards.length || others.length || terrain || space.prices.length) inspectable(element, details);
  return target(element, moves, { confirm: !isCell, closeUp: details });
}

function regionLabel(region) {
  const claim = claimOf(region.area);
  const cards = region.area.piles.flatMap((pile) => pile.cards);
  const label = h(
    "div.region",
    { "--x": region.x, "--y": region.y, "data-place": region.name },
    claim && seatDot(claim.seat),
    capital(region.name),
    region.area.meters.filter((it) => it !== claim).map(meter),
    things(cards),
  );
  if (claim) label.title = `${claim.name}: ${claim.text}`;
  return target(label, [...region.moves, ...region.area.piles.flatMap((pile) => pile.moves)]);
}

export function boardElement(board) {
  const { spaces, regions, grid } = board;
  const has = (part) => spaces.some((space) => space.part === part);
  const isTiled = board.tiles.length + board.previews.length > 0;
  const viewBox = `0 0 ${board.width} ${board.height}`;
  const lands = regions.map((region, number) => {
    const points = outline(spaces.filter((space) => space.region === number));
    const claim = claimOf(region.area);
    return svg("g", { "--seat": claim && seatColor(claim.seat) }, svg("polygon.shore", { points }), svg("polygon.land", { points }));
  });
  const lines = [...board.lines].sort((a, b) => (a.owner !== null) - (b.owner !== null));
  const label = coordinates(spaces);
  const firsts = new Map();
  const elements = spaces.map((space) => {
    const element = spaceElement(space, label);
    const key = space.moves.join();
    return key && firsts.has(key) ? echo(element, firsts.get(key)) : (firsts.set(key, element), element);
  });
  return h(
    "div.board-place",
    { "--shape": board.grows ? 1 : board.height / board.width },
    h(
      "div.board",
      { "--width": board.width, "--height": board.height, ".grid": grid && !regions.length, ".sea": regions.length > 0 },
      { ".hexes": board.hexes, ".fine": has("corner"), ".charted": has("route") && !grid, ".tiled": isTiled, ".growing": board.grows },
      svg("svg", { viewBox }, lands, lines.map((line) => link(line, lines, spaces))),
      elements,
      isTiled && svg("svg.tiles", { viewBox }, board.tiles.map(tileElement), svg("g.ghost")),
      regions.map(regionLabel),
    ),
    zoomButtons(),
  );
}
