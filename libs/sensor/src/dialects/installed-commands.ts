import type { Documents } from '../model/readers.js';

/** The commands of one tool, as one coding agent has them installed. */
export interface Installed {
  /** What goes before a command's name: `/opsx:`, `/speckit-` or `$gsd-`. */
  prefix: string;
  names: ReadonlySet<string>;
}

/** Where agents keep commands, inside their own dot-folder. Any agent's commands are preferred to any agent's skills. */
const SHELVES = ['commands', 'command', 'prompts', 'workflows', 'openspec/commands', 'skills'];

/** Devin has OpenSpec's workflows too, but is told to use the skills. */
const SKILLS_ONLY = ['.devin'];

/** What an agent's user types before the name of a skill. */
export function skillSigil(agent: string): string {
  if (['codex', 'zcode', 'command-code', 'commandcode'].includes(agent)) return '$';
  return agent.startsWith('kimi') ? '/skill:' : '/';
}

/** Several agents share `.agents`. OpenSpec notes there which of them it wrote for; without that, it is Codex's. */
async function sigilOf(documents: Documents, folder: string, shelf: string): Promise<string> {
  if (shelf !== 'skills') return folder === '.amazonq' ? '@' : '/';
  // Rovo Dev has no way to call a skill but to ask for it.
  if (folder === '.rovodev') return 'Use the skill ';
  if (folder !== '.agents') return skillSigil(folder.slice(1));
  return skillSigil((await documents.read('.agents/skills/.openspec-target'))?.text.trim() ?? 'codex');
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

/** The places where the repository's agents keep commands, Claude Code's first. */
async function* shelvesIn(documents: Documents): AsyncGenerator<{ agent: string; shelf: string }> {
  const agents = (await documents.folders('')).filter((name) => name.startsWith('.') && name !== '.git');
  const places = SHELVES.flatMap((shelf) => agents.map((agent) => ({ agent, shelf })))
    .filter(({ agent, shelf }) => shelf === 'skills' || !SKILLS_ONLY.includes(agent))
    .sort((a, b) => Number(b.agent === '.claude') - Number(a.agent === '.claude'));
  for (const place of places)
    if ((await documents.folders(place.agent)).includes(place.shelf.replace(/\/.*/, ''))) yield place;
}

/** How the repository spells one command or skill, such as `/implement`, or null when it is not installed. */
export async function findCommand(documents: Documents, name: string): Promise<string | null> {
  for await (const { agent, shelf } of shelvesIn(documents))
    if ((await namesOn(documents, `${agent}/${shelf}`, [])).includes(name))
      return (await sigilOf(documents, agent, shelf)) + name;
  return null;
}

/**
 * How the repository spells a tool's commands, or null when it has none of them installed. With several agents set up,
 * Claude Code's spelling is taken, else that of one with commands.
 * @param families What the tool's commands start with.
 * @param known Commands that show an install, as against a skill of the user's own with a like name.
 */
export async function findInstalled(
  documents: Documents,
  families: readonly string[],
  known: readonly string[],
): Promise<Installed | null> {
  const family = new RegExp(`^(?:${families.join('|')})[-:.]`);
  for await (const { agent, shelf } of shelvesIn(documents)) {
    const all = (await namesOn(documents, `${agent}/${shelf}`, families)).filter((name) => family.test(name));
    const start = all.find((name) => known.includes(name.replace(family, '')))?.match(family)?.[0];
    if (start === undefined) continue;
    const names = all.filter((name) => name.startsWith(start)).map((name) => name.slice(start.length));
    return { prefix: (await sigilOf(documents, agent, shelf)) + start, names: new Set(names) };
  }
  return null;
}

/** Looks up the text or the number at a path of keys. */
export type Settings = (...keys: string[]) => string | null;

/** A tool's JSON file. Like the tools, we take one that is not valid for an empty one. */
export async function readSettings(documents: Documents, file: string): Promise<Settings> {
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
