import type { Report, Rule } from '../../harness/report/report.js';
import { listName } from '../list-name.js';
import {
  adviceLabel,
  type Cell,
  concernsWalk,
  type Finding,
  isBrief,
  placesOf,
  ruleFor,
  runName,
  shownStatusOf,
} from '../summary.js';
import { count } from '../text.js';
import { cellAnchor, listAnchor } from './anchors.js';
import { callList } from './calls.js';
import { itemList } from './items.js';
import { badge, type Content, command, html, type Markup, withFlagsWhole } from './markup.js';
import { walkFigure } from './walk.js';
import { wireLink, wireLog } from './wire.js';

const LEVELS = { MUST: 'MUST', SHOULD: 'SHOULD', schema: 'Schema', own: "This suite's rule" };

/** The witness, and then the other lists that have the same fault, folded away. */
export function findingCards(report: Report, finding: Finding): Content {
  const [witness, ...others] = finding;
  const { result } = witness;
  const rest = others.map((cell) => card(report, cell, false));
  const cards = [
    card(report, witness, true),
    rest.length > 0 &&
      html`<details class="others"><summary>${result.id} on ${count(rest.length, 'more list')}</summary>${rest}</details>`,
  ];
  return isBrief(result, report)
    ? html`<details class="minor"><summary>${badge(shownStatusOf(result))} ${result.id} <span class="muted">is minor, on ${placesOf(finding, report)}</span></summary>${cards}</details>`
    : cards;
}

function card(report: Report, cell: Cell, isWitness: boolean): Markup {
  const { run, list, result } = cell;
  const { requirement, basis, impact, advice } = ruleFor(result, report);
  const fields: [string, Content][] = [
    ['Steps', result.steps && html`<ol>${result.steps.map((step) => html`<li>${step}</li>`)}</ol>`],
    ['Expected', result.expected && html`<samp>${result.expected}</samp>`],
    ['Actual', result.actual && html`<samp>${result.actual}</samp>`],
    ['Items', result.items && itemList(result)],
    ['Requirement', requirement],
    ['Basis', basis && basisOf(basis)],
    ['Impact', impact],
    [adviceLabel(result), advice && html`<strong>${advice}</strong>`],
    ['Example', result.example && html`<pre class="example" tabindex="0"><code>${result.example}</code></pre>`],
    ['Paging', list.convention && html`<small>As inferred:</small> <code>${list.convention}</code>`],
    ['Reproduce', result.reproduce && command(result.reproduce)],
    [
      'To accept',
      result.acceptWith &&
        !result.known &&
        html`Add to the known failures: <code class="command">${result.acceptWith}</code>`,
    ],
  ];
  const shownStatus = shownStatusOf(result);
  const knownAs = result.known ? `known ${result.status === 'warn' ? 'warning' : 'failure'}` : undefined;
  return html`<article class="card finding ${shownStatus}" id="${cellAnchor(report, cell)}">
<h3>${badge(shownStatus, knownAs)} ${result.id} ${wireLink(report, cell)}</h3>
<p class="muted"><a href="#${listAnchor(report, run, list)}">${listName(list, run)}</a> · ${withFlagsWhole(runName(run))}</p>
${result.known && html`<p class="muted">It is in the known-failures file, so it does not fail the run.</p>`}
<p class="witness">${result.message}</p>
${result.note && html`<p class="muted">${result.note}</p>`}
${callList(result)}
<div class="walks">${(result.walk || concernsWalk(result)) && walkFigure(run, list, result.walk)}${result.reference && walkFigure(run, list, result.reference)}</div>
<dl>${fields.map(([label, value]) => value && html`<dt>${label}</dt><dd>${value}</dd>`)}</dl>
${result.difference && html`<h4>Difference from the baseline</h4>${itemList(result)}`}
${wireLog(report, cell, isWitness && !result.known && !result.minor && !result.exchanges?.some(({ call }) => call))}
<p class="muted"><a href="#checks">Back to the grid</a></p></article>\n`;
}

function basisOf({ level, text, url }: Rule['basis']): Markup {
  // A stored report may have been edited, and only a web address is safe to link.
  const link = url.startsWith('https://') && html` <a href="${url}" rel="noreferrer">Specification</a>`;
  return html`<b>${LEVELS[level]}.</b> ${text}${link}`;
}
