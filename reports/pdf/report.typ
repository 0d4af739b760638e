// The look of a report. All words come in as JSON strings, which Typst prints and never evaluates.

#let report = json(bytes(sys.inputs.report))

#let ink = rgb(report.colours.ink)
#let muted = rgb(report.colours.muted)
#let faint = rgb(report.colours.faint)
#let accent = rgb(report.colours.accent)
#let margin = (x: 20mm, top: 22mm, bottom: 20mm)
#let wash = luma(97%)
#let tones = (good: rgb("#1d7259"), bad: rgb("#a8321c"), unsure: rgb("#8a6210"), plain: accent)
#let signs = (good: "✓", bad: "✗", unsure: "?", plain: "")
#let serif = ("Libertinus Serif", ..report.fonts, "New Computer Modern", "DejaVu Sans Mono")
#let mono = ("DejaVu Sans Mono", ..serif)

#let caps(words, fill: muted, size: 7.5pt) = text(size: size, fill: fill, tracking: 0.08em, weight: "bold", upper(words))
#let sign(tone) = text(font: report.fonts, fill: tones.at(tone), weight: "bold", signs.at(tone))

#set document(title: report.title + ": " + report.kind, author: if report.author == "" { () } else { report.author }, description: report.front.verdict, date: none)
#set text(font: serif, size: 10.5pt, fill: ink, lang: "en", hyphenate: false)
#set par(leading: 0.58em, spacing: 0.95em)
#set heading(numbering: (..numbers) => if numbers.pos().len() == 1 { str(numbers.at(0)) })
#set page(
  paper: report.paper,
  margin: margin,
  header: context if here().page() > 1 {
    let sections = query(heading.where(level: 1)).filter(it => it.location().page() <= here().page())
    let opens = sections.filter(it => it.location().page() == here().page() and it.location().position().y < 32mm)
    let section = (..sections.filter(it => it.location().page() < here().page()), ..opens).last()
    set text(size: 8.5pt, fill: muted)
    grid(columns: (1fr, auto), emph(report.short_title), emph(if section.numbering == none { "Contents" } else { section.body }))
  },
  footer: context {
    set text(size: 8.5pt, fill: muted)
    grid(columns: (1fr, auto), report.footer, counter(page).display("1 of 1", both: true))
  },
)

// A name with no spaces in it may still have to fit a narrow column.
#let breakable(letters, body) = {
  show regex("[^\\s-]{" + str(letters) + ",}"): it => it.text.clusters().chunks(6).map(part => box(part.join())).join(h(0pt))
  body
}
#show: breakable.with(48)

#show heading.where(level: 1): it => block(spacing: 0pt, {
  set text(size: 18pt, weight: "regular")
  if it.numbering != none { text(fill: accent, counter(heading).display()) + h(0.6em) }
  it.body
})
#show heading.where(level: 2): it => block(spacing: 0pt, text(12pt, fill: accent, it.body))

// ---- The blocks of a section

#let ruled(it) = {
  set text(size: 8.8pt)
  set par(leading: 0.45em)
  let last = it.headings.len() - 1
  let heads = it.headings.map(words => text(weight: "bold", size: 8.3pt, words))
  let title = table.cell(colspan: last + 1, align: left, inset: (x: 0pt, bottom: 5pt), text(9.5pt, style: "italic", it.title))
  show: breakable.with(28)
  block(width: it.share * 100%, table(
    columns: it.widths.map(width => width * 1fr),
    align: (x, y) => (if it.numeric.at(x) { right } else { left }) + (if y == 1 { bottom } else { top }),
    inset: (x, y) => (
      left: if x == 0 { 0pt } else if it.numeric.at(x - 1) and not it.numeric.at(x) { 9pt } else { 3pt },
      right: if x == last { 0pt } else { 3pt },
      y: 3.6pt,
    ),
    stroke: (x, y) => (bottom: if y == 0 { 0.7pt + ink } else if y == 1 { 0.4pt + ink } else { 0.4pt + faint }),
    table.header(title, ..heads),
    ..it.rows.flatten(),
  ))
}

#let picture-height(it, width) = {
  let tallest = calc.clamp(17 * it.height, 122, 190) * 1mm // half a page, unless a long list of names needs more
  calc.min(0.8, width / (it.width * 1in), tallest / (it.height * 1in)) * it.height * 1in
}

