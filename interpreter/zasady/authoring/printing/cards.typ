// Lays out the cards of cards.json. Its strings are only ever shown, never evaluated.

#let data = json("cards.json")
#let (width, height) = data.size.map(side => side * 1mm)
#let (columns, rows) = data.grid
#let bleed = data.bleed * 1mm
// Lengths are given for a card 63 mm wide.
#let unit = calc.min(width / 63, height / 63)
#let smallest = 5pt
#let ink = rgb("#1d1d1b")

#set document(title: data.title)
#set text(font: ("Noto Sans", "DejaVu Sans Mono", "Noto Emoji", "Noto Sans Symbols"), fill: ink)
#set text(lang: if data.lang.len() == 2 { data.lang } else { "en" })
#set par(leading: 0.5em, spacing: 0.75em)

#let paint(channels, otherwise) = if channels == none { otherwise } else { rgb(..channels) }
#let is-light(colour) = oklab(colour).components().first() > 72%
// Dark enough to be read on white.
#let readable(colour) = if is-light(colour) { colour.darken(38%) } else { colour }
#let sign(string) = text(font: ("Noto Sans", "Noto Emoji", "Noto Sans Symbols", "DejaVu Sans Mono"), string)

// The largest of the sizes at which `make` fits, and whether it does.
#let fitted(make, room, largest) = {
  let size = largest
  let fits(size) = measure(make(size), width: room.width).height <= room.height
  while size > smallest and not fits(size) { size = calc.max(smallest, size * 0.93) }
  (make(size), fits(size))
}

// A size at which no word is wider than its line.
#let word-size(string, room, size, ..style) = {
  let widest = calc.max(1pt, ..string.split().map(word => measure(text(size: size, ..style, word)).width))
  calc.max(smallest, size * calc.min(1, room / widest))
}

#let disc(body, colour, diameter) = box(
  height: diameter, radius: diameter / 2, fill: white, stroke: 0.3 * unit + readable(colour),
  inset: (x: 0.6 * unit),
  context box(
    width: calc.max(diameter - 1.2 * unit, measure(body).width), height: 100%,
    align(center + horizon, body),
  ),
)

#let mark(it, diameter) = {
  let colour = paint(it.color, ink)
  let body = if it.symbol != none { text(size: diameter * 0.72, top-edge: "bounds", bottom-edge: "bounds", sign(it.symbol)) } else { text(size: diameter * 0.36, it.name) }
  disc(text(fill: readable(colour), weight: "semibold", body), colour, diameter)
}

#let figures(numbers, size) = numbers.enumerate().map(((place, it)) => box({
  if place == 0 or numbers.at(place - 1).name != it.name { text(size: size * 0.8, it.name + " ") }
  text(size: size * 1.2, weight: "bold", it.text)
  if it.unit != none { text(size: size * 1.1, " " + sign(it.unit)) }
})).join(h(0.6em, weak: true))

#let art(face, colour, room) = {
  if face.picture != none {
    image(face.picture, width: room.width, height: room.height, fit: "contain")
  } else if face.symbol != none {
    let size = calc.min(room.height * 0.8, 30 * unit)
    let wide = measure(text(size: size, sign(face.symbol))).width
    text(size: size * calc.min(1, room.width * 0.85 / calc.max(wide, 1pt)), fill: readable(colour), top-edge: "bounds", bottom-edge: "bounds", sign(face.symbol))
  }
}

// A card with nothing to read: what it is stands large in the middle, and small in two corners.
#let plain-face(face, colour) = {
  let value = if face.symbol != none { face.symbol } else if face.numbers.len() == 1 { face.numbers.first().text }
  let signs = face.marks.map(it => text(fill: readable(paint(it.color, ink)), if it.symbol != none { sign(it.symbol) } else { text(size: 0.4em, it.name) }))
  let corner = text(size: 7 * unit, weight: "bold", fill: readable(colour), stack(spacing: 1.6 * unit, ..(value, ..signs).filter(it => it != none).map(it => align(center, if type(it) == str { sign(it) } else { it }))))
  place(top + left, box(corner))
  place(bottom + right, rotate(180deg, box(corner)))
  layout(room => block(width: 100%, height: 100%, align(center + horizon, stack(
    spacing: 4 * unit,
    art((..face, symbol: value), colour, (width: room.width * 0.7, height: room.height * 0.42)),
    if face.name != value { text(size: word-size(face.name, room.width * 0.7, 5 * unit, weight: "semibold"), weight: "semibold", face.name) },
    if face.symbol != none and face.numbers.len() > 0 { figures(face.numbers, 3.2 * unit) },
    text(size: 2.8 * unit, style: "italic", face.tags),
  ))))
}

