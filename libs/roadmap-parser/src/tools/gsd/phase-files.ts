import type { Diagnostic } from '../../diagnostics.js';
import { damage, frontMatterOf, linesOf } from '../source.js';
import { phaseOfFolder } from './phase-number.js';

/** A plan, and its summary if that was written. Both are paths in the phase's folder. */
export interface PlanFiles {
  plan: string;
  summary: string | null;
}

const PLAN = /^(?:(?:[^/]*-)?PLAN(?:-\d[^/]*)?|plans\/(?:[^/]*-)?PLAN-\d[^/]*)\.md$/i;
const NO_PLAN = /(?:-OUTLINE|-PLAN-REVIEW|\.pre-bounce|-SUMMARY)\.md$/i;

/** The names that a plan's summary may have. */
function summaryNames(plan: string): string[] {
  const [, phase, number] = /^(\d+[A-Z]?(?:\.\d+)*)-(?:PLAN-)?(\d+[A-Z]?)\b/i.exec(plan) ?? [];
  return [
    plan.replace(/PLAN(?=(?:-\d[^/]*)?\.md$)/i, 'SUMMARY'),
    plan.replace(/\.md$/i, '-SUMMARY.md'),
    ...(number === undefined ? [] : [`${phase}-${number}-SUMMARY.md`]),
  ];
}

/** The plans among the paths in a phase's folder. A summary with no plan counts for nothing. */
export function pairPlans(paths: readonly string[]): PlanFiles[] {
  const byName = new Map(paths.map((path) => [path.toLowerCase(), path]));
  return paths
    .filter((path) => PLAN.test(path) && !NO_PLAN.test(path))
    .sort()
    .map((plan) => ({
      plan,
      summary: summaryNames(plan).flatMap((name) => byName.get(name.toLowerCase()) ?? [])[0] ?? null,
    }));
}

/**
 * The phase's own verification among the paths in its folder, else that of its last plan that has one. One that bears
 * another phase's number is a stray.
 */
export function verificationOf(phase: string, paths: readonly string[]): string | null {
  const own = paths.filter(
    (path) => /^(?:[^/]*-)?VERIFICATION\.md$/i.test(path) && `${phaseOfFolder(path) ?? phase}-`.startsWith(`${phase}-`),
  );
  return own.find((path) => /^[\d.]+[A-Z]?-VERIFICATION/i.test(path)) ?? own.toSorted().at(-1) ?? null;
}

/** The `status` in the front matter of a plan, a summary or a verification, in lower case. A damaged file has none. */
export function parseStatus(text: string, file: string): { status: string | null; diagnostics: Diagnostic[] } {
  const diagnostics = damage(text, file);
  const line = frontMatterOf(linesOf(text))?.find((each) => /^status:/i.test(each));
  const value = /:[\s"']*([^#"']*)/.exec(line ?? '')?.[1];
  return { status: (diagnostics.length === 0 && value?.trim().toLowerCase()) || null, diagnostics };
}
