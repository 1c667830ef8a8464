import { valueAt } from '../../json.js';
import type { ToolCaller } from './caller.js';
import { layoutOf } from './choose-layout.js';
import { fieldsPromised } from './document.js';
import type { Inputs } from './inputs.js';
import type { Identity } from './item-identity.js';
import { givenIdentity, identify, inferIdentity } from './item-identity.js';
import type { Layout } from './layout.js';
import { allFields } from './markers.js';
import type { Samples } from './probe.js';
import { Probe } from './probe.js';
import type { ToolResult } from './result.js';
import type { Way } from './signposts.js';
import { Signposts } from './signposts.js';

/** What the first results show, by one guess at the inputs. */
export interface Look {
  probe: Probe;
  samples: Samples;
  layout: Layout;
  identity: Identity;
  signposts: Signposts;
  /** The large sample is the whole list. */
  isWhole: boolean;
  idsIn(result: ToolResult | undefined): string[];
  wayOf(result: ToolResult): Way;
}

export async function lookAt(caller: ToolCaller, inputs: Inputs): Promise<Look> {
  const probe = new Probe(caller, inputs);
  const samples = await probe.samples();
  const layout = await layoutOf(probe, samples);
  const { usual, small, large } = samples;
  const many = layout.split(large).items;
  const isWhole = inputs.size !== undefined && many.length < (large.size ?? 0);

  // Only a page with more after it is sure to show the way on.
  const isShort = inputs.size && many.length <= (small.size ?? 0) && many.length > probe.range.smallest;
  const partial = (isShort && (await probe.page(undefined, probe.range.smallest))) || small;
  const signposts = new Signposts(probe, layout);
  const firstPages = [partial, usual, large];
  for (const sample of firstPages) signposts.markers.learn(allFields(sample), isWhole ? many.length : undefined);
  signposts.markers.learn(fieldsPromised(valueAt(caller.definition, 'outputSchema')));
  signposts.prose.learn(
    firstPages.map((sample) => ({ ...layout.split(sample), size: sample.size })),
    probe.origin ?? 0,
  );

  const { id } = caller.paging;
  const identity = id
    ? givenIdentity(caller.name, id, many)
    : inferIdentity(many, layout.split(small).items, layout.path ?? [], isWhole);
  return {
    probe,
    samples: { ...samples, small: partial },
    layout,
    identity,
    signposts,
    isWhole,
    idsIn: (result) => (result ? layout.split(result).items.map((item) => identify(identity, item)) : []),
    wayOf: (result) => signposts.read(result, layout.split(result)),
  };
}