#let worded-face(face, colour, number) = layout(room => {
  let is-narrow = room.width < 40 * unit
  let is-large = not is-narrow and room.height > 60 * unit
  let diameter = if is-narrow { 7 * unit } else { 8 * unit }
  let has-corner = face.numbers.len() == 1 and face.numbers.first().unit == none
  let corner = if has-corner { disc(text(size: diameter * 0.62, weight: "bold", face.numbers.first().text), ink, diameter) }
  let marks = face.marks.map(it => mark(it, diameter)).join(h(0.5 * unit))
  let pen = if data.saves_ink and face.color != none { readable(colour) } else { ink }
  let title(room) = {
    let size = word-size(face.name, room, if is-narrow { 3.7 * unit } else if is-large { 5.2 * unit } else { 4.3 * unit }, weight: "bold")
    align(center + horizon, {
      set par(leading: 0.35em, spacing: 0pt)
      text(size: size, weight: "bold", fill: pen, face.name)
      if face.tags != "" {
        v(1.3 * unit)
        text(size: word-size(face.tags, room, 2.6 * unit), style: "italic", face.tags)
      }
    })
  }
  let beside = calc.max(measure(corner).width, measure(marks).width)
  let head = if is-narrow or beside > room.width / 4 {
    stack(spacing: 1.8 * unit, if beside > 0pt { grid(columns: (1fr, auto), corner, marks) }, title(room.width))
  } else {
    grid(columns: (beside, 1fr, beside), column-gutter: unit, corner, title(room.width - 2 * beside - 2 * unit), align(right, marks))
  }
  let body(size) = if face.lines.len() > 0 or (face.numbers.len() > 0 and not has-corner) {
    block(width: 100%, inset: 1.5 * unit, radius: 1.2 * unit, fill: if not data.saves_ink { white }, stroke: if data.saves_ink { (top: 0.2 * unit + colour) }, {
      set text(size: size, hyphenate: is-narrow)
      if not has-corner and face.numbers.len() > 0 { align(center, par(figures(face.numbers, size))) }
      for (label, rest) in face.lines { par(strong(label) + rest) }
    })
  }
  let gap = 1.5 * unit
  let left = room.height - measure(head, width: room.width).height - 2 * gap
  let largest = calc.max(smallest, if is-narrow { 3 * unit } else if is-large { 4 * unit } else { 3.2 * unit })
  // The picture keeps some room, as long as the text is still easy to read.
  let wanted = if face.picture != none { left * 0.45 } else if face.symbol != none { 8 * unit } else { 0pt }
  let is-roomy = measure(body(largest * 0.8), width: room.width).height <= left - wanted
  let (words, fits) = fitted(body, (width: room.width, height: if is-roomy { left - wanted } else { left }), largest)
  let free = left - measure(words, width: room.width).height
  if not fits [#metadata(number) <overfull>]
  // With nothing to look at, the text takes the middle.
  let above = calc.max(0pt, if wanted > 0pt { free } else { free / 2 })
  block(width: 100%, height: 100%, clip: not fits, grid(
    columns: 100%, rows: (auto, above, auto), row-gutter: gap, head,
    align(center + horizon, if free > 5 * unit { art(face, colour, (width: room.width, height: free)) }),
    words,
  ))
})

#let face-box(face, number, outer, is-whole) = {
  let colour = paint(face.color, luma(90))
  let is-plain = is-whole and face.lines.len() == 0 and face.numbers.len() < 2
  let inset = outer.pairs().map(((side, is-edge)) => (side, if is-edge { bleed + 3.2 * unit } else { 1.6 * unit })).to-dict()
  box(
    width: 100%, height: 100%, inset: inset,
    fill: if not (data.saves_ink or is-plain) { color.mix((colour, 22%), (white, 78%), space: rgb) },
    if is-plain { plain-face(face, paint(face.color, ink)) } else { worded-face(face, colour, number) },
  )
}

