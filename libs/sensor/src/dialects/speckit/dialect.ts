import type { UnitStatus, Verb } from '@workflow-status/envelope-schema';
import { featureNameIn } from '@workflow-status/roadmap-parser/speckit';
import type { Wording, Work } from '../../model/action.js';
import type { Conventions } from '../../model/conventions.js';
import type { Dialect, Linked } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import { isBegun, type Unit } from '../../model/unit.js';
import { findInstalled, readSettings, skillSigil } from '../installed-commands.js';
import { linkByName } from '../link-by-name.js';
import { build, commandOf, toolSentence } from '../own-files.js';
import { featureParsers, listFeatures, SPECS, type Feature } from './features.js';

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
  // The scripts find the feature by the first variable, and older ones by the second. The argument is for a driver that
  // passes on only the text.
  const command = (verb: Verb, name: string, remark = '') => ({
    ...commandOf(verb, `${prefix}${name} ${dir}${remark}`),
    env: { SPECIFY_FEATURE_DIRECTORY: dir, SPECIFY_FEATURE: unit.id },
  });
  const goOn = unit.own.hasOpenChecklist && isBegun(unit.status);
  return {
    commands: {
      design: command('design', 'specify'),
      plan: command('plan', unit.own.hasPlan ? 'tasks' : 'plan'),
      build: command('build', 'implement', goOn ? ' (its build has begun, so go on although a checklist is open)' : ''),
    },
    sentence: toolSentence(unit),
  };
}

function work(unit: Unit<Feature>, status: UnitStatus): Work | null {
  if (status === 'done') return null;
  if (status === 'idea') return { verb: 'design', why: 'needs a spec' };
  // Without plan.md the implement command refuses to run, whatever tasks there are.
  if (!unit.own.hasPlan) return { verb: 'plan', why: 'needs a plan' };
  return status === 'defined' ? { verb: 'plan', why: 'needs its tasks written' } : build(unit);
}

const withoutZeros = (name: string) => name.toLowerCase().replace(/^0+(?=\d)/, '');

function link(units: readonly Unit<Feature>[]): Linked {
  return linkByName(units, {
    aliases: ({ key, slug }) => (key === null ? [] : [key, withoutZeros(key), slug]),
    // In a spec's text, `2` is a story or a step, and `002` a feature.
    nameIn: (words) => (/^\d\d?$/.test(words) ? null : featureNameIn(words)),
  });
}

export async function openSpecKit(checkout: Documents, conventions: Conventions): Promise<Dialect<Feature>> {
  const prefix = await findPrefix(checkout);
  const parsers = featureParsers(conventions);
  return {
    name: 'speckit',
    planPaths: [SPECS],
    policies: { numberNamesBranch: true },
    bookkeeping: ['.specify', ...AGENT_NOTES],
    list: (documents) => listFeatures(documents, null, parsers),
    listChanged: (documents, paths) => listFeatures(documents, paths, parsers),
    // Writing plan.md changes no status and no task.
    recombine: (unit, sides) => ({
      ...unit,
      own: { ...unit.own, hasPlan: Object.values(sides).some(({ own }) => own.hasPlan) },
    }),
    link,
    work,
    wording: (unit) => wording(unit, prefix),
  };
}
