import type { Documents } from '../model/readers.js';

/** The commands of one tool, as one coding agent has them installed. */
export interface Installed {
  /** What goes before a command's name: `/opsx:`, `/speckit-` or `$gsd-`. */
  prefix: string;
  names: ReadonlySet<string>;
}

/** Where agents keep commands, inside their own dot-folder. One that has both is given commands rather than skills. */
const SHELVES = ['commands', 'command', 'prompts', 'workflows', 'skills'];

/** What an agent's user types before the name of a skill. */
export function skillSigil(agent: string): string {
  if (['codex', 'agents', 'zcode'].includes(agent)) return '$';
  return agent.startsWith('kimi') ? '/skill:' : '/';
}

/** `opsx-apply.prompt.md` gives `opsx-apply`, and `apply.md` in a folder `opsx` gives `opsx:apply`. */
async function namesOn(documents: Documents, shelf: string, families: readonly string[]): Promise<string[]> {
  const bare = (name: string) => name.replace(/(?:\.prompt)?(?:\.md|\.toml)?$/, '');
  const names = (await documents.list(shelf)).map(async ({ name }) =>
    families.includes(name)
      ? (await documents.list(`${shelf}/${name}`)).map((inner) => `${name}:${bare(inner.name)}`)
      : bare(name),
  );
  return (await Promise.all(names)).flat();
}

/**
 * How the repository spells a tool's commands, or null when it has none of them installed. With several agents set up,
 * Claude Code's spelling is taken, else the first by name.
 * @param families What the tool's commands start with.
 * @param known Commands that show an install, as against a skill of the user's own with a like name.
 */
export async function findInstalled(
  documents: Documents,
  families: readonly string[],
  known: readonly string[],
): Promise<Installed | null> {
  const agents = (await documents.folders('')).filter((name) => name.startsWith('.') && name !== '.git');
  const family = new RegExp(`^(?:${families.join('|')})[-:.]`);
  for (const agent of agents.toSorted((a, b) => Number(b === '.claude') - Number(a === '.claude'))) {
    const folders = await documents.folders(agent);
    for (const shelf of SHELVES.filter((name) => folders.includes(name))) {
      const all = (await namesOn(documents, `${agent}/${shelf}`, families)).filter((name) => family.test(name));
      const start = all.find((name) => known.includes(name.replace(family, '')))?.match(family)?.[0];
      if (start === undefined) continue;
      const names = all.filter((name) => name.startsWith(start)).map((name) => name.slice(start.length));
      return { prefix: (shelf === 'skills' ? skillSigil(agent.slice(1)) : '/') + start, names: new Set(names) };
    }
  }
  return null;
}

/** A tool's JSON settings, as a way to look up the text at a path of keys. They only refine a spelling or a name. */
export async function readSettings(documents: Documents, file: string): Promise<(...keys: string[]) => string | null> {
  const settings = parseOrNull((await documents.read(file))?.text.trim() ?? '');
  return (...keys) => {
    const value = keys.reduce<unknown>((outer, key) => (outer as Record<string, unknown> | null)?.[key], settings);
    return typeof value === 'string' || typeof value === 'number' ? String(value) : null;
  };
}

function parseOrNull(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}
