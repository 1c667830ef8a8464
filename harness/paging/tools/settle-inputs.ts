import type { ToolCaller } from './caller.js';
import type { Named, Position } from './inputs.js';
import { namedInputs } from './inputs.js';
import type { Look } from './look.js';
import { lookAt } from './look.js';
import { dotted, undecided } from './names.js';
import { isMentioned, positionByTrial } from './position-trials.js';
import type { Parameter } from './schema.js';
import { freeArguments, sizeByTrial } from './trials.js';

/** Settles which arguments page a tool: by the user's word, by their names, by the result, or by trial. */
export async function settleInputs(caller: ToolCaller): Promise<Look> {
  const { positions, sizes } = namedInputs(caller);
  const trusted = <T>({ candidates, isSure }: Named<T>): T | undefined =>
    candidates.length === 1 && (isSure || !caller.allowsTrials || (candidates[0] as Parameter).required)
      ? candidates[0]
      : undefined;

  const position = trusted(positions);
  let size = trusted(sizes);
  if (!size && caller.allowsTrials) size = await sizeByTrial(caller, { position }, sizes.candidates);
  if (!size && sizes.isSure) {
    throw undecided(
      caller.name,
      takesSeveral(sizes.candidates),
      sizes.candidates.map(({ path }) => ['size', dotted(path)]),
    );
  }
  if (position) return lookAt(caller, { position, size });
  return positions.isSure
    ? chooseAmong(caller, positions.candidates, size)
    : findPosition(await lookAt(caller, { size }), positions.candidates);
}

const takesSeveral = (candidates: Parameter[]): string =>
  `it takes ${candidates.map(({ path }) => dotted(path)).join(' and ')}`;

/** A result that gives a cursor means that one. Any other means the offset, or else the page number. */
async function chooseAmong(caller: ToolCaller, candidates: Position[], size: Parameter | undefined): Promise<Look> {
  const cursors = candidates.filter(({ style }) => style === 'cursor');
  const numbered = candidates.filter(({ style }) => style !== 'cursor');
  const look = await lookAt(caller, { position: cursors[0] ?? numbered[0], size });
  const givesCursor = look.wayOf(look.samples.small).next !== undefined;
  if (cursors.length === 0 || (cursors.length === 1 && givesCursor)) return look;
  if (!givesCursor && numbered[0]) return lookAt(caller, { position: numbered[0], size });
  const { position } = caller.allowsTrials ? await positionByTrial(await lookAt(caller, { size }), cursors) : {};
  if (position) return lookAt(caller, { position, size });
  throw undecided(
    caller.name,
    takesSeveral(candidates),
    candidates.map(({ style, path }) => [style, dotted(path)]),
  );
}

/** A tool is said to have no way on only when none of its arguments is left in doubt. */
async function findPosition(look: Look, likely: Parameter[]): Promise<Look> {
  const { caller, inputs } = look.probe;
  const { position, unclear } = caller.allowsTrials
    ? await positionByTrial(look, likely)
    : { unclear: freeArguments(caller, inputs) };
  if (position) return lookAt(caller, { ...inputs, position });

  const { small } = look.samples;
  const { hasMore, total } = look.wayOf(small);
  const claimsMore = hasMore === true || (total ?? 0) > look.idsIn(small).length;
  const isToldOn = unclear.some((parameter) => isMentioned(look, parameter));
  const mayGoOn = claimsMore || isToldOn || (caller.allowsTrials && !look.isWhole);
  const showsPaging = inputs.size !== undefined || hasMore !== undefined || total !== undefined;
  if (showsPaging && !look.layout.isGuess && !(mayGoOn && unclear.length > 0)) return look;
  const name = unclear.length === 1 ? dotted(unclear[0]?.path ?? []) : 'NAME';
  throw undecided(caller.name, 'it takes no cursor, offset or page number under a name that we know', [
    ['cursor', name],
    ['offset', name],
    ['page', name],
  ]);
}
