import { createRelationReader, type Relation } from '../relations/read-relations.js';
import type { RelationOptions } from '../relations/words.js';
import { before } from '../text.js';

/** The top-level entries of YAML as text. They are not parsed, since agents often leave invalid YAML in them. */
function entriesOf(lines: readonly string[]): { key: string; values: string[]; line: number }[] {
  const entries: ReturnType<typeof entriesOf> = [];
  for (const [at, source] of lines.entries()) {
    const text = before(source, /(?:^|\s)#(?!\d)/);
    const [, key, value = text] = /^([^\s:{-][^:]{0,40}):(.*)/.exec(text) ?? [];
    if (key !== undefined) entries.push({ key, values: [], line: at + 1 });
    const item = value.trim().replace(/^(?:- +|[|>][+-]?$|~$|null$)/, '');
    if (item !== '') entries.at(-1)?.values.push(item);
  }
  return entries;
}

/**
 * What the YAML keys that a tool does not read say about other units. The ids under a key that can only mean a
 * dependency, such as `dependsOn` or `blocked_by`, are in `dependsOn`, so that a wrong one is reported.
 */
export function readKeyRelations(
  lines: readonly string[],
  ownKeys: readonly string[],
  file: string,
  options?: RelationOptions,
): { dependsOn: string[]; relations: Relation[] } {
  const found = entriesOf(lines)
    .filter(({ key }) => !ownKeys.includes(key.toLowerCase()))
    .flatMap(({ key, values, line }) => createRelationReader(file, options).field(key, values.join(', '), line));
  const listsIds = ({ kind, firm, text }: Relation) => kind === 'dependsOn' && firm && !/[^,] /.test(text);
  return {
    dependsOn: found.filter(listsIds).flatMap(({ text }) => text.split(', ')),
    relations: found.filter((relation) => !listsIds(relation)),
  };
}
