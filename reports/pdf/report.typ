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

#set document(title: report.title + ": " + report.kind, description: report.front.verdict, date: none)
#set text(font: serif, size: 10.5pt, fill: ink, lang: "en", hyphenate: false)
#set par(leading: 0.58em, spacing: 0.95em)
#set heading(numbering: (..numbers) => if numbers.pos().len() == 1 { str(numbers.at(0)) })
#set page(
  paper: report.paper,
  margin: margin,
  header: context if here().page() > 1 {
    let sections = query(heading.where(level: 1)).filter(it => it.location().page() <= here().page())
    let opens = sections.filter(it => it.location().page() == here().page() and it.location().position().y < 30mm)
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

#show heading.where(level: 1): it => block(above: 2.3em, below: 0.75em, sticky: true, width: 100%, {
  block(below: 9pt, line(length: 100%, stroke: 1.2pt + accent))
  set text(size: 18pt, weight: "regular")
  if it.numbering != none { text(fill: accent, counter(heading).display()) + h(0.6em) }
  it.body
})
#show heading.where(level: 2): it => block(above: 1.7em, below: 0.7em, sticky: true, text(12pt, fill: accent, it.body))

// In a sentence, a key of the game file such as `turn_order` is set as words in italics, and `orc.armour` as words.
#let prose(body) = {
  show regex(report.keys): it => emph(it.text.replace("_", " "))
  show regex(report.choices): it => {
    it.text.split(" in place of ").map(each => emph(each.replace("_", " "))).join(" in\u{a0}place of ")
  }
  show regex(report.stats): it => {
    let parts = it.text.replace(regex("\\.count$"), ".head count").replace("_", " ").split(".")
    let side = if parts.len() > 2 and parts.first().len() == 1 { " (side " + parts.remove(0) + ")" }
    parts.first() + "'s " + parts.slice(1).map(part => if part.len() <= 2 { upper(part) } else { part }).join(" ") + side
  }
  body
}

// ---- The blocks of a section

#let ruled(it) = {
  set text(size: 8.8pt)
  set par(leading: 0.45em)
  let last = it.headings.len() - 1
  let heads = it.headings.map(words => text(weight: "bold", size: 8.3pt, words))
  let title = table.cell(colspan: last + 1, align: left, inset: (x: 0pt, bottom: 5pt), text(9.5pt, style: "italic", it.title))
  show: breakable.with(28)
  block(above: 1.3em, below: 1.3em, width: it.share * 100%, breakable: it.rows.len() > 12, table(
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

#let picture(it) = block(above: 1.1em, below: 1.1em, breakable: false, width: 100%, layout(room => {
  let tallest = calc.clamp(17 * it.height, 122, 190) * 1mm // half a page, unless a long list of names needs more
  let scale = calc.min(0.8, room.width / (it.width * 1in), tallest / (it.height * 1in))
  align(center, image(bytes(it.svg), format: "svg", width: it.width * 1in * scale, alt: it.caption))
  set text(size: 9pt, fill: muted)
  block(above: 0.5em, text(weight: "bold")[Figure #it.number.] + " " + it.caption)
}))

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

#let cards(it) = for row in it.cards.chunks(it.across) {
  block(breakable: false, spacing: 7pt, grid(
    columns: (1fr,) * it.across,
    column-gutter: 7pt,
    ..row.map(each => grid.cell(fill: wash, card(each))),
  ))
}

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
  block(above: 0.9em, below: 0.6em, table(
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

#let ranked(it) = for (number, item) in it.items.enumerate(start: 1) {
  block(above: 0.95em, below: 0.95em, breakable: false, prose(grid(
    columns: (1.6em, 1fr),
    text(fill: accent, weight: "bold", if it.numbered { str(number) } else { "•" }),
    {
      if item.lead != "" { text(weight: "bold", item.lead) + " " }
      item.text
      if item.small != "" { block(above: 0.5em, text(8.8pt, fill: muted, item.small)) }
    },
  )))
}

#let log(it) = block(stroke: (left: 1.5pt + faint), inset: (left: 9pt, y: 2pt), for (depth, words) in it.lines {
  set text(size: 8.8pt, weight: if depth == 0 { "bold" } else { "regular" }, style: if depth == 1 { "italic" } else { "normal" })
  block(spacing: 0.5em, sticky: depth == 0 and words != it.lines.last().last(), inset: (left: depth * 0.8em), par(leading: 0.45em, hanging-indent: 1em, words))
})

