import { saysNone, withoutRemarks } from '../depends-on.js';
import { versionIn } from './milestones.js';
import { comparePhases, NUMBER, phaseNumber } from './phase-number.js';

const SPAN = `(${NUMBER})(?: ?(?:[-–—]|to|through) ?(?:phase )?(${NUMBER}))?\\b`;
const LIST = `${SPAN}(?:(?:[ ,&+/]|\\band\\b)+${SPAN})*`;
const AFTER_PHASE = new RegExp(`\\bphases? ${LIST}`, 'gi');
const BARE = new RegExp(`^${LIST}\\.?$`, 'i');

/** A clause that names phases in order to say that they are not waited for. */
const NOT_A_DEPENDENCY = /\b(?:parallel|alongside|independent(?:ly)?|concurrent(?:ly)?|not)\b.*/i;

function spansIn(list: string, known: readonly string[]): string[] {
  return [...list.matchAll(new RegExp(SPAN, 'gi'))].flatMap(([, first = '', last = first]) => {
    const [from, to] = [phaseNumber(first), phaseNumber(last)];
    return [from, ...known.filter((each) => comparePhases(from, each) < 0 && comparePhases(each, to) < 0), to];
  });
}

/** The phases that a text names after `Phase` or `Phases`. A range takes in the `known` ones between its ends. */
export function phasesIn(text: string, known: readonly string[]): string[] {
  return [...new Set((text.match(AFTER_PHASE) ?? []).flatMap((list) => spansIn(list, known)))];
}

export interface RoadmapSoFar {
  /** The phase whose line is read. */
  phase: string;
  /** Every phase of the roadmap. */
  known: readonly string[];
  shippedVersions: ReadonlySet<string>;
}

/** The phases that the prose after `Depends on` waits for. Null when it is not understood. */
export function readPhaseDependencies(text: string, { phase, known, shippedVersions }: RoadmapSoFar): string[] | null {
  if (saysNone(text)) return [];
  const said = withoutRemarks(text);
  if (BARE.test(said)) return [...new Set(spansIn(said, known))];
  const clauses = said.split(/;|\. | [—–] /).map((clause) => clause.replace(NOT_A_DEPENDENCY, ''));
  const named = phasesIn(clauses.join(';'), known);
  if (named.length > 0) return named;
  if (/^all (?:previous|prior|earlier|preceding)\b/i.test(said)) {
    return known.filter((each) => comparePhases(each, phase) < 0);
  }
  if (shippedVersions.has(versionIn(said) ?? '')) return [];
  const remarked = NOT_A_DEPENDENCY.test(text) ? [] : phasesIn(text, known);
  return remarked.length > 0 ? remarked : null;
}
