// One card to a sheet: its two sides stand next to each other, to be cut out as one piece and folded.
// They are the page's two columns, so text that does not fit flows on to another card and is never clipped.
#import "common.typ": *
#show: publication

#let (side-width, side-height, edge) = (54mm, 86mm, 3mm)
#let foot = if data.code.len() > 24 { 7mm } else { 2.6mm }
#let (sheet-width, sheet-height) = if paper == "a4" { (210mm, 297mm) } else { (8.5in, 11in) }
#let (x0, y0) = (sheet-width / 2 - side-width, 60mm)
#let at(x, y, body) = place(top + left, dx: x, dy: y, body)

#let marks = {
  set line(stroke: 0.3pt + black, length: 5mm)
  for y in (y0, y0 + side-height) {
    for x in (x0 - 7mm, x0 + 2 * side-width + 2mm) { at(x, y, line()) }
  }
  for y in (y0 - 7mm, y0 + side-height + 2mm) {
    for x in (x0, x0 + 2 * side-width) { at(x, y, line(angle: 90deg)) }
    at(x0 + side-width, y, line(angle: 90deg, stroke: (dash: "densely-dashed")))
  }
}

#let furniture = context {
  let (card, cards) = (counter(page).get().first(), counter(page).final().first())
  marks
  at(0mm, y0 - 24mm, box(width: 100%, align(center, text(size: 10pt, fill: grey)[
    *Reference card#if cards > 1 [ #card of #cards]* \
    Print at actual size (100%). Fold back along the dashed marks, glue, and cut along the solid marks. \
    The finished card measures 54 × 86 mm.
  ])))
  for side in (0, 1) {
    let x = x0 + side * side-width
    at(x + 1.5mm, y0 + 1.5mm, rect(width: side-width - 3mm, height: side-height - 3mm, radius: 2mm, stroke: 0.5pt + gold))
    at(x + edge, y0 + side-height - edge - foot, box(width: side-width - 2 * edge, height: foot, align(
      bottom, text(size: 6pt, fill: grey)[*#data.code* #h(1fr) #box[#(2 * card - 1 + side)/#(2 * cards)]],
    )))
  }
}

#set page(
  paper: paper, columns: 2, background: furniture,
  margin: (x: x0 + edge, top: y0 + edge, bottom: sheet-height - y0 - side-height + edge + foot),
)
#set columns(gutter: 2 * edge)
#set text(size: 6.5pt)
#set par(leading: 0.42em, spacing: 0.55em)

#align(center, {
  par(text(size: 6pt, fill: grey)[#ours(data.game) · unofficial])
  par(spacing: 1.4mm, text(size: 10pt, weight: "bold", fill: red, span(data.name)))
})
#for (title, lines) in data.sections {
  block(
    width: 100%, above: 1.3mm, below: 1mm, inset: (x: 1mm, y: 0.7mm), fill: parchment, sticky: true,
    text(weight: "bold", fill: red, title),
  )
  for each in lines { par(words(each)) }
}