#let kinds = (
  heading: it => heading(level: 2, prose(it.text)),
  lead: it => block(sticky: it.sticks, prose(text(size: 11.5pt, it.text))),
  text: it => block(sticky: it.text.ends-with(":"), par(prose(it.text))),
  notes: it => block(below: 1.5em, breakable: it.items.len() > 5, text(size: 9.3pt, list(marker: text(fill: accent, "–"), spacing: 0.7em, ..it.items.map(prose)))),
  command: it => block(fill: wash, inset: 7pt, width: 100%, text(font: mono, size: 8pt, it.text)),
  table: ruled,
  picture: picture,
  cards: cards,
  scoreboard: scoreboard,
  ranked: ranked,
  log: log,
)
#let typeset(blocks) = for it in blocks { kinds.at(it.kind)(it) }

// ---- Page one, whose lists give up their evidence and then their last items until it fits

#let masthead = {
  set text(fill: white)
  let it = report.front
  block(width: 100%, fill: accent.darken(25%), outset: (x: margin.x, top: margin.top), inset: (bottom: 9mm), {
    caps(report.kind, fill: rgb(report.colours.second), size: 9.5pt)
    h(1fr)
    text(size: 9.5pt, fill: accent.lighten(75%), report.file)
    let size = if report.title.clusters().len() > 36 { 21pt } else { 30pt }
    block(above: 1.2em, below: 1.3em, par(leading: 0.4em, text(size: size, report.title)))
    if it.about != "" { block(below: 0.9em, text(size: 11.5pt, style: "italic", it.about)) }
    if it.credit != "" { block(above: 0.9em, text(size: 8.5pt, fill: accent.lighten(75%), it.credit)) }
  })
}

#let front(most, evidence) = {
  let it = report.front
  let tone = tones.at(it.tone)
  let cut(each) = if each.kind != "ranked" { each } else {
    let items = each.items.slice(0, calc.min(most, each.items.len()))
    (..each, items: items.map(item => if evidence { item } else { (..item, small: "") }))
  }
  masthead
  block(above: 8mm, below: 6mm, width: 100%, stroke: (left: 3.5pt + tone), inset: (left: 12pt, y: 3pt), {
    block(below: 0.95em, text(size: 21pt, fill: tone, weight: "bold", it.verdict))
    prose(text(size: 12pt, it.reason))
  })
  for part in it.parts {
    if part.title != "" { block(above: 1.9em, below: 1em, sticky: true, caps(part.title, fill: accent, size: 9pt)) }
    typeset(part.blocks.map(cut))
  }
}

#let contents = block(above: 11mm, breakable: false, grid(
  columns: (1fr, 1fr),
  column-gutter: 12mm,
  {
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
))

#{
  show heading: none
  heading(numbering: none, "The verdict")
}
// The contents join it if there is room. Asking where they have landed would keep the page numbers from settling.
#context {
  let spare(way) = {
    page.height - margin.top - margin.bottom - measure(front(..way), width: page.width - 2 * margin.x).height
  }
  let ways = ((6, true), (5, true), (4, true), (3, true), (4, false), (3, false), (2, false), (1, false))
  let way = ways.filter(way => spare(way) >= 0pt).at(0, default: ways.last())
  let is-full = spare(way) < 22mm + 5mm * calc.max(7, report.sections.len() + 1)
  front(..way)
  if is-full { pagebreak(weak: true) + contents } else { contents + pagebreak(weak: true) }
}

#for section in report.sections {
  heading(section.title)
  block(above: 0pt, below: 1.1em, sticky: true, text(style: "italic", fill: muted, section.question))
  typeset(section.blocks)
}

#pdf.attach(report.attached.name, bytes(report.attached.text), mime-type: "application/toml", description: "The game as it was analysed")