#let picture(it) = {
  let height = picture-height(it, page.width - 2 * margin.x) * it.at("shrunk", default: 1)
  align(center, image(bytes(it.svg), format: "svg", height: height, width: height * it.width / it.height, alt: it.caption))
  set text(size: 9pt, fill: muted)
  block(above: 0.5em, text(weight: "bold")[Figure #it.number.] + " " + it.caption)
}

#let card(it) = {
  set text(size: 9pt)
  set par(leading: 0.45em, spacing: 0.8em)
  show: breakable.with(16)
  block(width: 100%, fill: accent, inset: (x: 7pt, y: 6pt), below: 0pt, text(11pt, fill: white, weight: "bold", it.name))
  block(width: 100%, inset: 7pt, above: 0pt, {
    let stat((name, value, was)) = box(inset: (right: 9pt), stack(
      spacing: 3pt,
      text(7.5pt, fill: muted, name),
      if was == none { text(11pt, weight: "bold", value) } else {
        text(fill: muted, strike(was)) + " " + text(11pt, weight: "bold", fill: tones.bad, value)
      },
    ))
    if it.stats.len() > 0 { par(leading: 0.8em, it.stats.map(stat).join(sym.zws)) }
    for (name, words) in it.lines { par(text(weight: "bold", name) + " " + words) }
    if it.record != "" { par(text(fill: muted, style: "italic", it.record)) }
  })
}

#let cards(it) = grid(columns: (1fr,) * it.across, column-gutter: 7pt, ..it.cards.map(each => grid.cell(fill: wash, card(each))))

// A share from 0 to 1 with its interval, over the band that it should be in. 50% is dashed.
#let gauge(it) = box(width: 100%, height: 11pt, baseline: 2pt, {
  let span(from, to, height, fill) = place(horizon, dx: from * 100%, rect(width: (to - from) * 100%, height: height, fill: fill))
  let dot(at, ..look) = place(horizon, dx: at * 100% - 2.8pt, circle(radius: 2.8pt, ..look))
  span(0, 1, 0.5pt, luma(70%))
  if it.band != none { span(..it.band, 9pt, accent.transparentize(78%)) }
  place(dx: 50%, line(angle: 90deg, length: 11pt, stroke: (paint: ink, thickness: 0.5pt, dash: (1.5pt, 1.2pt))))
  let (value, low, high) = it.share
  if it.before != none {
    span(calc.min(it.before, value), calc.max(it.before, value), 1pt, muted)
    dot(it.before, fill: white, stroke: 0.8pt + muted)
  }
  span(low, high, 2pt, tones.at(it.tone))
  dot(value, fill: tones.at(it.tone))
})

#let scoreboard(it) = {
  set text(size: 9.6pt)
  set par(leading: 0.4em)
  show: breakable.with(30)
  let scale = text(7.5pt, fill: muted, grid(columns: (1fr,) * 3, align: (left, center, right), "0%", "50%", "100%"))
  let heads = it.headings.map(words => caps(words, size: 6.8pt))
  block(below: 0.6em, table(
    columns: (1fr, auto, 48mm, auto, auto),
    align: (x, y) => horizon + if x == 1 { right } else { left },
    inset: (x, y) => (left: if x == 0 { 0pt } else { 6pt }, right: if x == 4 { 0pt } else { 6pt }, y: 4.2pt),
    stroke: (x, y) => (bottom: if y == 0 { 0.5pt + ink } else { 0.4pt + faint }),
    table.header(..heads.slice(0, 2), scale, ..heads.slice(2)),
    ..for row in it.rows {
      let status = text(fill: tones.at(row.tone), weight: "bold", row.status)
      let drawn = if row.share != none { gauge(row) }
      (row.fight, row.figure, drawn, row.wanted, if row.tone == "plain" { status } else { sign(row.tone) + " " + status })
    },
  ))
  block(above: 0.6em, text(8.3pt, fill: muted, it.key))
}

#let limits(it) = {
  set text(size: 9.6pt)
  set par(leading: 0.45em)
  table(
    columns: (auto, auto, 1fr),
    inset: (x, y) => (left: if x == 0 { 0pt } else { 8pt }, right: 0pt, y: 3.6pt),
    stroke: (x, y) => (top: if y > 0 { 0.4pt + faint }),
    ..for row in it.rows {
      let status = if row.tone == "plain" { text(fill: muted, row.status) } else {
        sign(row.tone) + " " + text(fill: tones.at(row.tone), weight: "bold", row.status)
      }
      (text(weight: "bold", row.factor), status, row.text)
    },
  )
}

#let item(it) = grid(
  columns: (1.6em, 1fr),
  text(fill: accent, weight: "bold", it.mark),
  {
    if it.lead != "" { text(weight: "bold", it.lead) + " " }
    it.text
    if it.small != "" { block(above: 0.5em, text(8.8pt, fill: muted, it.small)) }
    if it.parts.len() > 0 {
      set text(size: 9.8pt)
      let cells = it.parts.map(((label, words)) => (text(fill: muted, weight: "bold", label), words))
      block(above: 0.8em, below: 0.5em, grid(columns: (28mm, 1fr), row-gutter: 0.75em, ..cells.flatten()))
    }
  },
)

