import { bestNamed, named } from '../../schema/names.js';
import type { PositionSlot } from '../model.js';
import { POSITION_NAMES } from '../vocabularies.js';

export const isLink = (value: unknown): value is string =>
  typeof value === 'string' && /^(https?:\/\/|\/[\w/.-]*\?|\?\w+=)/.test(value);

/** HTTP's `Link` header (RFC 8288), which a tool that wraps an API may hand on. */
export const isLinkHeader = (value: unknown): value is string =>
  typeof value === 'string' && /^<[^<>]*>;\s*rel=/.test(value);

/** Of a header, its next link, unless that is marked as having no results. Any other value stays as it is. */
export function outOfHeader(value: unknown): unknown {
  if (!isLinkHeader(value)) return value;
  const links = [...value.matchAll(/<([^<>]*)>([^<]*)/g)];
  return links.find(([, , marks = '']) => /\brel="?next\b/.test(marks) && !/="false"/.test(marks))?.[1];
}

export const queryOf = (link: string): { path: string[]; value: string }[] =>
  [...new URLSearchParams(/\?[^#]*/.exec(link)?.[0])].map(([key, value]) => ({ path: [key], value }));

/** The link is only read. A tool that takes a cursor, and finds none in the link, takes the link itself. */
export function positionInLink(position: PositionSlot, link: string): unknown {
  const query = queryOf(link);
  const [own] = [...named(query, [position.name]), ...bestNamed(query, POSITION_NAMES[position.style])];
  return own?.value ?? (position.style === 'cursor' ? link : undefined);
}
