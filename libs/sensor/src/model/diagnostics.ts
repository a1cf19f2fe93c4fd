import type { Diagnostic } from '@workflow-status/envelope-schema';
import { compareText } from '../util/words.js';
import type { Source } from './unit.js';

/** Problems that show only across files. Those inside one document come from roadmap-parser. */
export const SEVERITIES = {
  'document-unreadable': 'error',
  'document-outside-repository': 'warning',
  'document-empty': 'warning',
  'document-name-case': 'warning',
  'roadmap-unusable': 'error',
  'dependency-cycle': 'error',
  'unknown-dependency': 'error',
  'unconfirmed-dependency': 'warning',
  'duplicate-id': 'error',
  'merged-before-dependency': 'error',
  'finished-early': 'warning',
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

/** A diagnostic, and the branch whose copy of the file has it; null for the checkout. */
export interface Found {
  branch: string | null;
  item: Diagnostic;
}

/** Where one copy of something is written. The branch is null for the checkout. */
export interface Origin extends Source {
  branch: string | null;
}

export const position = ({ file, line }: Pick<Diagnostic, 'file' | 'line'>): string =>
  line === null ? file : `${file}:${line}`;

/** `docs/features/ROADMAP.md:7`, with the branch when that copy is not the checkout's. */
export const cite = (origin: Origin): string =>
  `${position(origin)}${origin.branch === null ? '' : ` on ${origin.branch}`}`;

/**
 * By file and line, each once. A problem that only another branch's copy has is a warning: the checkout may hold the
 * very edit that repairs it, and a check before that commit must pass.
 */
export function mergeDiagnostics(found: readonly Found[]): Diagnostic[] {
  const local = found.filter(({ branch }) => branch === null).map(({ item }) => item);
  const merged = [...new Map(local.map((item) => [`${position(item)} ${item.message}`, item])).values()];
  // Lines shift from one copy to the next, so they play no part in telling whether a problem is new.
  const seen = new Set(local.map(({ file, message }) => `${file} ${message}`));
  for (const { branch, item } of found) {
    const key = `${item.file} ${item.message}`;
    if (!seen.has(key)) merged.push({ ...item, severity: 'warning', message: `on ${branch}: ${item.message}` });
    seen.add(key);
  }
  return merged.sort(
    (a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compareText(a.message, b.message),
  );
}
