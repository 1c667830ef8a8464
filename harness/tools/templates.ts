import { parse } from 'uri-template';
import type { JsonObject } from '../common/json.js';
import { valueAt } from '../common/json.js';
import { namedPositions } from '../inference/guessers/position.js';
import { namedSizes } from '../inference/guessers/size.js';
import { isStrong } from '../inference/model.js';
import { toolOf } from '../inference/tool-of.js';

export function expanded(template: string, args: JsonObject): string {
  // A forged cursor may hold half a character, which no URI can.
  const texts = Object.entries(args).flatMap(([name, value]) =>
    value === undefined || value === null ? [] : [[name, Buffer.from(String(value)).toString()]],
  );
  return parse(template).expand(Object.fromEntries(texts));
}

/** A template with a position among its variables, defined as a tool would be. Undefined for any other. */
export function definitionOfTemplate(item: unknown): JsonObject | undefined {
  const name = valueAt(item, 'uriTemplate');
  if (typeof name !== 'string') return undefined;
  const variables = variablesOf(name);
  const definitionWith = (typeOf: (variable: string) => string | undefined): JsonObject => ({
    name,
    description: valueAt(item, 'description'),
    annotations: { readOnlyHint: true },
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(variables.map((each) => [each.name, { type: typeOf(each.name) }])),
      required: variables.filter(({ isInQuery }) => !isInQuery).map((each) => each.name),
    },
  });
  const untyped = toolOf(
    { name },
    definitionWith(() => undefined),
    false,
  );
  const positions = namedPositions(untyped).filter(isStrong);
  const numbers = [...positions.filter(({ value }) => value.style !== 'cursor'), ...namedSizes(untyped)];
  const isNumeric = (variable: string): boolean => numbers.some(({ value }) => value.path[0] === variable);
  return positions.length > 0 ? definitionWith((variable) => (isNumeric(variable) ? 'integer' : 'string')) : undefined;
}

function variablesOf(template: string): { name: string; isInQuery: boolean }[] {
  try {
    return parse(template).ast.parts.flatMap((part) =>
      part.type === 'literal'
        ? []
        : part.variables.map(({ name }) => ({ name, isInQuery: /[?&;]/.test(part.operator) })),
    );
  } catch {
    return [];
  }
}
