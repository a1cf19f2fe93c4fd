import type { UnitStatus, Verb } from '@workflow-status/envelope-schema';
import type { Wording, Work } from '../../model/action.js';
import type { Dialect } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import type { Unit } from '../../model/unit.js';
import { count } from '../../util/words.js';
import { findInstalled, readSettings, skillSigil } from '../installed-commands.js';
import { linkByName } from '../link-by-name.js';
import { build, commandOf, ignoreUnknownDepsOfMergedUnits, toolSentence } from '../own-files.js';
import { listFeatures, SPECS, type Feature } from './features.js';

/** The plan command also rewrites the agent's instructions, and that must not pass for building the feature. */
const AGENT_NOTES = [
  'AGENTS.md',
  'CLAUDE.md',
  'GEMINI.md',
  '.cursor/rules/specify-rules.mdc',
  '.github/agents/copilot-instructions.md',
  '.github/copilot-instructions.md',
];

/** What goes before a command's name. Command files have a dot there, and skills a hyphen. */
async function findPrefix(documents: Documents): Promise<string> {
  const setting = await readSettings(documents, '.specify/integration.json');
  const agent = setting('default_integration') ?? setting('integration') ?? '';
  const separator = setting('integration_settings', agent, 'invoke_separator');
  if (separator === '.') return '/speckit.';
  if (separator === '-' || skillSigil(agent) !== '/') return `${skillSigil(agent)}speckit-`;
  const installed = await findInstalled(documents, ['speckit'], ['specify', 'plan', 'tasks', 'implement']);
  return installed?.prefix ?? '/speckit.';
}

function wording(unit: Unit<Feature>, prefix: string): Wording {
  const dir = `${SPECS}/${unit.id}`;
  // The scripts find the feature by the variable. The argument is for a driver that passes on only the text.
  const command = (verb: Verb, name: string) => ({
    ...commandOf(verb, `${prefix}${name} ${dir}`),
    env: { SPECIFY_FEATURE_DIRECTORY: dir },
  });
  return {
    commands: {
      design: command('design', 'specify'),
      plan: command('plan', unit.own.hasPlan ? 'tasks' : 'plan'),
      build: command('build', 'implement'),
    },
    sentence: toolSentence(unit),
  };
}

function work(unit: Unit<Feature>, status: UnitStatus): Work | null {
  const { hasPlan, openQuestions } = unit.own;
  if (status === 'done') return null;
  if (status === 'idea') return { verb: 'design', why: 'needs a spec' };
  // Without plan.md the implement command refuses to run, whatever tasks there are.
  if (!hasPlan) {
    const questions = openQuestions > 0 ? `; its spec has ${count(openQuestions, 'open question')}` : '';
    return { verb: 'plan', why: `needs a plan${questions}` };
  }
  return status === 'defined' ? { verb: 'plan', why: 'needs its tasks written' } : build(unit);
}

const withoutZeros = (name: string) => name.toLowerCase().replace(/^0+(?=\d)/, '');

export async function openSpecKit(checkout: Documents): Promise<Dialect<Feature>> {
  const prefix = await findPrefix(checkout);
  return {
    name: 'speckit',
    planPaths: [SPECS],
    bookkeeping: ['.specify', ...AGENT_NOTES],
    list: (documents) => listFeatures(documents, null),
    listChanged: listFeatures,
    // Writing plan.md changes no status and no task.
    recombine: (unit, sides) => ({
      ...unit,
      own: { ...unit.own, hasPlan: Object.values(sides).some(({ own }) => own.hasPlan) },
    }),
    link: (units) =>
      ignoreUnknownDepsOfMergedUnits(
        units,
        linkByName(units, { aliases: ({ key, slug }) => (key === null ? [] : [key, withoutZeros(key), slug]) }),
      ),
    work,
    wording: (unit) => wording(unit, prefix),
  };
}
