import { VERBS } from '@workflow-status/envelope-schema';
import { flatten, sanitize } from '@workflow-status/roadmap-parser';
import { validate, type SchemaError } from '../../generated/config.validate.js';
import { fillTemplate, PLACEHOLDER, type Conventions, type UnitNames } from '../model/conventions.js';
import { withParents } from '../model/paths.js';
import { CONFIG_FILE, type ConfigFile } from './config-file.js';
import { OptionError } from './options.js';
import { namesIn, type Settings } from './settings.js';
import path from 'node:path';

const EXAMPLE = '{ "dialect": "lane", "repositoryState": "optional", "defaultBranch": "main" }';
const DEFAULT_DORMANT_DAYS = 30;
const NAMES = ['id', 'key', 'slug'];
const COMMAND_NAMES = [...NAMES, 'phase', 'branch', 'pr', 'issue'];

export const configError = (problem: string): OptionError =>
  new OptionError(`${CONFIG_FILE}: ${problem}. A valid one, where every key is optional: ${EXAMPLE}`);

function describe({ instancePath, message, params }: SchemaError): string {
  const { additionalProperty, allowedValues } = params;
  const key = sanitize(instancePath.slice(1).replaceAll('/', '.'));
  const unknown = `'${sanitize(String(additionalProperty))}'`;
  if (additionalProperty !== undefined) {
    if (key === 'commands') return `commands has the unknown verb ${unknown}; the verbs are ${VERBS.join(', ')}`;
    return `unknown key ${unknown}${key && ` in ${key}`}`;
  }
  return `${key || 'the file'} ${Array.isArray(allowedValues) ? `must be one of ${allowedValues.join(', ')}` : message}`;
}

const inAnyCapitals = (key: string, value: unknown) =>
  typeof value === 'string' && (key === 'dialect' || key === 'repositoryState') ? value.trim().toLowerCase() : value;

const tidyPath = (text: string) => path.posix.normalize(text.replaceAll('\\', '/')).replace(/\/$/, '');

function* pathProblems(key: string, text: string): Generator<string> {
  const quoted = `${key} '${sanitize(text)}'`;
  if (/^(?:$|\/|[a-z]:|\.\.?(?:\/|$))/i.test(tidyPath(text))) yield `${quoted} must be a path inside the root`;
  else if (flatten(text) !== text) yield `${quoted} holds stray white space or a control character`;
}

function* placeholderProblems(key: string, template: string, allowed: readonly string[]): Generator<string> {
  const names = [...template.matchAll(PLACEHOLDER)].map(([, name = '']) => name);
  const known = allowed.map((name) => `{${name}}`).join(', ');
  for (const name of names) {
    if (!allowed.includes(name)) yield `${key} has the unknown placeholder {${sanitize(name)}}; use ${known}`;
  }
  if (names.length === 0 && allowed === NAMES) yield `${key} '${sanitize(template)}' must hold one of ${known}`;
}

function* meaningProblems({ roadmap, unitFolder, branches = [], commands = {}, ignore = [] }: ConfigFile) {
  if (roadmap !== undefined) yield* pathProblems('roadmap', roadmap);
  if (unitFolder !== undefined) {
    yield* pathProblems('unitFolder', unitFolder);
    yield* placeholderProblems('unitFolder', unitFolder, NAMES);
  }
  for (const pattern of branches) yield* placeholderProblems('branches', pattern, NAMES);
  for (const [verb, template] of Object.entries(commands)) {
    if (flatten(template) === '') yield `commands.${verb} is empty`;
    yield* placeholderProblems(`commands.${verb}`, template, COMMAND_NAMES);
  }
  for (const glob of ignore) yield* pathProblems('ignore', glob);
}

/** @throws OptionError, with every problem, since going on would mean guessing. */
export function parseConfig(text: string): ConfigFile {
  let value: unknown;
  try {
    value = JSON.parse(text.trim(), inAnyCapitals);
  } catch (error) {
    throw configError(`not valid UTF-8 JSON (${sanitize((error as SyntaxError).message)})`);
  }
  const problems = validate(value) ? [...meaningProblems(value as ConfigFile)] : (validate.errors ?? []).map(describe);
  if (problems.length > 0) throw configError(problems.join('; '));
  return value as ConfigFile;
}

/** A glob that names a folder also covers what is in it. */
async function ignoreTest(globs: readonly string[]): Promise<Conventions['isIgnored']> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import('picomatch');
  const matches = picomatch(globs.map(tidyPath), { dot: true });
  return (file) => [...withParents([file])].some((name) => matches(name));
}

function folderOf(template: string, unit: UnitNames): string {
  const valueOf = (name: string) => unit[name as keyof UnitNames] || unit.id;
  return fillTemplate(template, valueOf) ?? template;
}

export async function resolveConventions(flags: Settings['choices'], config: ConfigFile): Promise<Conventions> {
  const folder = config.unitFolder === undefined ? null : tidyPath(config.unitFolder);
  return {
    dialect: flags.dialect ?? config.dialect ?? 'auto',
    repositoryState: flags.repositoryState ?? config.repositoryState ?? null,
    defaultBranch: flags.defaultBranch ?? config.defaultBranch ?? null,
    roadmap: config.roadmap === undefined ? null : tidyPath(config.roadmap),
    readyLabel: config.readyLabel?.trim() ?? 'ready-for-agent',
    unitFolder: folder === null ? null : (unit) => folderOf(folder, unit),
    unitFolderParent: folder && folder.slice(0, folder.lastIndexOf('/', folder.indexOf('{')) + 1),
    columns: config.columns ?? {},
    skipSections: config.skipSections ?? [],
    relations: config.relations ?? {},
    agents: config.agents ?? [],
    only: flags.only ?? namesIn(config.only),
    skip: flags.skip ?? namesIn(config.skip),
    stack: flags.stack ?? config.stack ?? false,
    statuses: config.statuses ?? {},
    branches: config.branches ?? [],
    commands: config.commands ?? {},
    isIgnored: await ignoreTest(config.ignore ?? []),
    dormantAfterDays: config.dormantAfterDays ?? DEFAULT_DORMANT_DAYS,
  };
}

/** The config of a folder below the root: its own keys, over those of the root that say nothing of one plan or path. */
export function configBelow(root: ConfigFile, own: ConfigFile): ConfigFile {
  const { dialect, roadmap, unitFolder, ignore, only, skip } = own;
  return { ...root, ...own, dialect, roadmap, unitFolder, ignore, only, skip };
}
