import { isNumber, isObject, type JsonObject, valueAt } from '../common/json.js';
import { PACKAGE } from '../common/package.js';
import type { ToolCall } from '../settings/option-table.js';
import { MODERN } from './revisions.js';
import { type Headers, type OutgoingRequest, outgoing } from './transports/channel.js';

export const META = 'io.modelcontextprotocol/';

/** No legacy revision has these errors. */
export const MODERN_CODES = { headerMismatch: -32020, missingCapability: -32021, unsupportedVersion: -32022 };

const ENVELOPE = {
  [`${META}protocolVersion`]: MODERN,
  [`${META}clientCapabilities`]: {},
  [`${META}clientInfo`]: PACKAGE,
};

/** With no handshake, every request says who is asking. */
export const withEnvelope = (params?: JsonObject): JsonObject => ({ ...params, _meta: ENVELOPE });

export const requestIn = (revision: string, method: string, params?: JsonObject): OutgoingRequest =>
  outgoing(method, revision === MODERN ? withEnvelope(params) : params);

/** What a client opens with in this revision. */
export const handshakeIn = (revision: string): OutgoingRequest =>
  revision === MODERN
    ? requestIn(MODERN, 'server/discover')
    : outgoing('initialize', { protocolVersion: revision, capabilities: {}, clientInfo: PACKAGE });

/** The fields of a request that HTTP mirrors in headers. */
export function requestHeaders(method: string, name: unknown): Headers {
  const headers: Headers = { 'mcp-protocol-version': MODERN, 'mcp-method': method };
  if (typeof name === 'string') headers['mcp-name'] = headerValue(name);
  return headers;
}

/** The headers for the arguments that a tool's schema marks with `x-mcp-header`. */
function parameterHeaders(schema: unknown, args: unknown): Headers {
  const properties = valueAt(schema, 'properties');
  const headers: Headers = {};
  for (const [key, property] of Object.entries(isObject(properties) ? properties : {})) {
    const name = valueAt(property, 'x-mcp-header');
    const value = valueAt(args, key);
    if (isObject(value)) Object.assign(headers, parameterHeaders(property, value));
    const isToken = typeof name === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(name);
    if (isToken && (typeof value === 'string' || typeof value === 'boolean' || isNumber(value))) {
      headers[`mcp-param-${name}`] = headerValue(String(value));
    }
  }
  return headers;
}

function headerValue(text: string): string {
  const plain = /^[ -~]*$/.test(text) && text === text.trim() && !/^=\?base64\?.*\?=$/.test(text);
  return plain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}

/** In 2026-07-28, the tool's `inputSchema` says which arguments are mirrored in headers. */
export function toolCall(
  revision: string,
  { name, args = {} }: ToolCall,
  inputSchema?: unknown,
): { method: string; params: JsonObject; headers?: Headers } {
  const headers = revision === MODERN ? parameterHeaders(inputSchema, args) : undefined;
  return { method: 'tools/call', params: { name, arguments: args }, headers };
}
