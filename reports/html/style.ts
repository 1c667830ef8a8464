export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1b2028; --muted: #59616e; --line: #d7dbe2;
  --link: #0b57c2; --item: #7189ad; --pass: #17692f; --warn: #855600; --fail: #b81d2b; --inconclusive: #6b3bc0; --mark: #ffe38a; }
@media (prefers-color-scheme: dark) { :root { --page: #101318; --card: #191d25; --ink: #e6e9ee; --muted: #a0a8b5;
  --line: #343b48; --link: #82b4ff; --item: #6d87b0; --pass: #64cf80; --warn: #eab54a; --fail: #ff8089; --inconclusive: #c0a0ff; --mark: #6b5310; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.25rem 1rem 3rem; max-width: 62rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: .1rem 0; font-size: 1.6rem; line-height: 1.25; color: var(--tone); }
h2 { margin: 2rem 0 .5rem; font-size: 1.2rem; } h3 { margin: 1rem 0 .5rem; font-size: 1rem; }
h4 { margin: .9rem 0 .3rem; font-size: .9rem; } p { margin: .4rem 0; } a { color: var(--link); }
code, samp, pre { font: .87em/1.45 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; }
pre { margin: .2rem 0 .5rem; padding: .5rem .65rem; border: 1px solid var(--line); border-radius: 6px; background: var(--page); }
.flag { white-space: nowrap; } .command { user-select: all; margin: 0; } .muted, small, figcaption, dt { color: var(--muted); }
:focus-visible { outline: 3px solid var(--link); outline-offset: 1px; }
:target { outline: 2px solid var(--link); outline-offset: 2px; scroll-margin: 1rem; }
.pass { --tone: var(--pass); } .warn { --tone: var(--warn); } .fail { --tone: var(--fail); }
.inconclusive { --tone: var(--inconclusive); } .skip, .known { --tone: var(--muted); } .whole { color: var(--pass); }
.card { margin: .75rem 0; padding: .9rem 1rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
header.card, .finding { border-left: 5px solid var(--tone); }
header > ul { margin: .6rem 0 0; padding: 0; list-style: none; } header li { margin: .3rem 0; } header li.known { color: var(--muted); }
.servers { padding-bottom: .4rem; border-bottom: 1px solid var(--line); } .spots ul { margin: 0; padding-left: 1.2rem; }
.verdict { display: inline-block; color: var(--tone); font-weight: 600; } :is(.servers a, .server h3 code) { margin-right: .5rem; }
.finding.known { --fail: var(--muted); border-style: dashed; border-left-style: solid; background: none; }
.badge.known { padding: 0 .45rem; border: 1px dashed var(--tone); border-radius: 4px; }
.to-wire { font-size: .85rem; font-weight: 400; white-space: nowrap; } h3 .to-wire { float: right; margin: .2rem 0 0 .5rem; }
mark { border-radius: 2px; background: var(--mark); color: inherit; font-weight: 700; }
.example { margin: 0; overflow-x: auto; } .example code { font-size: 1em; white-space: pre; }
.finding h3, .title { margin: 0; font-size: 1.1rem; } .witness { margin: .7rem 0; font-size: 1.08rem; font-weight: 600; }
.badge { color: var(--tone); font-size: .85rem; font-weight: 500; white-space: nowrap; }
.badge.fail, .badge.warn, .badge.inconclusive { padding: .05rem .5rem; border-radius: 4px; background: var(--tone); color: var(--card); }
.scroll { overflow-x: auto; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
table { width: 100%; border-collapse: collapse; } tbody tr { border-top: 1px solid var(--line); }
.grid { overflow-wrap: normal; font-size: .9rem; text-align: center; } .grid td { padding: 0; }
.grid colgroup + colgroup { border-left: 1px solid var(--line); }
.grid thead th { padding: .25rem .4rem; vertical-align: bottom; } .grid thead a { max-height: 14rem; overflow: hidden; } .grid thead tr:first-child th { color: var(--muted); font-weight: 400; }
.grid tr > :first-child { position: sticky; left: 0; padding: 0 .7rem; background: var(--card); text-align: left; white-space: nowrap; }
.grid tbody th { font-weight: 400; } .grid td a { display: block; padding: .15rem .3rem; text-decoration: none; }
.dense .badge span { display: none; } .dense thead tr:last-child a { display: inline-block; writing-mode: vertical-rl; rotate: 180deg; }
.grid td a:hover { background: var(--page); } .legend .badge { margin-right: .6rem; }
.plain { font-size: .9rem; text-align: left; } .plain th { color: var(--muted); font-weight: 400; }
.plain td, .plain th { padding: .2rem .7rem .2rem 0; vertical-align: top; } .plain:not(.fields) td:not(:last-child) { overflow-wrap: normal; }
.items { margin: 0; padding-left: 1.2rem; } .items li { margin-bottom: .3rem; } li summary { padding: 0; }
.tools td:first-child { max-width: 16rem; } .tools code { overflow-wrap: anywhere; } .tools td:first-child code { overflow-wrap: break-word; }
.tools td:nth-child(2) { width: 8.5rem; } .tools td:last-child { width: 22%; } .unchecked { color: var(--warn); font-weight: 600; }
.tools.dry td:nth-child(2) { width: 10rem; } .tools.dry td:last-child { width: auto; }
.unpaged { width: auto; } .unpaged :is(td, th):not(:first-child) { text-align: right; white-space: nowrap; } .unpaged code { overflow-wrap: anywhere; }
details.card { padding-block: .4rem; }
.calls { display: grid; gap: .6rem; margin: .8rem 0; padding: 0; list-style: none; }
.calls > li { min-width: 0; overflow: hidden; border: 1px solid var(--line); border-radius: 6px; } .calls ul { margin: 0; padding: 0; list-style: none; }
.calls :is(p, ul > li) { display: flex; flex-wrap: wrap; align-items: baseline; gap: .1rem .8rem; margin: 0; padding: .25rem .6rem; }
.calls ul > li, .calls .way-on { border-top: 1px solid var(--line); } .calls .asked { gap: .2rem .5rem; padding-block: .4rem; background: var(--page); }
.calls li.muted { font-size: .85rem; } .calls pre { margin: .4rem .6rem; } .calls .name { font-weight: 600; } .calls mark { padding: 0 .25rem; } .calls mark small { color: inherit; }
.argument { padding: 0 .35rem; border: 1px solid var(--line); border-radius: 4px; background: var(--card); }
.marked { box-shadow: inset 4px 0 var(--tone); } .marked strong { padding: 0 .45rem; border-radius: 4px; background: var(--tone); color: var(--card); font-size: .85rem; print-color-adjust: exact; }
.walks { display: flex; gap: 0 2rem; } .walks figure { flex: 1; min-width: 0; } .walks h4 { margin-top: 0; }
.fields { margin: .3rem 0 .6rem; table-layout: fixed; } .fields th:first-child { width: 32%; }
.fields caption { color: var(--muted); text-align: left; }
dl { display: grid; grid-template-columns: 7rem minmax(0, 1fr); gap: .35rem .5rem; } dd { margin: 0; }
dd ol { margin: 0; padding-left: 1.2rem; } .wire ol { margin: 0; padding-left: 1.4rem; outline: 0; scroll-margin: 3rem; }
.wire li { margin-bottom: .7rem; } .wire small { display: block; } .wire summary { font-weight: 600; }
.wire pre { font-size: .8em; word-break: break-all; }
.cut { display: block; margin: .25rem 0; border-block: 1px dashed var(--muted); color: var(--muted); font-style: italic; text-align: center; }
summary { padding: .4rem 0; color: var(--link); cursor: pointer; } figure { margin: .8rem 0; }
figcaption { margin-top: .4rem; font-size: .85rem; } .key { margin-left: .6rem; white-space: nowrap; }
.halves { display: grid; grid-template-columns: 3fr 2fr; gap: 0 2rem; } .halves > :empty { display: none; }
.walk { display: flex; flex-wrap: wrap; gap: .4rem; font-size: .85rem; line-height: 1.25; text-align: center; overflow-wrap: normal; }
.walk em { color: var(--fail); font-style: normal; font-weight: 700; }
.page, .gap, .change, .end { display: flex; flex-direction: column; align-items: center; gap: .25rem; padding: .35rem .2rem; border-radius: 6px; }
.page { width: 5.4rem; min-width: min-content; border: 1px solid var(--item); } .page.faulty { border: 2px solid var(--fail); }
.merged { margin-right: 4px; box-shadow: 2px 2px 0 var(--card), 3px 3px 0 var(--item); }
.gap { justify-content: center; width: 3.2rem; border: 2px dashed var(--fail); }
.walk > .gap.wide { width: 4.6rem; } .gap.unknown { border: 2px dotted var(--muted); color: var(--muted); }
.page.unknown { background: repeating-linear-gradient(135deg, transparent 0 6px, var(--line) 6px 7px); }
.page.unknown:not(.faulty) { border: 2px dotted var(--muted); }
.change { justify-content: center; max-width: 6rem; padding-inline: .4rem; background: var(--mark); overflow-wrap: anywhere; } .change small { color: inherit; }
.page :is(.gap, .change) { width: 100%; }
.end { justify-content: center; max-width: 6rem; color: var(--muted); }
.end.stall, .end.broken, .end.stopped { border: 2px solid var(--fail); color: var(--fail); font-weight: 700; }
.dots { display: flex; flex-wrap: wrap; justify-content: center; gap: 3px; max-width: 62px; }
i { display: inline-block; width: 10px; height: 10px; border-radius: 2px; background: var(--item); print-color-adjust: exact; }
i.repeat { background: var(--fail); transform: rotate(45deg) scale(1.15); border-radius: 0; }
i.changed { border: 1px solid var(--fail); background: linear-gradient(135deg, var(--fail) 50%, transparent 50%); }
i.lost { border: 2px solid var(--fail); border-radius: 50%; background: none; }
.looping { display: grid; grid-template-columns: repeat(var(--columns), minmax(0, 5.4rem)); row-gap: 0; }
.looping .page { width: auto; min-width: 0; overflow-wrap: anywhere; }
.back { position: relative; grid-column: var(--target) / -1; height: 1.7rem; margin: 2px calc(50% / var(--span)) 0; border: 3px solid var(--fail); border-top: 0; border-radius: 0 0 12px 12px; }
.back.short { margin-inline: 20%; }
.back::before { content: ""; position: absolute; top: -2px; left: -9.5px; border: 8px solid transparent; border-top: 0; border-bottom: 13px solid var(--fail); }
.back-label { grid-column: 1 / -1; margin-top: .3rem; text-align: left; white-space: nowrap; }
.latency { display: flex; align-items: end; gap: 2px; height: 5rem; border-bottom: 1px solid var(--line); }
.latency span { flex: 1; max-width: 2rem; background: var(--item); print-color-adjust: exact; }
@media (max-width: 40rem) {
  body { padding: .5rem .5rem 2rem; } h1 { font-size: 1.3rem; } .card { padding: .7rem .6rem; }
  .tools thead { display: none; } .tools tr { display: flex; flex-wrap: wrap; padding: .3rem 0; } .card .tools td:nth-child(2) { width: auto; } .card .tools td:nth-child(n+3) { width: 100%; }
  dl, .halves, .walks { display: block; } dt { margin-top: .5rem; font-size: .85rem; }
  .grid { font-size: .8rem; } .grid .badge span { display: none; } .grid td a { padding: .3rem; }
  .grid thead tr:last-child a { display: inline-block; writing-mode: vertical-rl; rotate: 180deg; }
  .walk { gap: .25rem; font-size: .75rem; } .gap { width: 2.5rem; }
  .page { width: 4.9rem; } .gap.unknown { width: 2.8rem; }
  .looping { grid-template-columns: minmax(0, 19rem) 2rem; grid-auto-rows: minmax(0, auto); gap: .3rem 0; }
  .looping .page { grid-column: 1; flex-flow: row wrap; gap: .2rem .6rem; padding-inline: .5rem; }
  .looping .dots { max-width: none; } .looping .dots:empty { display: none; } .looping .page :is(.gap, .change) { flex-direction: row; width: auto; max-width: none; }
  .back, .back.short { grid-area: var(--target) / 2 / span var(--span); height: auto; margin: .8rem 0 .8rem 3px; border: 3px solid var(--fail); border-left: 0; border-radius: 0 12px 12px 0; }
  .back.short { margin-block: .3rem; } .back::before { top: -9.5px; left: -2px; border: 8px solid transparent; border-left: 0; border-right: 13px solid var(--fail); }
}
`;
