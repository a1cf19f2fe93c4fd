// Holds on work that is a person's, and not an agent's.
import type { Identity } from '@workflow-status/git-reader';
import { markForPeople, sanitize } from '@workflow-status/roadmap-parser';
import { hasCommit } from '../../model/branch.js';
import type { Facts } from '../../model/facts.js';
import { settingLine } from '../../model/hold.js';
import { formatList } from '../../util/words.js';
import type { HoldRule, Reason } from './rule.js';

const AGENT_WORD = /(?<![a-z])(?:agents?|bot|ai|claude|codex|copilot|cursor|gemini)(?![a-z])/i;

const comparable = (name: string) => name.trim().replace(/^@/, '').toLowerCase();

const namesOf = ({ name, email }: Identity) => [name, email, email.split('@')[0] ?? ''].map(comparable).filter(Boolean);

/** Whether one of the names is that of git's identity here, or is among the config's `agents`. */
function isUs(names: readonly string[], { git: { identity }, agents }: Facts): boolean {
  const ours = [
    ...(identity ? [...namesOf(identity), comparable(identity.name.split(' ')[0] ?? '')] : []),
    ...agents.map(comparable),
  ];
  return ours.includes('*') || names.some((name) => ours.includes(comparable(name)));
}

function ownedBy(names: readonly string[]): Pick<Reason, 'standing' | 'need' | 'remedy' | 'setting'> {
  const setting = { key: 'agents', values: names.map(sanitize) };
  return {
    standing: 'needs-input',
    need: 'owner',
    setting,
    remedy: `to hand it to agents, add ${settingLine(setting)} to the config`,
  };
}

export const assigned: HoldRule = ({ command, unit: { assignees = [] }, origins }, { facts }) => {
  if (!command || assignees.length === 0 || isUs(assignees, facts) || assignees.some((name) => AGENT_WORD.test(name)))
    return null;
  return {
    code: 'assigned',
    message: `is assigned to ${formatList(assignees.map(sanitize))}`,
    source: origins.name,
    ...ownedBy(assignees),
  };
};

/** Agents never commit to a person's branch. Checking it out here takes it over. */
export const ownedBranch: HoldRule = ({ command, branch, dependencies }, { facts, find }) => {
  if (!command || !branch || branch.local !== null || !facts.git.identity) return null;
  const below = dependencies.unmetUnits.flatMap((ref) => find(ref).branch ?? []).filter(({ id }) => id !== branch.id);
  const first = branch.commits.find(({ sha }) => !below.some((other) => hasCommit(other, sha)));
  if (!first || isUs(namesOf(first.author), facts)) return null;
  const author = first.author.name || first.author.email;
  const message = `is on a branch that ${sanitize(author)} began`;
  return { code: 'owned-branch', message, source: { branch: branch.name, commit: first.sha }, ...ownedBy([author]) };
};

/** A mark keeps the unit's own work for people. Its pull request may still be looked after. */
export const forPeople: HoldRule = ({ command, unit, ownStep, crash, origins }) => {
  const label = unit.labels?.find((name) => markForPeople(name) !== null);
  const message = label === undefined ? unit.forPeople : `is labelled ${sanitize(label)}`;
  if (!command || !ownStep || message === undefined || crash?.resume?.action.verb === 'commit') return null;
  return {
    code: 'for-people',
    standing: 'needs-input',
    need: 'decide',
    message,
    source: label === undefined ? origins.tasks : origins.name,
  };
};