#let front(number) = {
  let faces = data.cards.at(number).faces
  let is-across = faces.len() > 1 and faces.first().side == "left"
  let parts = faces.enumerate().map(((place, face)) => {
    let (first, last) = (place == 0, place == faces.len() - 1)
    let outer = if is-across { (top: true, bottom: true, left: first, right: last) } else { (top: first, bottom: last, left: true, right: true) }
    face-box(face, number, outer, faces.len() == 1)
  })
  let (count, stroke) = ((1fr,) * faces.len(), 0.35 * unit + ink)
  box(width: width + 2 * bleed, height: height + 2 * bleed, {
    grid(columns: if is-across { count } else { 1fr }, rows: if is-across { 1fr } else { count }, ..parts)
    for n in range(1, faces.len()) {
      let share = 100% * n / faces.len()
      let (start, end) = if is-across { ((share, 0%), (share, 100%)) } else { ((0%, share), (100%, share)) }
      place(top + left, line(start: start, end: end, stroke: stroke))
    }
  })
}

#let back(number) = {
  let colour = paint(data.cards.at(number).back, rgb("#33506b"))
  let pen = if data.saves_ink { readable(colour) } else if is-light(colour) { ink } else { white }
  box(width: width + 2 * bleed, height: height + 2 * bleed, inset: bleed + 6 * unit, fill: if not data.saves_ink { colour },
    box(width: 100%, height: 100%, radius: 3 * unit, stroke: 0.5 * unit + pen, inset: 3 * unit, clip: true, layout(room => {
      let size = word-size(data.title, room.width, 6.5 * unit, weight: "bold")
      block(width: 100%, height: 100%, align(center + horizon, text(size: size, weight: "bold", fill: pen, data.title)))
    })),
  )
}

#let order = data.cards.enumerate().map(((number, card)) => (number,) * card.copies).flatten()
#let cell = (width + 2 * bleed, height + 2 * bleed)
#let at(column, row, body, origin: (0pt, 0pt)) = place(top + left, dx: origin.at(0) + column * cell.at(0), dy: origin.at(1) + row * cell.at(1), body)

#if data.page == none {
  // Tabletop Simulator shows the last place of a sheet for a card that is hidden in a hand.
  for numbers in order.chunks(columns * rows - 1) {
    page(width: columns * width, height: rows * height, margin: 0pt, fill: white, {
      for (n, number) in numbers.enumerate() { at(calc.rem(n, columns), calc.quo(n, columns), front(number)) }
      at(columns - 1, rows - 1, back(order.first()))
    })
  }
  page(width: width, height: height, margin: 0pt, fill: white, at(0, 0, back(order.first())))
} else {
  let (across, down) = data.page.map(side => side * 1mm)
  // The grid is centred, so its mirror image on the other side of the sheet lies exactly behind it.
  let origin = ((across - columns * cell.at(0)) / 2, (down - rows * cell.at(1)) / 2)
  let cuts(axis, count) = range(count).map(n => (bleed, cell.at(axis) - bleed).map(it => origin.at(axis) + n * cell.at(axis) + it)).flatten().dedup()
  let stroke = 0.25pt + black
  let marks = {
    let segment(start, end) = place(top + left, line(start: start, end: end, stroke: stroke))
    for x in cuts(0, columns) {
      segment((x, 0pt), (x, origin.at(1) - 0.7mm))
      segment((x, down - origin.at(1) + 0.7mm), (x, down))
    }
    for y in cuts(1, rows) {
      segment((0pt, y), (origin.at(0) - 0.7mm, y))
      segment((across - origin.at(0) + 0.7mm, y), (across, y))
    }
    // The marks in the margin go with the first cut, so each corner has a cross too.
    for x in cuts(0, columns) { for y in cuts(1, rows) {
      segment((x - 1.2mm, y), (x + 1.2mm, y))
      segment((x, y - 1.2mm), (x, y + 1.2mm))
    } }
  }
  set page(width: across, height: down, margin: 0pt)
  for (sheet, numbers) in order.chunks(columns * rows).enumerate() {
    let places = numbers.enumerate().map(((n, number)) => (calc.rem(n, columns), calc.quo(n, columns), number))
    page({
      if sheet == 0 { pdf.attach(data.inventory.name, bytes(data.inventory.text), mime-type: "application/json") }
      for (column, row, number) in places { at(column, row, front(number), origin: origin) }
      marks
    })
    if data.backs {
      // A sheet is turned over its long edge, which for a page that lies sideways is its top.
      page(for (column, row, number) in places {
        if across < down { at(columns - 1 - column, row, back(number), origin: origin) } else { at(column, rows - 1 - row, rotate(180deg, back(number)), origin: origin) }
      })
    }
  }
}