#let log(it) = block(stroke: (left: 1.5pt + faint), inset: (left: 9pt, y: 2pt), for (depth, words) in it.rows {
  set text(size: 8.8pt, weight: if depth == 0 { "bold" } else { "regular" }, style: if depth == 1 { "italic" } else { "normal" })
  block(spacing: 0.5em, inset: (left: depth * 0.8em), par(leading: 0.45em, hanging-indent: 1em, words))
})

#let section(it) = {
  block(below: 9pt, line(length: 100%, stroke: 1.2pt + accent))
  heading(it.title)
  block(above: 9pt, text(style: "italic", fill: muted, it.question))
}

// Each kind, with the space that goes above it.
#let kinds = (
  section: (section, 26pt),
  heading: (it => heading(level: 2, it.text), 19pt),
  lead: (it => text(size: 11.5pt, it.text), 11pt),
  text: (it => par(it.text), 10pt),
  notes: (it => text(size: 9.3pt, list(marker: text(fill: accent, "–"), spacing: 0.7em, ..it.items)), 11pt),
  command: (it => block(fill: wash, inset: 7pt, width: 100%, text(font: mono, size: 8pt, it.text)), 9pt),
  table: (ruled, 13pt),
  picture: (picture, 11pt),
  cards: (cards, 7pt),
  scoreboard: (scoreboard, 9pt),
  limits: (limits, 5pt),
  item: (item, 11pt),
  log: (log, 9pt),
)
#let body(it) = block(width: 100%, spacing: 0pt, kinds.at(it.kind).first()(it))
#let gap(it) = kinds.at(it.kind).last()
#let atoms(blocks) = blocks.map(it => if it.kind == "ranked" { it.items.map(each => (..each, kind: "item")) } else { it }).flatten()
#let flowed(atoms) = for it in atoms { v(gap(it), weak: true) + body(it) }

// ---- Filling pages
// A plot that is too tall for what is left of a page is shrunk a little, or else waits while the words and tables after
// it go first. Tables and logs are cut where the page ends.

#let least-scale = 0.74
#let fewest-rows = 3

#let tall(it) = measure(body(it), width: page.width - 2 * margin.x).height
#let leads-on(it) = it.kind in ("section", "heading", "lead") or (it.kind == "text" and it.text.ends-with(":"))

// As much of a block as fits in the room, and what is left of it; or none.
#let fitted(it, room) = {
  let height = tall(it)
  if height <= room { return (it, none) }
  if it.kind == "picture" {
    let drawn = picture-height(it, page.width - 2 * margin.x)
    let scale = (room - (height - drawn)) / drawn
    return if scale >= least-scale { ((..it, shrunk: scale * 0.995), none) }
  }
  if it.kind not in ("table", "log") or it.rows.len() < 2 * fewest-rows { return none }
  let first(count) = (..it, rows: it.rows.slice(0, count))
  let count = calc.min(it.rows.len() - fewest-rows, int(it.rows.len() * (room / height)))
  while count >= fewest-rows and tall(first(count)) > room { count -= 1 }
  if count < fewest-rows { return none }
  let more = if it.kind == "table" and not it.title.ends-with(", continued") { (title: it.title + ", continued") }
  (first(count), (..it, rows: it.rows.slice(count), ..more))
}

// The blocks of each page. The first has only `room` left.
#let paginated(queue, room) = {
  let whole = page.height - margin.top - margin.bottom - 2pt
  let pages = ()
  while queue.len() > 0 {
    let (placed, waiting, is-fresh) = ((), (), room == whole)
    while queue.len() > 0 {
      let count = queue.position(it => not leads-on(it))
      if count not in (none, 0) and queue.slice(count, calc.min(count + 2, queue.len())).map(it => it.kind) == ("text", "picture") {
        count += 1 // a heading and its opening words stay with their plot
      }
      let heads = queue.slice(0, if count == none { queue.len() - 1 } else { count })
      let next = queue.at(heads.len())
      let is-first = is-fresh and placed.len() == 0
      let above = (..heads, next).map(gap).sum() - if is-first { gap(queue.first()) } else { 0pt }
      let left = room - above - heads.map(tall).sum(default: 0pt)
      let (part, rest) = if waiting.len() > 0 and (next.kind == "picture" or heads.any(it => it.kind == "section")) {
        (none, none)
      } else { (fitted(next, left), (none, none)).find(it => it != none) }
      if part == none and is-first { part = next } // it is taller than any page
      if part != none {
        placed += (..heads, part)
        room = left - tall(part)
        queue = queue.slice(heads.len() + 1)
        if rest != none { queue.insert(0, rest); break }
      } else if next.kind == "picture" and heads.len() == 0 and room > whole / 6 {
        waiting.push(queue.remove(0))
      } else if waiting.len() > 0 and heads.any(it => it.kind == "section") and room > whole / 3 and next.kind != "picture" {
        placed += heads // a third of a page is too much to leave, so the next section starts ahead of the plot
        room -= heads.map(it => gap(it) + tall(it)).sum()
        queue = queue.slice(heads.len())
      } else if next.kind == "picture" and heads.any(it => it.kind == "lead") and room > whole / 3 {
        placed += heads // likewise, the opening words go ahead of their plot
        room -= heads.map(it => gap(it) + tall(it)).sum()
        queue = queue.slice(heads.len())
      } else { break }
    }
    pages.push(placed)
    (queue, room) = (waiting + queue, whole)
  }
  pages
}

