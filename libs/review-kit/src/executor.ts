import path from 'node:path';
import { entryAt } from './locations.js';
import { readText } from './read-text.js';

export const AGENTS_DIR = '.claude/agents';
const EXECUTOR_FILE = `${AGENTS_DIR}/executor.md`;

/** The subagent that the `subagent` recipe dispatches. `usable` covers the kit's `placed` and `customized`. */
export interface Executor {
  state: 'missing' | 'unusable' | 'usable';
  /** Null when usable. */
  reason: string | null;
}

const withoutComment = (value: string): string => (value.split(/\s#/, 1)[0] ?? '').trim();
const unquote = (value: string): string => value.trim().replace(/^(["'])(.*)\1$/, '$2');

function listTools(value: string, below: readonly string[]): string[] {
  const inline = withoutComment(value);
  if (inline !== '') {
    const list = /^["'][^"']*["']$/.test(inline) ? unquote(inline) : inline.replace(/^\[(.*)\]$/, '$1');
    return list.split(',').map(unquote);
  }
  const lines = below.filter((line) => !/^\s*(?:#|$)/.test(line));
  const end = lines.findIndex((line) => !/^\s+-\s/.test(line));
  return lines.slice(0, end < 0 ? undefined : end).map((line) => unquote(withoutComment(line.trim().slice(1))));
}

export function findFrontmatterFault(text: string): string | null {
  if (text.startsWith('\uFEFF')) return 'starts with a byte order mark, which hides its frontmatter from the kit';
  const [first, ...rest] = text.split(/\r?\n/);
  const end = rest.indexOf('---');
  if (first !== '---' || end < 0) return 'has no frontmatter between two --- lines';
  const lines = rest.slice(0, end);
  const repeated = ['name:', 'tools:'].find((key) => lines.filter((line) => line.startsWith(key)).length > 1);
  if (repeated) return `has ${repeated} twice in its frontmatter`;
  const name = lines.find((line) => line.startsWith('name:'))?.slice('name:'.length) ?? '';
  if (unquote(withoutComment(name)) !== 'executor') return 'does not say name: executor';
  const at = lines.findIndex((line) => line.startsWith('tools:'));
  const tools = lines[at]?.slice('tools:'.length);
  return tools === undefined || listTools(tools, lines.slice(at + 1)).includes('Bash')
    ? null
    : 'has a tools: list without Bash';
}

export function checkExecutor(top: string): Executor {
  const unusable = (reason: string): Executor => ({ state: 'unusable', reason });
  for (const dir of [path.posix.dirname(AGENTS_DIR), AGENTS_DIR]) {
    const entry = entryAt(path.join(top, dir));
    if (entry === 'absent') break;
    if (entry === 'unreadable') return unusable(`${dir} cannot be read`);
    if (!entry.isDirectory())
      return unusable(`${dir} is ${entry.isSymbolicLink() ? 'a symbolic link' : 'not a folder'}`);
  }
  const read = readText(path.join(top, EXECUTOR_FILE));
  if (read.kind === 'absent') return { state: 'missing', reason: `${EXECUTOR_FILE} does not exist` };
  const fault = read.kind === 'text' ? findFrontmatterFault(read.text) : `cannot be read: ${read.cause}`;
  return fault === null ? { state: 'usable', reason: null } : unusable(`${EXECUTOR_FILE} ${fault}`);
}
