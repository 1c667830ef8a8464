import { ServerError } from '../../errors.js';
import { valueAt } from '../../json.js';
import type { Field } from './document.js';
import type { Look } from './look.js';
import { dotted, undecided } from './names.js';
import { excerptOf } from './result.js';
import { cursorFieldByTrial, unexplainedFields } from './trials.js';

/** Settles where the result has its cursor. One under a name that we do not know must not be reported as missing. */
export async function settleCursor(look: Look): Promise<void> {
  const { probe, samples, signposts, idsIn, wayOf } = look;
  const { caller, inputs } = probe;
  const { markers } = signposts;
  const { small, large } = samples;
  const isPartial = idsIn(small).length < idsIn(large).length || wayOf(small).hasMore === true;

  const [mistyped] = markers.mistyped(small).filter((marker) => marker === 'total' || isPartial);
  if (mistyped) {
    throw new ServerError(
      `The result of ${caller.name} has nothing at "${dotted(markers.found[mistyped] ?? [])}".`,
      excerptOf(small),
    );
  }
  if (inputs.position?.style !== 'cursor' || signposts.stateNext) return;

  const takesKey = /after$/i.test(inputs.position.path.at(-1) ?? '');
  const fields = markers.rivals.next ?? unexplainedFields(look);
  const found = caller.allowsTrials ? await cursorFieldByTrial(look, [...fields, ...keysOfLastItem(look)]) : undefined;
  if (found) markers.found.next = found.path;
  const isText = !look.layout.path && !caller.paging.read;
  const isInDoubt = fields.length > 0 || takesKey || (isText && /[\w=+/-]{16}/.test(look.layout.split(small).frame));
  if (found || !isInDoubt || !(isPartial || markers.rivals.next)) return;
  const paths = fields.length > 0 ? fields.map(({ path }) => dotted(path)) : [isText ? 'REGEX' : 'PATH'];
  const doubt = markers.rivals.next
    ? `its result has ${paths.join(' and ')}`
    : 'its result goes on, but has no cursor under a name that we know';
  throw undecided(
    caller.name,
    doubt,
    paths.map((path) => ['next', path]),
    excerptOf(small),
  );
}

/** Some tools go on after the id of the last item, or after a cursor that each item has. */
function keysOfLastItem({ layout: { path }, identity, samples: { small } }: Look): Field[] {
  return [['cursor'], identity.path].flatMap((key) => {
    const whole = path && key && [...path, '-1', ...key];
    const value = whole && valueAt(small.data, ...whole);
    return whole && value !== undefined ? [{ path: whole, value }] : [];
  });
}
