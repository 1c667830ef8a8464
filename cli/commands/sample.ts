import { READING_FAULTS } from '../../fixtures/client/faults.js';
import { listAll } from '../../fixtures/client/list-all.js';
import { connectTo } from '../../fixtures/client/upstream.js';
import { messageOf, UsageError } from '../../harness/common/errors.js';
import type { Role } from '../../harness/runner/check.js';
import { printable } from '../../reports/text.js';

export interface SampleFlags {
  modern?: boolean;
  fault?: string;
}

/** The reference client prints the names of a server's tools. The reference gateway serves them on stdio, in one page. */
export async function sample(
  role: Role,
  url: string | undefined,
  { modern = false, fault: name }: SampleFlags,
): Promise<void> {
  const faults = READING_FAULTS.filter(({ shows }) => shows[role]);
  if (name === 'list') {
    process.stdout.write(
      faults.map((each) => `${each.name.padEnd(24)}${each.shows[role]?.padEnd(22)}${each.summary}\n`).join(''),
    );
    return;
  }
  const fault = faults.find((each) => each.name === name);
  if (name !== undefined && !fault) throw new UsageError(`There is no fault "${name}". "--fault list" shows them.`);
  if (!url?.startsWith('http://'))
    throw new UsageError(
      `Give the http:// URL of a server, or run it as: mcp-pagecheck ${role} -- mcp-pagecheck sample-${role}`,
    );

  const read = fault?.read ?? listAll;
  const failed = (error: unknown): never => {
    throw new UsageError(`Cannot list the tools: ${messageOf(error)}`);
  };
  const fetchPage = await connectTo(url, modern).catch(failed);
  if (role === 'gateway') return (await import('../../fixtures/client/gateway.js')).serveGateway(() => read(fetchPage));
  const tools = await read(fetchPage).catch(failed);
  process.stdout.write(tools.map((tool) => `${printable(String(tool.name))}\n`).join(''));
}
