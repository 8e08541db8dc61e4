// A velocity–time graph, from a `Plot` as JSON.
#let plot(data, width: 4.4cm, height: 2.8cm) = {
  set text(size: if data.is_guided { 9pt } else { 7.5pt })
  let (times, velocities) = (data.times, data.velocities)
  let (low, high) = (velocities.first().first(), velocities.last().first())
  let x(t) = width * t / times.last().first()
  let y(v) = height * (high - v) / (high - low)
  let faint = if data.is_guided { (paint: gray, thickness: 0.5pt, dash: "dashed") } else { 0.3pt + luma(200) }
  let label(dx, dy, side, body) = place(dx: dx, dy: dy, box(width: 0pt, height: 0pt, place(side, box(width: 2.4cm, align(side.x, body)))))
  pad(left: 1.1cm, right: 1cm, top: 0.6cm, bottom: 0.5cm, box(width: width, height: height, {
    for (t, name) in times {
      place(line(start: (x(t), 0pt), end: (x(t), height), stroke: faint))
      label(x(t), height + 3pt, center + top, name)
    }
    for (v, name) in velocities {
      place(line(start: (0pt, y(v)), end: (width, y(v)), stroke: faint))
      label(-3pt, y(v), right + horizon, name)
    }
    place(line(start: (0pt, -4pt), end: (0pt, height), stroke: 0.7pt))
    place(line(start: (0pt, y(0)), end: (width + 4pt, y(0)), stroke: 0.7pt))
    label(0pt, -8pt, center + bottom)[$v$ (#data.velocity_unit)]
    label(width + 7pt, y(0), left + horizon)[$t$ (s)]
    // Dashes, not colours, tell two lines apart on a photocopy.
    for (number, points) in data.lines.enumerate() {
      let (first, ..rest) = points.map(((t, v)) => (x(t), y(v)))
      let dash = if number == 0 { "solid" } else { "dashed" }
      place(curve(stroke: (thickness: 1.3pt, dash: dash), curve.move(first), ..rest.map(curve.line)))
    }
    if data.lines.len() > 1 {
      place(top + right, dy: -14pt)[— #data.names.at(0) #h(4pt) \- \- #data.names.at(1)]
    }
  }))
}

#let sized(data) = if data.is_guided { plot(data, width: 7cm, height: 4cm) } else { plot(data) }
