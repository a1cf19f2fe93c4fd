import type { UnitStatus, Verb } from '@workflow-status/envelope-schema';
import { sanitize } from '@workflow-status/roadmap-parser';
import { phaseNumber, phaseOfFolder } from '@workflow-status/roadmap-parser/gsd';
import type { Commands, Work } from '../../model/action.js';
import type { Conventions } from '../../model/conventions.js';
import type { Dialect } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import type { Unit } from '../../model/unit.js';
import { findInstalled, readSettings } from '../installed-commands.js';
import { linkByName } from '../link-by-name.js';
import { build, commandOf, toolSentence } from '../own-files.js';
import { PLANNING, ROADMAP } from './index.js';
import { idOf, listPhases, type Phase } from './phases.js';
import { readProject, type Project } from './project.js';

/** GSD keeps progress in these files, and not in boxes. */
const RECORD =
  "write each built plan's SUMMARY.md and, once the phase is verified, its VERIFICATION.md with 'status: passed'";

function work(unit: Unit<Phase>, status: UnitStatus): Work | null {
  if (status === 'done') return null;
  if (status === 'idea') return { verb: 'design', why: 'needs to be discussed' };
  if (status === 'defined') return { verb: 'plan', why: 'needs its plans written' };
  if (unit.tasks.some(({ closed }) => !closed)) return build(unit, 'plan');
  const { verdict } = unit.own;
  if (verdict === 'gaps_found') return { verb: 'plan', why: 'has gaps that its verification found' };
  if (verdict === null) return { verb: 'finish', why: 'is built, and needs verifying' };
  return { verb: 'finish', why: `is built, and its verification says '${sanitize(verdict)}'` };
}

function commandsFor({ number, verdict, paused }: Phase, prefix: string): Commands {
  const command = (verb: Verb, text: string) => commandOf(verb, prefix + text);
  return {
    design: command('design', `discuss-phase ${number}`),
    plan: command('plan', `plan-phase ${number}${verdict === 'gaps_found' ? ' --gaps' : ''}`),
    build: command('build', paused ? 'resume-work' : `execute-phase ${number}`),
    // With every summary written, executing a phase only verifies it.
    finish: command(
      'finish',
      `${verdict === 'human_needed' || verdict === 'stale' ? 'verify-work' : 'execute-phase'} ${number}`,
    ),
    'open-pr': command('open-pr', `ship ${number}`),
  };
}

/**
 * A branch is a phase's by its number alone, since GSD may cut the slug otherwise than we do. The branch of a whole
 * milestone is that of its first open phase.
 */
function branchMatcher(units: readonly Unit<Phase>[], project: Project): (branch: string) => number | null {
  const start = project.phaseBranch.slice(0, project.phaseBranch.indexOf('{phase}'));
  const indexes = new Map(units.map(({ own }, index) => [own.number, index]));
  const firstOpen = units.findIndex(({ proves, shelved }) => proves === null && shelved === null);
  return (branch) => {
    if (branch === project.milestoneBranch) return firstOpen < 0 ? null : firstOpen;
    const number = start !== '' && branch.startsWith(start) ? phaseOfFolder(branch.slice(start.length)) : null;
    return indexes.get(number ?? '') ?? null;
  };
}

export async function openGsd(checkout: Documents, conventions: Conventions): Promise<Dialect<Phase>> {
  const setting = await readSettings(checkout, `${PLANNING}/config.json`);
  const installed = await findInstalled(checkout, ['gsd'], ['discuss-phase', 'plan-phase', 'execute-phase']);
  const prefix = setting('runtime') === 'codex' ? '$gsd-' : (installed?.prefix ?? '/gsd-');
  const project = await readProject(checkout, setting, conventions);
  return {
    name: 'gsd',
    planPaths: [PLANNING],
    indexFiles: [ROADMAP],
    policies: { designWaits: true, directDependenciesOnly: true },
    list: (documents) => listPhases(documents, null, project),
    listChanged: (documents, paths) => listPhases(documents, paths, project),
    link: (units) =>
      linkByName(units, { normalise: phaseNumber, nameIn: (words) => idOf(words.replace(/^phases?[ -]/i, '')) }),
    branchMatcher: (units) => branchMatcher(units, project),
    work,
    wording: (unit) => ({ commands: commandsFor(unit.own, prefix), sentence: toolSentence(unit, RECORD) }),
  };
}
