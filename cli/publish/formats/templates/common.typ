// What the rulebook, the card and the mat share. A string is never read as markup, so users' text stays text.

#let data = json(bytes(sys.inputs.data))
#let paper = sys.inputs.paper

#let ink = rgb("#221d1a")
#let red = rgb("#a3232b")
#let gold = rgb("#94702a")
#let parchment = rgb("#f6efdf")
#let sand = rgb("#e6d9ba")
#let grey = rgb("#5d544b")

// A word too long for any line may break between its letters, so that it never runs off the paper.
#let as-typed(string) = {
  set text(hyphenate: false)
  show regex("[!-~\p{Latin}\p{Greek}\p{Cyrillic}]{22,}"): word => word.text.clusters().map(box).join()
  string
}

#let span((string, style)) = {
  if style == "typed" { return as-typed(string) }
  let string = string.replace("'", "’")
  if style == "strong" { strong(string) }
  else if style == "emphasis" { emph(string) }
  else if style == "code" { text(font: "DejaVu Sans Mono", size: 0.82em, hyphenate: false, string) }
  else { string }
}

#let words(spans) = spans.map(span).join()
#let ours(string) = span((string, "plain"))
#let picture(svg, ..size) = image(bytes(svg), format: "svg", ..size)
#let game-title(size) = text(size: size, fill: gold, weight: "bold", tracking: 0.1em, upper(ours(data.game)))

// No date, so that the same input gives the same bytes.
#let publication(body) = {
  set document(title: data.name.first(), date: none)
  set text(font: "Libertinus Serif", fill: ink, lang: "en", region: "GB")
  body
}
