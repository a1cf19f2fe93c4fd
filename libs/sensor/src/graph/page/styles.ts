/** The page's style sheet, but for the sizes and places of the units. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #fff; --well: #f8f9fb; --band: #eef1f5; --card: #fff; --rule: #dde2e9;
  --text: #171c26; --muted: #566173; --arrow: #8c97a8; --hot: #cc3f0a; --on-hot: #fff; --focus: #2563eb;
  --green: #13753a; --blue: #1d56d8; --purple: #7336d6; --amber: #935700; --red: #c21f30; --grey: #566173;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12161d; --well: #0c0f14; --band: #141922; --card: #1c222d; --rule: #2b3442;
    --text: #e8ecf2; --muted: #9ca8ba; --arrow: #647187; --hot: #ff8a4c; --on-hot: #1a0c04; --focus: #7db1ff;
    --green: #56d98a; --blue: #7db1ff; --purple: #c0a0ff; --amber: #f5c04e; --red: #ff8791; --grey: #9ca8ba;
  }
}
.green { --hue: var(--green) } .blue { --hue: var(--blue) } .purple { --hue: var(--purple) }
.amber { --hue: var(--amber) } .red { --hue: var(--red) } .grey { --hue: var(--grey) }

* { box-sizing: border-box }
body {
  margin: 0; height: 100dvh; display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 350px;
  background: var(--page); color: var(--text);
  font: 14px/1.45 -apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, 'Noto Sans', 'Liberation Sans', sans-serif;
}
button, input { font: inherit; color: inherit }
button { cursor: pointer }
:focus-visible { outline: 2px solid var(--focus); outline-offset: 2px }
code { font: 0.93em var(--mono) }
a { color: var(--blue) }
.muted, small { color: var(--muted) }
.badge, .tag { padding: 1px 8px; border-radius: 10px; font-size: 12px; white-space: nowrap }
.badge, h1 { color: var(--hue); background: color-mix(in srgb, var(--hue) 11%, var(--page)); font-weight: 600 }
.tag { color: var(--muted); box-shadow: inset 0 0 0 1px var(--rule) }

header { grid-column: 1 / -1; padding: 16px 20px 14px; border-bottom: 1px solid var(--rule); overflow-wrap: anywhere }
header p { margin: 8px 0 0 }
.lead { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 12px }
h1 { margin: 0 6px 0 0; padding: 5px 12px; border-radius: 8px; font-size: 14px; letter-spacing: 0.05em }
.label, h3 { color: var(--muted); font-size: 11px; font-weight: 700; letter-spacing: 0.08em; text-transform: uppercase }
#next, .lead b { font-size: 20px; font-weight: 700 }
#copy, #close, .zoom button, #find { padding: 3px 10px; border: 1px solid var(--rule); border-radius: 7px; background: var(--card) }
#copy { font-size: 12px }
#copy:hover, #close:hover, .zoom button:hover { border-color: var(--arrow) }

main { display: flex; flex-direction: column; background: var(--well) }
.toolbar { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 16px; padding: 10px 20px; border-bottom: 1px solid var(--rule) }
.toolbar label { display: flex; align-items: center; gap: 4px; cursor: pointer }
.zoom { display: flex; gap: 4px; margin-left: auto }
.notice { margin: 8px 20px 0; padding: 6px 12px; border: 1px solid var(--rule); border-radius: 7px; background: var(--card) }
.legend {
  display: flex; flex-wrap: wrap; gap: 6px 9px; margin: 0; padding: 10px 20px; list-style: none; font-size: 12px;
  border-top: 1px solid var(--rule); background: var(--page);
}
.key::before { content: ''; display: inline-block; width: 22px; margin-right: 6px; vertical-align: middle; border-top: 3px solid var(--hot) }

#viewport { flex: 1 1 0; display: flex; overflow: auto; cursor: grab; user-select: none; scroll-padding: 40px }
#sizer { flex: none; margin: auto; overflow: clip }
#canvas { --scale: 1; position: relative; transform: scale(var(--scale)); transform-origin: 0 0 }
#canvas svg { position: absolute }
.defs { width: 0; height: 0 }
#view-all, .unfolded #view-open, #canvas:not(.unfolded) .merged { display: none }
.unfolded #view-all { display: block }
.band rect { fill: var(--band) }
.band text { fill: var(--muted); font-size: 12px; font-weight: 700; letter-spacing: 0.08em; text-transform: uppercase }

.arrow { --width: 1.4px; fill: none; stroke: var(--arrow); stroke-width: var(--width); stroke-linejoin: round; marker-end: url(#head-plain) }
.arrow.met { stroke-dasharray: 4 4 }
.arrow.lit { --width: 2px; stroke: var(--text); marker-end: url(#head-lit) }
.arrow.back { stroke: var(--red); stroke-dasharray: 7 4; marker-end: url(#head-back) }
.arrow.critical { --width: 3.5px; stroke: var(--hot); marker-end: url(#head-critical) }
.arrow.faded { opacity: 0.3 }
#head-plain { fill: var(--arrow) } #head-lit { fill: var(--text) } #head-back { fill: var(--red) } #head-critical { fill: var(--hot) }

.unit {
  position: absolute; display: flex; flex-direction: column; align-items: stretch; justify-content: center; gap: 1px;
  padding: 0 10px 0 12px; text-align: left; line-height: 1.35;
  border: 1px solid color-mix(in srgb, var(--hue) 42%, var(--card)); border-left: 4px solid var(--hue); border-radius: 9px;
  background: color-mix(in srgb, var(--hue) 5%, var(--card)); box-shadow: 0 1px 2px #0000000f;
}
.unit.grey { background: var(--card) }
.unit.merged, .unit.shelved { border: 1px dashed var(--arrow); background: var(--well); box-shadow: none }
.unit:hover { box-shadow: 0 3px 10px #00000030 }
.unit[aria-pressed='true'] { box-shadow: 0 0 0 calc(2px / var(--scale)) var(--text) }
.unit:focus-visible { outline-width: calc(2px / var(--scale)); outline-offset: calc(3px / var(--scale)) }
.unit.faded:not(:hover, :focus-visible) { opacity: 0.65 }
.far .unit.faded:not(:hover, :focus-visible) { opacity: 0.35 }
.id, .title, .detail, .short { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.id { font-weight: 700 }
.title, .line { color: var(--muted); font-size: 12px }
.line { display: flex; justify-content: space-between; gap: 8px }
.standing { color: var(--hue); font-weight: 600; white-space: nowrap }
.flag {
  position: absolute; top: -8px; right: 10px; padding: 0 7px; border-radius: 8px; background: var(--hot); color: var(--on-hot);
  font-size: 10px; line-height: 15px; font-weight: 700; letter-spacing: 0.05em; text-transform: uppercase;
}

/* As it recedes, a unit is its id and its state, and then its mark and its number. */
.midway :is(.title, .detail) { display: none }
.midway .id { font-size: 20px }
.midway :is(.line, .band .long) { font-size: 18px }
.midway .flag { font-size: 13px }
.short, .brief, .far :is(.id, .title, .line, .flag, .long) { display: none }
.far :is(.short, .brief) { display: block }
.far .short { color: var(--hue); font-size: 46px; font-weight: 700; line-height: 1.2; text-align: center }
.far .brief { font-size: 34px; letter-spacing: 0; text-transform: none }
.far .unit:not(.grey) { background: color-mix(in srgb, var(--hue) 18%, var(--card)) }
.far .unit.critical { border: calc(2px / var(--scale)) solid var(--hot) }
.far .arrow { stroke-width: calc(var(--width) * 0.6 / var(--scale)) }

