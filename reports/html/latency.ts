import type { WalkPicture } from '../../harness/report/report.js';
import { html, type Markup } from './markup.js';

/** Bars by page. Paging by offset shows as a ramp, since each page has more to skip. */
export function latencyFigure({ latency }: WalkPicture): Markup | false {
  const slowest = Math.max(0.1, ...latency.map(({ ms }) => ms));
  const [first, last] = [latency[0], latency.at(-1)];
  const bars = latency.map(
    ({ page: number, ms }) =>
      html`<span style="height:${Math.max(2, Math.round((100 * ms) / slowest))}%" title="page ${number}: ${ms} ms"></span>`,
  );
  const summary = `${first?.ms} ms at the start, ${last?.ms} ms at the end, ${slowest} ms at most`;
  return (
    latency.length > 1 &&
    html`<h4>Latency by page</h4><figure><div class="latency" role="img" aria-label="${summary}">${bars}</div><figcaption>${summary}.</figcaption></figure>`
  );
}
