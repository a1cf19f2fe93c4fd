import type { Diagnostic } from '@workflow-status/envelope-schema';
import { compareText } from './words.js';

/** Problems that show only across files. Those inside one document come from roadmap-parser. */
const SEVERITIES = {
  'document-unreadable': 'error',
  'document-outside-repository': 'warning',
  'document-name-case': 'warning',
  'roadmap-unusable': 'error',
  'dependency-cycle': 'error',
  'merged-before-dependency': 'error',
  'folder-missing': 'warning',
  'folder-without-row': 'warning',
  'dual-carrier': 'warning',
} as const;

export function diagnostic(
  code: keyof typeof SEVERITIES,
  file: string,
  line: number | null,
  message: string,
): Diagnostic {
  return { code, severity: SEVERITIES[code], file, line, message };
}

/**
 * A problem in another branch's copy is only a warning: the checkout may hold the very edit that repairs it, and a
 * check before that commit must pass.
 */
export function foundOn(branch: string | null, item: Diagnostic): Diagnostic {
  return branch === null ? item : { ...item, severity: 'warning', message: `on ${branch}: ${item.message}` };
}

export const position = ({ file, line }: Pick<Diagnostic, 'file' | 'line'>): string =>
  line === null ? file : `${file}:${line}`;

/** By file and line, each once. */
export function sortDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const distinct = new Map(diagnostics.map((item) => [`${position(item)} ${item.message}`, item]));
  return [...distinct.values()].sort(
    (a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compareText(a.message, b.message),
  );
}
