import path from 'node:path';
import { CONFIG_FILE } from './locations.js';
import { readText } from './read-text.js';
import { findRosterProblems, parseMember, type Member } from './roster.js';
import { excerpt, isObject, type JsonObject } from './values.js';
import { ReviewKitError } from './vocabulary.js';

/** The steps of work that `orchestration.json` configures. */
export const ACTIVITIES = ['plan-authoring', 'plan-execution', 'routine'] as const;
export type Activity = (typeof ACTIVITIES)[number];

export interface Slot {
  activity: Activity;
  slot: string;
  /** The first is the default, except in a review slot. */
  values: readonly [string, ...string[]];
}

const CARRIERS = ['solo', 'subagent'] as const;
const REVIEWS = ['solo', 'reviewed', 'council'] as const;

export const SLOTS: readonly Slot[] = [
  { activity: 'plan-authoring', slot: 'author', values: CARRIERS },
  { activity: 'plan-authoring', slot: 'fold', values: CARRIERS },
  { activity: 'plan-authoring', slot: 'review', values: REVIEWS },
  { activity: 'plan-execution', slot: 'execute', values: ['solo', 'delegated', 'subagent'] },
  { activity: 'plan-execution', slot: 'review', values: REVIEWS },
  { activity: 'routine', slot: 'carrier', values: CARRIERS },
  { activity: 'routine', slot: 'parallel', values: ['on', 'off'] },
];

const FLOW_KEYS = [
  'schema',
  'preset',
  'candidates',
  'councilRounds',
  'debtQueue',
  'convergenceSummary',
  'debtQueueExcluded',
  'convergenceSummaryExcluded',
  'pregateExclude',
  'kitMinVersion',
];

export type Setting = string | Member[];

/** The slots that the file sets, by `<activity>.<slot>`. */
export type Config = ReadonlyMap<string, Setting>;

export const slotKey = ({ activity, slot }: Pick<Slot, 'activity' | 'slot'>): string => `${activity}.${slot}`;

const unknownKey = (what: string, key: string, known: readonly string[]): string =>
  `unknown ${what} "${excerpt(key)}" (known: ${known.join(', ')})`;

function checkFlow(flow: unknown): string[] {
  if (!isObject(flow) || flow['schema'] !== 1) return ['flow must be an object whose "schema" is 1'];
  return Object.keys(flow)
    .filter((key) => !FLOW_KEYS.includes(key))
    .map((key) => `flow: ${unknownKey('key', key, FLOW_KEYS)}`);
}

function checkSetting({ slot, values }: Slot, value: unknown): string[] {
  if (slot === 'review' && Array.isArray(value)) return findRosterProblems(value);
  if (typeof value === 'string' && values.includes(value)) return [];
  const found = typeof value === 'string' ? `, not "${excerpt(value)}"` : '';
  return [`must be one of ${values.join(', ')}${slot === 'review' ? ', or a roster' : ''}${found}`];
}

function checkEntry(key: string, value: unknown): string[] {
  if (key === '_README') return typeof value === 'string' ? [] : ['_README must be a string'];
  if (key === 'flow') return checkFlow(value);
  const slots = SLOTS.filter(({ activity }) => activity === key);
  if (slots.length === 0) return [unknownKey('activity', key, ACTIVITIES)];
  if (!isObject(value)) return [`${key} must be an object of slots`];
  const names = slots.map(({ slot }) => slot);
  return Object.entries(value).flatMap(([name, setting]) => {
    const slot = slots.find((candidate) => candidate.slot === name);
    if (slot === undefined) return [`${key}: ${unknownKey('slot', name, names)}`];
    return checkSetting(slot, setting).map((problem) => `${slotKey(slot)}: ${problem}`);
  });
}

const MAX_PROBLEMS = 10;

function invalid(...problems: string[]): ReviewKitError {
  return new ReviewKitError('config', `${CONFIG_FILE}: ${problems.join('; ')}`);
}

function parseRoot(text: string): JsonObject {
  if (text.startsWith('\uFEFF')) throw invalid('starts with a byte order mark, which the kit refuses; save it without');
  let root: unknown;
  try {
    root = JSON.parse(text);
  } catch (error) {
    throw invalid(`not valid JSON (${excerpt((error as SyntaxError).message.replace(/\s+/g, ' '), 200)})`);
  }
  if (!isObject(root)) throw invalid('must be an object, such as {"plan-execution": {"review": "reviewed"}}');
  return root;
}

export function parseConfig(text: string): Config {
  const root = parseRoot(text);
  const problems = Object.entries(root).flatMap(([key, value]) => checkEntry(key, value));
  if (problems.length > 0) {
    const more = problems.length > MAX_PROBLEMS ? [`and ${problems.length - MAX_PROBLEMS} more`] : [];
    throw invalid(...problems.slice(0, MAX_PROBLEMS), ...more);
  }
  const config = new Map<string, Setting>();
  for (const slot of SLOTS) {
    const activity = root[slot.activity];
    const value = isObject(activity) ? activity[slot.slot] : undefined;
    if (typeof value === 'string') config.set(slotKey(slot), value);
    if (Array.isArray(value))
      config.set(
        slotKey(slot),
        value.flatMap((name) => parseMember(name) ?? []),
      );
  }
  return config;
}

/** An absent file sets nothing. An invalid one throws: the kit never falls back to its defaults. */
export function loadConfig(top: string): Config {
  const read = readText(path.join(top, CONFIG_FILE), { followLink: true });
  if (read.kind === 'unreadable') throw invalid(`cannot be read: ${read.cause}`);
  return read.kind === 'text' ? parseConfig(read.text) : new Map();
}
