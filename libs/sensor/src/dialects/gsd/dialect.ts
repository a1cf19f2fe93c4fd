import type { UnitStatus, Verb } from '@workflow-status/envelope-schema';
import { phaseNumber, phaseOfFolder } from '@workflow-status/roadmap-parser/gsd';
import type { Commands, Work } from '../../model/action.js';
import type { Dialect } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import type { Unit } from '../../model/unit.js';
import { findInstalled, readSettings } from '../installed-commands.js';
import { linkByName } from '../link-by-name.js';
import { build, commandOf, ignoreUnknownDepsOfMergedUnits, toolSentence } from '../own-files.js';
import { PLANNING, ROADMAP } from './index.js';
import { listPhases, readRoadmap, type Phase } from './phases.js';

const PHASE_BRANCH = 'gsd/phase-{phase}-{slug}';

function work(unit: Unit<Phase>, status: UnitStatus): Work | null {
  if (status === 'done') return null;
  if (status === 'idea') {
    return {
      verb: 'design',
      why: unit.own.ticked ? 'is ticked, but has no plan to show for it' : 'needs to be discussed',
    };
  }
  if (status === 'defined') return { verb: 'plan', why: 'needs its plans written' };
  if (unit.tasks.some(({ closed }) => !closed)) return build(unit, 'plan');
  if (unit.own.verdict === 'gaps_found') return { verb: 'plan', why: 'has gaps that its verification found' };
  const why = unit.own.verdict === 'human_needed' ? 'needs a person to try it' : 'is built, and needs verifying';
  return { verb: 'finish', why };
}

function commandsFor({ number, verdict, paused }: Phase, prefix: string): Commands {
  const command = (verb: Verb, text: string) => commandOf(verb, prefix + text);
  return {
    design: command('design', `discuss-phase ${number}`),
    plan: command('plan', `plan-phase ${number}${verdict === 'gaps_found' ? ' --gaps' : ''}`),
    build: command('build', paused ? 'resume-work' : `execute-phase ${number}`),
    // With every summary written, executing a phase only verifies it.
    finish: command('finish', `${verdict === 'human_needed' ? 'verify-work' : 'execute-phase'} ${number}`),
    'open-pr': command('open-pr', `ship ${number}`),
  };
}

/** A branch is a phase's by its number alone, since GSD may cut the slug otherwise than we do. */
function branchMatcher(units: readonly Unit<Phase>[], template: string): (branch: string) => number | null {
  const start = template.slice(0, template.indexOf('{phase}'));
  const indexes = new Map(units.map(({ own }, index) => [own.number, index]));
  return (branch) => {
    const number = start !== '' && branch.startsWith(start) ? phaseOfFolder(branch.slice(start.length)) : null;
    return indexes.get(number ?? '') ?? null;
  };
}

export async function openGsd(checkout: Documents): Promise<Dialect<Phase>> {
  const setting = await readSettings(checkout, `${PLANNING}/config.json`);
  const named = setting('git', 'phase_branch_template') ?? setting('phase_branch_template') ?? '';
  const template =
    named.includes('{phase}') && /^\w(?:[\w./-]|\{phase\}|\{slug\})*$/.test(named) ? named : PHASE_BRANCH;
  const installed = await findInstalled(checkout, ['gsd'], ['discuss-phase', 'plan-phase', 'execute-phase']);
  const prefix = setting('runtime') === 'codex' ? '$gsd-' : (installed?.prefix ?? '/gsd-');
  const project = { branchTemplate: template, roadmap: await readRoadmap(checkout) };
  return {
    name: 'gsd',
    planPaths: [PLANNING],
    indexFiles: [ROADMAP],
    policies: { designWaits: true, directDependenciesOnly: true },
    list: (documents) => listPhases(documents, null, project),
    listChanged: (documents, paths) => listPhases(documents, paths, project),
    link: (units) => ignoreUnknownDepsOfMergedUnits(units, linkByName(units, { normalise: phaseNumber })),
    branchMatcher: (units) => branchMatcher(units, template),
    work,
    wording: (unit) => ({ commands: commandsFor(unit.own, prefix), sentence: toolSentence(unit) }),
  };
}
