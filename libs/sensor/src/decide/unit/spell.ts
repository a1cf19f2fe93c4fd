import { isSafeSlug } from '@workflow-status/roadmap-parser';
import { tierOf, type Action, type Command } from '../../model/action.js';
import type { UnitState } from '../../model/assessment.js';
import { fillTemplate } from '../../model/conventions.js';
import type { Facts } from '../../model/facts.js';
import { freeBranchName } from './branch-names.js';

/** Git allows quotes, `$` and `;` in a branch name. */
const isSafe = (value: string) => value.split('/').every(isSafeSlug);

function placeholders(action: Action, state: UnitState | null, { conventions, git }: Facts) {
  const unit = state?.unit;
  const newBranch = () => unit && freeBranchName(unit, conventions, new Set(git.branches.map(({ name }) => name)));
  const values: Record<string, () => string | number | null | undefined> = {
    id: () => unit?.id ?? action.issue,
    key: () => unit?.key ?? unit?.id ?? action.issue,
    slug: () => unit?.slug,
    phase: () => action.phase,
    branch: () => state?.facts.branch?.name ?? newBranch(),
    pr: () => action.pr,
    issue: () => action.issue ?? unit?.issues?.[0],
  };
  return (name: string) => {
    const value = String(values[name]?.() ?? '');
    return isSafe(value) ? value : null;
  };
}

/** An action as text: by the config's template, else by the dialect. Null makes it a job for a person. */
export function spell(action: Action, state: UnitState | null, facts: Facts): Command | null {
  const own = facts.dialect.spell(action, state?.unit ?? null);
  const template = facts.conventions.commands[action.verb];
  if (template === undefined) return own;
  // A unit need not have phases, so a command can do without one.
  const wanted = action.phase === null ? template.replace(/ ?\{phase\}/g, '') : template;
  const text = fillTemplate(wanted, placeholders(action, state, facts));
  return text === null ? null : { ...own, text, tier: tierOf(action.verb) };
}
