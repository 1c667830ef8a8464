import { valueAt } from '../json.js';
import { LATEST_LEGACY } from '../wire/revisions.js';

export interface ListMethod {
  method: string;
  /** The key of the item array. */
  key: string;
  identity: string;
  /** The path of the capability that declares the list. */
  capability: string[];
  onlyIn?: string;
}

export const TOOLS_LIST: ListMethod = { method: 'tools/list', key: 'tools', identity: 'name', capability: ['tools'] };

export const LIST_METHODS: readonly ListMethod[] = [
  TOOLS_LIST,
  { method: 'resources/list', key: 'resources', identity: 'uri', capability: ['resources'] },
  { method: 'resources/templates/list', key: 'resourceTemplates', identity: 'uriTemplate', capability: ['resources'] },
  { method: 'prompts/list', key: 'prompts', identity: 'name', capability: ['prompts'] },
  { method: 'tasks/list', key: 'tasks', identity: 'taskId', capability: ['tasks', 'list'], onlyIn: LATEST_LEGACY },
];

export function declaredMethods(capabilities: unknown, revision: string): ListMethod[] {
  return LIST_METHODS.filter(
    ({ capability, onlyIn = revision }) => onlyIn === revision && Boolean(valueAt(capabilities, ...capability)),
  );
}
