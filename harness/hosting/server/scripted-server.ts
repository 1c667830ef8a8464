import { isObject, type JsonObject, stringifyJson, valueAt } from '../../common/json.js';
import { PACKAGE } from '../../common/package.js';
import { clip } from '../../common/text.js';
import type { Asked, Script } from '../../history/scene.js';
import { LIST_METHODS, type ListMethod } from '../../paging/methods.js';
import type { RunReport } from '../../report/report.js';
import { META } from '../../wire/modern.js';
import { LATEST_LEGACY, LEGACY, MODERN } from '../../wire/revisions.js';
import { Pace } from './pace.js';
import { type Answer, HOSTED, ScriptedList } from './scripted-list.js';

const CAPABILITIES = { tools: {}, resources: {}, prompts: {} };
const HINTS = { ttlMs: 0, cacheScope: 'private' };
const NOT_FOUND = { code: -32601, message: 'Method not found' };
const UNSUPPORTED_VERSION = -32022;
const INVALID_PARAMS = -32602;
const LEGACY_NO_SUCH_RESOURCE = -32002;
const RESOURCE_URI = /^pagecheck:\/\/(?:items\/([^/]+)|([^/]+)\/[^/]+)$/;
/** What a client may well ask besides the lists. */
const OTHER_RESULTS: Record<string, JsonObject> = {
  ping: {},
  'logging/setLevel': {},
  'tools/call': { content: [{ type: 'text', text: 'Done.' }] },
  'prompts/get': { messages: [] },
};
/** Of a long scene, so many requests at its start keep their text, and so do the latest two. */
const KEPT_TEXTS = 150;

type Body = { result: JsonObject } | { error: JsonObject };

/** Our side of one scene: an MCP server, apart from any transport, that records what it is asked. */
export class ScriptedServer {
  readonly lists: Map<string, ScriptedList>;
  readonly requests = new Map<string, Asked[]>();
  /** The revision and the transport of the latest request for a list. */
  revision: string | undefined;
  transport: 'http' | 'stdio' = 'http';
  clientInfo: RunReport['serverInfo'];
  readonly pace = new Pace();
  #legacyRevision = LATEST_LEGACY;

  /** With `only`, it speaks that revision alone. */
  constructor(
    script: Script,
    stem: string,
    private readonly only?: string,
  ) {
    this.lists = new Map(Object.keys(HOSTED).map((method, n) => [method, new ScriptedList(script, `${stem}l${n}`)]));
  }

  /** The response that a message is owed, if any. */
  respond(message: unknown, transport: 'http' | 'stdio'): JsonObject | undefined {
    if (!isObject(message) || typeof message.method !== 'string' || message.id === undefined) return undefined;
    const { id, method, params } = message;
    const isModern = versionOf(message) !== undefined;
    this.#noteClient(valueAt(params, 'clientInfo') ?? valueAt(params, '_meta', `${META}clientInfo`));
    const responseWith = (body: Body): JsonObject => ({
      jsonrpc: '2.0',
      id,
      ...(isModern ? inModernForm(method, body) : body),
    });

    const list = this.lists.get(method);
    const refusal = this.#refusalOf(message);
    if (refusal || !list) {
      if (method !== 'ping') this.pace.hear();
      return responseWith(refusal ?? this.#other(method, params, isModern));
    }
    const answer = list.answer(valueAt(params, 'cursor'));
    const response = responseWith(bodyOf(method, answer));
    if (!list.isExhausted || this.pace.isNew(method, answer.page)) {
      [this.revision, this.transport] = [isModern ? MODERN : this.#legacyRevision, transport];
      this.pace.hearOfList(method, answer.page, list.length);
      this.#record(method, answer, message, response);
    }
    return response;
  }

  /** Only the version is checked. A program's headers and capabilities have no part in its paging. */
  #refusalOf(message: JsonObject): Body | undefined {
    const version = versionOf(message);
    if (version === undefined && this.only !== MODERN) return undefined;
    if (this.only !== undefined && this.only !== MODERN) return { error: NOT_FOUND };
    if (version === MODERN) return undefined;
    const requested = version ?? valueAt(message, 'params', 'protocolVersion');
    if (typeof requested !== 'string')
      return { error: { code: INVALID_PARAMS, message: `Expected the protocol version ${MODERN} in _meta` } };
    return {
      error: {
        code: UNSUPPORTED_VERSION,
        message: 'Unsupported protocol version',
        data: { supported: [MODERN], requested },
      },
    };
  }

  #read(uri: unknown, isModern: boolean): Body {
    const [, item, template] = RESOURCE_URI.exec(String(uri)) ?? [];
    const [method, token = ''] = item ? ['resources/list', item] : ['resources/templates/list', template];
    // A list without an end has more tokens than its script.
    const wasServed = this.requests
      .get(method)
      ?.some(({ answer }) => answer.kind === 'page' && answer.ids.includes(token));
    if (wasServed || this.lists.get(method)?.allTokens.includes(token))
      return { result: { contents: [{ uri, text: 'Nothing.' }] } };
    return {
      error: {
        code: isModern ? INVALID_PARAMS : LEGACY_NO_SUCH_RESOURCE,
        message: 'Resource not found',
        data: { uri },
      },
    };
  }

