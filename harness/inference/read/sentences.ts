import { type Field, fieldsOf } from '../../schema/document.js';
import type { ToolResult } from '../result.js';
import { isLinkHeader } from './links.js';

const isSentence = (value: unknown): boolean =>
  typeof value === 'string' && value.includes(' ') && !isLinkHeader(value);

/** The prose beside the JSON, and within it. */
export function sentencesIn({ prose, data }: ToolResult, isOfItems: (field: Field) => boolean): string {
  const sentences = fieldsOf(data).filter((field) => isSentence(field.value) && !isOfItems(field));
  return [prose, ...sentences.map(({ value }) => value)].join('\n');
}