aside { padding: 18px 20px; overflow: auto; overflow-wrap: anywhere; border-left: 1px solid var(--rule) }
#close { float: right; margin-left: 8px; padding: 1px 8px }
h2 { margin: 0; font-size: 18px }
h3 { margin: 20px 0 8px }
aside p { margin: 2px 0 10px }
aside ol { display: flex; flex-direction: column; gap: 8px; margin: 0; padding: 0; list-style: none }
aside small { display: block; font-size: 12px }
aside li > code { font-weight: 700 }
.ref { padding: 0; border: 0; background: none; color: var(--blue); font-weight: 600; text-align: left }
.ref:hover { text-decoration: underline }
.gap { color: var(--muted) }
aside .inline { flex-flow: row wrap; gap: 2px 10px }
.path li:not(:last-child)::after { content: '→'; margin-left: 10px; color: var(--hot) }
aside .steps { padding-left: 20px; list-style: decimal }
.steps .gap, .steps .gap ~ li { list-style: disc }

@media (max-width: 860px) {
  body { display: block; height: auto }
  main { height: 70dvh }
  aside { border-left: 0; border-top: 1px solid var(--rule) }
}
@media (forced-colors: active) {
  .unit[aria-pressed='true'] { outline: 3px solid Highlight }
}
`;