  #other(method: string, params: unknown, isModern: boolean): Body {
    if (method === 'resources/read') return this.#read(valueAt(params, 'uri'), isModern);
    if (method === 'server/discover') {
      return {
        result: { supportedVersions: [MODERN], capabilities: CAPABILITIES, _meta: { [`${META}serverInfo`]: PACKAGE } },
      };
    }
    if (method !== 'initialize')
      return Object.hasOwn(OTHER_RESULTS, method)
        ? { result: OTHER_RESULTS[method] as JsonObject }
        : { error: NOT_FOUND };
    this.#legacyRevision =
      this.only ?? LEGACY.find((revision) => revision === valueAt(params, 'protocolVersion')) ?? LATEST_LEGACY;
    return { result: { protocolVersion: this.#legacyRevision, capabilities: CAPABILITIES, serverInfo: PACKAGE } };
  }

  #noteClient(info: unknown): void {
    const [name, version] = [valueAt(info, 'name'), valueAt(info, 'version')];
    if (typeof name === 'string')
      this.clientInfo ??= { name: clip(name, 100), version: clip(String(version ?? ''), 40) };
  }

  #record(method: string, answer: Answer, sent: JsonObject, response: JsonObject): void {
    const now = performance.now();
    const received = stringifyJson(response);
    const all = this.requests.get(method) ?? [];
    this.requests.set(method, all);
    all.push({
      actor: 'client',
      purpose: 'walk',
      page: answer.page,
      cursor: valueAt(sent, 'params', 'cursor'),
      session: 0,
      began: now,
      ended: now,
      overlapped: false,
      answer:
        'tokens' in answer
          ? { kind: 'page', ids: answer.tokens, next: answer.next, flaws: [], facts: {} }
          : { kind: 'refused', code: answer.code, message: `answered error ${answer.code}`, text: answer.message },
      bytes: received.length,
      text: { sent, received },
    });
    if (all.length > KEPT_TEXTS + 2) (all.at(-3) as Asked).text = undefined;
  }
}

export const versionOf = (message: unknown): unknown => valueAt(message, 'params', '_meta', `${META}protocolVersion`);

function inModernForm(method: string, body: Body): Body {
  if ('error' in body) return body;
  const isCacheable = method in HOSTED || method === 'server/discover' || method === 'resources/read';
  return { result: { resultType: 'complete', ...(isCacheable && HINTS), ...body.result } };
}

function bodyOf(method: string, answer: Answer): Body {
  if ('code' in answer) return { error: { code: answer.code, message: answer.message } };
  const { key } = LIST_METHODS.find((shape) => shape.method === method) as ListMethod;
  return {
    result: { [key]: answer.tokens.map(HOSTED[method] as (token: string) => JsonObject), nextCursor: answer.next },
  };
}