// ---- Page one, whose lists give up their evidence and then their last items until it fits

#let masthead = {
  set text(fill: white)
  let it = report.front
  block(width: 100%, fill: accent.darken(25%), outset: (x: margin.x, top: margin.top), inset: (bottom: 7mm), {
    caps(report.kind, fill: rgb(report.colours.second), size: 9.5pt)
    h(1fr)
    text(size: 9.5pt, fill: accent.lighten(75%), report.file)
    let size = if report.title.clusters().len() > 36 { 21pt } else { 28pt }
    block(above: 1.1em, below: 1.2em, par(leading: 0.4em, text(size: size, report.title)))
    if report.author != "" { block(below: 0.9em, text(size: 11.5pt, "by " + report.author)) }
    if it.about != "" { block(below: 0.9em, text(size: 11.5pt, style: "italic", it.about)) }
    if it.credit != "" { block(above: 0.9em, text(size: 8.5pt, fill: accent.lighten(75%), it.credit)) }
  })
}

#let front(most, evidence) = {
  let it = report.front
  let tone = tones.at(it.tone)
  let cut(each) = if each.kind != "ranked" { each } else {
    let items = each.items.slice(0, calc.min(most, each.items.len()))
    (..each, items: items.enumerate().map(((place, item)) => if place < evidence { item } else { (..item, small: "") }))
  }
  masthead
  if it.note.len() > 0 { block(above: 5mm, width: 100%, fill: wash, inset: 9pt, for words in it.note { par(words) }) }
  block(above: 7mm, below: 5mm, width: 100%, stroke: (left: 3.5pt + tone), inset: (left: 12pt, y: 3pt), {
    block(below: 0.95em, text(size: 21pt, fill: tone, weight: "bold", it.verdict))
    text(size: 12pt, it.reason)
  })
  for part in it.parts {
    if part.title != "" { block(above: 1.7em, below: 0pt, sticky: true, caps(part.title, fill: accent, size: 9pt)) }
    flowed(atoms(part.blocks.map(cut)))
  }
}

#let contents = grid(
  columns: (1fr, 1.25fr),
  column-gutter: 12mm,
  if report.sections.len() > 0 {
    caps("Contents", fill: accent, size: 8.5pt)
    set outline.entry(fill: text(fill: luma(65%), repeat(gap: 0.3em)[.]))
    show outline.entry: it => link(it.element.location(), block(spacing: 0.65em, box(width: 1.5em, text(fill: accent, it.prefix())) + it.inner()))
    outline(title: none, depth: 1)
  },
  {
    caps("How to read it", fill: accent, size: 8.5pt)
    set text(size: 9.3pt)
    for words in report.guide { par(words) }
  },
)

#{
  show heading: none
  heading(numbering: none, "The verdict")
}
// The contents join page one if there is room. Their height is reckoned, since measuring an outline would not settle.
#context {
  let whole = page.height - margin.top - margin.bottom
  let spare(way) = whole - measure(front(..way), width: page.width - 2 * margin.x).height
  let ways = ((4, 4), (3, 3), (3, 1), (2, 2), (3, 0), (2, 1), (2, 0), (1, 0))
  let way = ways.find(way => spare(way) >= 0pt)
  let height = calc.max(66mm, 5mm * (report.sections.len() + 2))
  let listing = block(height: height, above: 9mm, below: 0pt, breakable: false, contents)
  let is-full = way == none or spare(way) < height + 10mm
  front(..if way == none { ways.last() } else { way })
  if is-full { pagebreak(weak: true) + listing } else { listing }
  let queue = report.sections.map(it => ((kind: "section", title: it.title, question: it.question), ..atoms(it.blocks)))
  for (number, placed) in paginated(queue.flatten(), if is-full { whole - height - 4pt } else { whole - 2pt }).enumerate() {
    if number > 0 or not is-full { pagebreak(weak: true) }
    flowed(placed)
  }
}

#if report.attached != none {
  pdf.attach(report.attached.name, bytes(report.attached.text), mime-type: "application/toml", description: "The game as it was analysed")
}
