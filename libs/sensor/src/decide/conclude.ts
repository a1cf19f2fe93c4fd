import type { Command } from '../model/action.js';
import type { Assessment, Conclusion } from '../model/assessment.js';
import { present } from '../util/collections.js';
import { compareWithHint } from './next/hint.js';
import { alternativesTo, recommend } from './next/recommend.js';
import { degradations } from './run-blockers.js';
import { runNotes } from './run-notes.js';
import { unitNotes } from './unit/notes.js';

const asNote = (text: string) => ({ text });

/** The report says these in other places. */
const forDrivers = (text: string) => ({ text, forDrivers: true });

/** @param askAgain What to recommend when there is nothing to run. */
export function conclude(assessment: Assessment, askAgain: Command): Conclusion {
  const { facts, units } = assessment;
  const next = recommend(assessment);
  const command = next.command ?? askAgain;
  const overview = facts.dialect.process?.overview(units, facts);
  const hint = compareWithHint(assessment, command.text);
  const degraded = degradations(facts);
  return {
    next,
    command,
    alternatives: alternativesTo(next, assessment, overview?.due?.text ?? null),
    recommendations: overview?.recommendations ?? { product_audit: false, reason: null },
    degradations: degraded,
    hint,
    notes: [
      ...runNotes(assessment).map(asNote),
      ...degraded.flatMap(({ source, code }) =>
        source === 'git' ? [] : forDrivers(`${source} unavailable (${code})`),
      ),
      ...(overview?.notes ?? []),
      ...units.flatMap((unit) => unitNotes(unit, facts)),
      ...[hint?.stall].filter(present).map(asNote),
      ...[hint?.divergence].filter(present).map(forDrivers),
    ],
  };
}
