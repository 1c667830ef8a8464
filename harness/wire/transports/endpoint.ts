import type { ServerOptions } from '../../settings/options.js';
import type { Endpoint, EndpointContext } from './channel.js';

/** A server to reach. */
export type Target = ServerOptions & {
  /** A stdio server given as one line, as a baseline is. */
  shellLine?: string;
  /** Variables that a stdio server must not inherit. */
  unsetEnv?: string[];
};

/** Loads only the transport that the server needs: each has a heavy library behind it. */
export async function createEndpoint(target: Target, context: EndpointContext): Promise<Endpoint> {
  if (target.connect) return (await import('./in-process.js')).inProcessEndpoint(target.connect, context);
  if (target.url) return (await import('./http/endpoint.js')).httpEndpoint(target.url, target, context);
  const { command = '', args = [], shellLine, unsetEnv = [], cwd } = target;
  const env = { ...Object.fromEntries(unsetEnv.map((name) => [name, undefined])), ...target.env };
  const spec = shellLine ? { command: shellLine, env, cwd } : { command, args, env, cwd };
  return (await import('./stdio.js')).stdioEndpoint(spec, context);
}
