import { jsonForm } from '../../harness/inference/forms/json.js';
import { resultIn } from '../../harness/inference/result.js';
import { toolOf } from '../../harness/inference/tool-of.js';

// These tests load only the inference, and not the rest of the harness, so that mutation testing stays quick.

export const [text, integer, flag] = [{ type: 'string' }, { type: 'integer' }, { type: 'boolean' }];
export const described = (schema, description) => ({ ...schema, description });

export function toolWith(properties, options = {}) {
  const { name = 'search', required, args, paging, allowsTrials = true, ...definition } = options;
  const inputSchema = { type: 'object', properties, required };
  return toolOf({ name, args, paging }, { inputSchema, ...definition }, allowsTrials);
}

export const argumentOf = (name, schema) => toolWith({ [name]: schema }).arguments[0];

/** A text, JSON in a text, or a whole result if it has `content`. */
export function resultOf(body) {
  const content = [{ type: 'text', text: typeof body === 'string' ? body : JSON.stringify(body) }];
  return resultIn({ kind: 'result', result: Array.isArray(body.content) ? body : { content } });
}

export const sampleOf = (body, size = undefined) => ({ ...resultOf(body), size });

export function samplesOf(short, long = short) {
  const [partial, large] = [sampleOf(short, 3), sampleOf(long, 50)];
  return { partial, small: partial, usual: partial, large };
}

export const times = (length, make) => Array.from({ length }, (_, n) => make(n));

/** Their ids are 101, 108, 115 and so on, so that none passes for an offset. */
export const rows = (length) => times(length, (n) => ({ id: 101 + 7 * n, title: `Row ${n + 1}` }));

export const jsonAt = (...places) => jsonForm({ paths: places.map((place) => place.split('.').filter(Boolean)) });

export const positionOf = (name, style, schema = text) => ({ ...argumentOf(name, schema), style, origin: 0 });
