import { valueAt } from '../common/json.js';
import type { RawCall } from '../paging/raw-call.js';
import { fieldsOf } from '../schema/document.js';
import { heldBy } from './calls.js';
import type { Wire } from './claims.js';
import { isDrifting } from './drift.js';
import { frameOf } from './replies.js';

/** What stands beside the items, less what drifts, what echoes an argument, and the counts of the page and of the walk so far. */
export function wordsBesideItems(call: RawCall, wire: Wire, countSoFar: number): string[] {
  const properties = Object.values(valueAt(wire.definition, 'inputSchema', 'properties') ?? {});
  const echoes = [
    ...fieldsOf(call.args).map(({ value }) => value),
    ...properties.map((property) => valueAt(property, 'default')),
  ];
  const idle = new Set(
    [...echoes, heldBy(call), countSoFar]
      .filter((value) => typeof value !== 'boolean')
      .map((value) => String(value).toLowerCase()),
  );
  return frameOf(call)
    .filter((piece) => !isDrifting(piece, wire))
    .flatMap(({ key, value, text }) => {
      const isEcho = valueAt(call.args, key) === value || idle.has(String(value).toLowerCase());
      if (key !== '' && !/ /.test(text)) return isEcho || value === null || value === '' ? [] : [text];
      return (text.toLowerCase().match(/[\p{L}\p{N}]+|\.{3}|…/gu) ?? []).filter((word) => !idle.has(word));
    });
}
