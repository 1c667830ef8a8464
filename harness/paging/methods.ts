import { valueAt } from '../common/json.js';
import { LATEST_LEGACY } from '../wire/revisions.js';

/** A method that pages. A new one is a row of `LIST_METHODS`. */
export interface ListMethod {
  method: string;
  /** The key of the item array. */
  key: string;
  identity: string;
  /** Two items may share an identity if they differ in this field. */
  tiebreak?: string;
  /** The path of the capability that declares the list. */
  capability: string[];
  onlyIn?: string;
  /** A server may declare the capability and still lack the method. */
  isOptional?: boolean;
  /** It belongs to an extension or a utility, so the SDK clients have no call for it. */
  isExtra?: boolean;
  /** Its results are not required to carry cache hints. */
  isUncached?: boolean;
  /** -32602 for a bad cursor is a MUST. */
  mustRefuse?: boolean;
  /** It needs params, which an item of an earlier list gives. */
  needs?: { method: string; params(items: unknown[]): Record<string, unknown> | undefined };
}

const SKILLS = ['extensions', 'io.modelcontextprotocol/skills'];
const EVENTS = ['extensions', 'io.modelcontextprotocol/events'];

export const TOOLS_LIST: ListMethod = { method: 'tools/list', key: 'tools', identity: 'name', capability: ['tools'] };

export const LIST_METHODS: readonly ListMethod[] = [
  TOOLS_LIST,
  { method: 'resources/list', key: 'resources', identity: 'uri', capability: ['resources'] },
  {
    method: 'resources/templates/list',
    key: 'resourceTemplates',
    identity: 'uriTemplate',
    tiebreak: 'name',
    capability: ['resources'],
    isOptional: true,
  },
  { method: 'prompts/list', key: 'prompts', identity: 'name', capability: ['prompts'] },
  {
    method: 'tasks/list',
    key: 'tasks',
    identity: 'taskId',
    capability: ['tasks', 'list'],
    onlyIn: LATEST_LEGACY,
    isExtra: true,
    mustRefuse: true,
  },
  { method: 'skills/list', key: 'skills', identity: 'uri', capability: SKILLS, isExtra: true },
  {
    method: 'resources/directory/read',
    key: 'resources',
    identity: 'uri',
    capability: [...SKILLS, 'directoryRead'],
    isExtra: true,
    isUncached: true,
    needs: { method: 'skills/list', params: fullestSkillFolder },
  },
  { method: 'events/list', key: 'events', identity: 'name', capability: EVENTS, isExtra: true, isUncached: true },
];

export function declaredMethods(capabilities: unknown, revision: string): ListMethod[] {
  return LIST_METHODS.filter(
    ({ capability, onlyIn = revision }) => onlyIn === revision && Boolean(valueAt(capabilities, ...capability)),
  );
}

/** The folder of the skill with the most files is the likeliest to have a second page. */
function fullestSkillFolder(skills: unknown[]): { uri: string } | undefined {
  const files = (skill: unknown): number => [valueAt(skill, 'resources')].flat().length;
  const uri = valueAt(skills.toSorted((a, b) => files(b) - files(a))[0], 'uri');
  return typeof uri === 'string' ? { uri: uri.replace(/\/SKILL\.md$/, '') } : undefined;
}
