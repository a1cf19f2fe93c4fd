// An OpenSpec change's deltas, and the rules by which `openspec archive` applies them to a spec or refuses to.
import { scan } from '../markdown/scan.js';
import { quote } from '../text.js';
import { linesOf } from './source.js';

/** A `### Requirement:` block, or a line that names one. */
export interface Requirement {
  name: string;
  line: number;
  /** The `##` heading above it, in lower case. */
  section: string;
  /** Its lines after the heading that are not blank. */
  body: string[];
  scenarios: string[];
}

/** What one `specs/…/spec.md` of a change does to the spec of the same path. */
export interface Delta {
  added: Requirement[];
  modified: Requirement[];
  removed: Requirement[];
  /** `to` is null for a `FROM:` or `TO:` line that lacks its partner. */
  renamed: (Requirement & { to: string | null })[];
}

/** Why `openspec archive` would stop. */
export interface Refusal {
  line: number | null;
  message: string;
  /** The requirement that the spec would need to have. An agent can merge around the other faults, but not this one. */
  missing?: string;
}

const HEADER = /^###\s*Requirement:(.+)/i;
const LISTED = /^\s*(?:[-*+]\s*)?(?:(FROM|TO):\s*)?`?###\s*Requirement:(.+)/;

/** A heading may end in hashes, and a listed name in a backtick. */
function nameOf(text: string): string {
  const words = text.trim().split(' ');
  return (/^#+$/.test(words.at(-1) ?? '') ? words.slice(0, -1) : words).join(' ').trim();
}

const folded = (name: string) => name.toLowerCase().replace(/\s+/g, ' ');

/** `side` is set for a line that only names a requirement: `FROM`, `TO`, or empty for a bullet. */
function readRequirements(text: string): (Requirement & { side?: string })[] {
  const scanned = /```|~~~/.test(text) ? scan(text, '').lines : [];
  const fenced = new Set(scanned.filter(({ kind }) => kind === 'fenced').map(({ line }) => line));
  const found: ReturnType<typeof readRequirements> = [];
  let section = '';
  let open: Requirement | null = null;
  for (const [at, source] of linesOf(text).entries()) {
    const markup = source.includes('##') && !fenced.has(at + 1) ? source : '';
    if (markup === '') {
      if (source.trim() !== '') open?.body.push(source.trimEnd());
      continue;
    }
    const named = (name: string) => ({ name: nameOf(name), line: at + 1, section, body: [], scenarios: [] });
    const header = HEADER.exec(markup)?.[1];
    const [, side = '', listed] = (/^re(?:mov|nam)ed /.test(section) && LISTED.exec(markup)) || [];
    if (/^##\s/.test(markup)) {
      [section, open] = [markup.slice(2).trim().toLowerCase(), null];
    } else if (header !== undefined) {
      open = named(header);
      found.push(open);
    } else if (listed !== undefined) {
      found.push({ side, ...named(listed.trimEnd().replace(/`$/, '')) });
    } else if (open) {
      open.body.push(source.trimEnd());
      if (/^####\s/.test(markup)) open.scenarios.push(nameOf(markup.slice(4).replace(/^\s*Scenario:/i, '')));
    }
  }
  return found;
}

export function parseDelta(text: string): Delta {
  const all = readRequirements(text);
  const under = (verb: string) => all.filter(({ section }) => section === `${verb} requirements`);
  const sides = under('renamed').filter(({ side }) => side);
  return {
    added: under('added'),
    modified: under('modified'),
    removed: under('removed').filter(({ side }) => !side),
    renamed: sides.flatMap((each, at) => {
      if (each.side === 'TO' && sides[at - 1]?.side === 'FROM') return [];
      const next = sides[at + 1];
      return { ...each, to: each.side === 'FROM' && next?.side === 'TO' ? next.name : null };
    }),
  };
}

const refuse = ({ name, line }: Requirement, fault: string): Refusal => ({ line, message: `${quote(name)} ${fault}` });

/** The faults that a delta has whatever the spec says. */
function ownFaults({ added, modified, removed, renamed }: Delta): Refusal[] {
  const all = [...added, ...modified, ...removed, ...renamed];
  if (all.length === 0) {
    return [
      {
        line: null,
        message: "it changes nothing; put each '### Requirement:' under '## ADDED Requirements' or the like",
      },
    ];
  }
  const firsts = new Map(all.toReversed().map((each) => [each.name, each]));
  // A rename frees its old name for a new requirement.
  const twice = all.filter((each) => {
    const first = firsts.get(each.name);
    return first !== each && !('to' in each && first?.section.startsWith('added'));
  });
  const newNames = new Map(
    [...added.map((each) => [each.name, each] as const), ...renamed.map((each) => [each.to, each] as const)].reverse(),
  );
  const ontoTaken = renamed.filter((each) => each.to !== null && newNames.get(each.to) !== each);
  return [
    ...ontoTaken.map((each) => refuse(each, 'is renamed to a name that this delta gives twice')),
    ...twice.map((each) => refuse(each, 'is changed twice; keep one, and modify a renamed one by its new name')),
    ...renamed.filter(({ to }) => to === null).map((each) => refuse(each, 'needs a FROM: line and then a TO: line')),
    ...[...added, ...modified].flatMap((each) => {
      if (each.scenarios.length === 0) return refuse(each, "has no scenario; add a '#### Scenario:'");
      return /^####\s/.test(each.body[0] ?? '') ? refuse(each, 'has no text; say what the system SHALL do') : [];
    }),
  ];
}

/** Applies the delta in OpenSpec's order: renamed, removed, modified, added. */
function clashes(delta: Delta, requirements: readonly Requirement[], mayRetire: boolean): Refusal[] {
  const { added, modified, removed, renamed } = delta;
  const current = new Map(requirements.map((each) => [folded(each.name), each]));
  const exactly = (name: string) => (current.get(folded(name))?.name === name ? current.get(folded(name)) : undefined);
  const absent = (each: Requirement): Refusal => {
    const near = current.get(folded(each.name));
    if (near) return refuse(each, `is spelled ${quote(near.name)} in the spec; write it the same`);
    return { ...refuse(each, 'is not in the spec; correct the name, or list it as ADDED'), missing: each.name };
  };
  const found: Refusal[] = [];
  for (const each of renamed) {
    if (each.to === null) continue;
    const old = exactly(each.name);
    if (old) current.delete(folded(old.name));
    if (old && current.has(folded(each.to))) found.push(refuse(each, 'is renamed to a name that the spec already has'));
    else if (old) current.set(folded(each.to), { ...old, name: each.to });
    else if (!exactly(each.to)) found.push(absent(each));
  }
  for (const each of removed) {
    if (exactly(each.name)) current.delete(folded(each.name));
    else if (current.has(folded(each.name))) found.push(absent(each));
  }
  for (const each of modified) {
    const kept = new Set(each.scenarios);
    const lost = exactly(each.name)?.scenarios.find((scenario) => !kept.has(scenario));
    if (!exactly(each.name)) found.push(absent(each));
    else if (lost !== undefined)
      found.push(refuse(each, `would lose the spec's scenario ${quote(lost)}; copy it here`));
  }
  for (const each of added) {
    const existing = current.get(folded(each.name));
    const isSynced = existing?.name === each.name && existing.body.join('\n') === each.body.join('\n');
    if (existing && !isSynced) found.push(refuse(each, 'is already in the spec; list it as MODIFIED'));
  }
  const last = current.size + added.length === 0 && requirements.length > 0 && !mayRetire ? removed.at(-1) : undefined;
  if (last) found.push(refuse(last, `is the last of its spec; add 'retire_capabilities: true' to .openspec.yaml`));
  return found;
}

/** The requirements of a spec in `openspec/specs/`. */
export const parseRequirements = (text: string): Requirement[] => readRequirements(text);

/**
 * Why `openspec archive` would refuse a delta.
 * @param requirements Those of the spec that it is for; none for a new one.
 * @param mayRetire The change says that it may leave a spec with no requirement.
 */
export function checkDelta(delta: Delta, requirements: readonly Requirement[], mayRetire = false): Refusal[] {
  const stray = requirements.find(({ section }) => section !== 'requirements');
  const message = stray && `line ${stray.line} of the spec has a requirement outside '## Requirements'; move it there`;
  return [
    ...ownFaults(delta),
    ...(message ? [{ line: null, message }] : []),
    ...clashes(delta, requirements, mayRetire),
  ];
}
