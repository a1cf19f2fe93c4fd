import { saysNone, withoutRemarks } from '../depends-on.js';
import { versionIn } from './milestones.js';
import { comparePhases, NUMBER, phaseNumber, PREFIXED_NUMBER } from './phase-number.js';

function grammarOf(number: string) {
  const span = `(${number})(?: ?(?:[-–—]|to|through) ?(?:phase )?(${number}))?\\b`;
  const list = `${span}(?:(?:[ ,&+/]|\\band\\b)+${span})*`;
  return {
    span: new RegExp(span, 'gi'),
    afterPhase: new RegExp(`\\bphases? ${list}`, 'gi'),
    bare: new RegExp(`^${list}\\.?$`, 'i'),
  };
}

// `01-04` is a range, unless the roadmap's phases have their milestone in front.
const [USUAL, PREFIXED] = [grammarOf(NUMBER), grammarOf(PREFIXED_NUMBER)];

/** A clause that names phases in order to say that they are not waited for. */
const NOT_A_DEPENDENCY = /\b(?:parallel|alongside|independent(?:ly)?|concurrent(?:ly)?|not)\b.*/i;

/** A phase, or a range of them. */
export type Span = [from: string, to: string];

function spansIn(list: string, { span } = USUAL): Span[] {
  const found = [...list.matchAll(span)];
  return found.map(([, first = '', last = first]) => [phaseNumber(first), phaseNumber(last)]);
}

/** What a text names after `Phase` or `Phases`. */
export const phasesIn = (text: string, grammar = USUAL): Span[] =>
  (text.match(grammar.afterPhase) ?? []).flatMap((list) => spansIn(list, grammar));

export const holds = ([from, to]: Span, number: string): boolean =>
  comparePhases(from, number) <= 0 && comparePhases(number, to) <= 0;

/** The ends of each span, and the `known` phases between them. */
function spelledOut(spans: readonly Span[], known: readonly string[]): string[] {
  const all = spans.flatMap(([from, to]) =>
    from === to ? from : [from, ...known.filter((each) => holds([from, to], each)), to],
  );
  return [...new Set(all)];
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
  const grammar = known.at(-1)?.includes('-') ? PREFIXED : USUAL;
  if (grammar.bare.test(said)) return spelledOut(spansIn(said, grammar), known);
  const clauses = said.split(/;|\. | [—–] /).map((clause) => clause.replace(NOT_A_DEPENDENCY, ''));
  const named = spelledOut(phasesIn(clauses.join(';'), grammar), known);
  if (named.length > 0) return named;
  if (/^all (?:previous|prior|earlier|preceding)\b/i.test(said)) {
    return known.filter((each) => comparePhases(each, phase) < 0);
  }
  if (shippedVersions.has(versionIn(said) ?? '')) return [];
  const remarked = NOT_A_DEPENDENCY.test(text) ? [] : spelledOut(phasesIn(text, grammar), known);
  return remarked.length > 0 ? remarked : null;
}
