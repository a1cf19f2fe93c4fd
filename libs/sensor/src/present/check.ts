import type { Diagnostic } from '@workflow-status/envelope-schema';
import { flatten } from '@workflow-status/roadmap-parser';
import { position } from '../model/diagnostics.js';
import { joinPath, pathFrom } from '../model/paths.js';
import type { Reading } from '../model/reading.js';
import type { SenseOptions } from '../options/options.js';
import { choose } from '../options/settings.js';
import { count } from '../util/words.js';
import { toJson } from './text/terminal.js';

export type CheckFormat = 'text' | 'json' | 'github';

export interface CheckOptions {
  /** A warning fails too. */
  strict?: boolean;
  /** Defaults to `text`. `github` prints workflow commands that annotate a pull request. */
  format?: CheckFormat;
}

export interface CheckResult {
  passed: boolean;
  diagnostics: Diagnostic[];
  /** The diagnostics in the chosen format. */
  text: string;
}

// https://docs.github.com/actions/reference/workflow-commands-for-github-actions
const escapeData = (text: string) => flatten(text).replaceAll('%', '%25');
const escapeProperty = (text: string) => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** GitHub wants a path from the top of the repository. */
function annotation({ severity, file, line, code, message }: Diagnostic, root: string): string {
  return `::${severity} file=${escapeProperty(joinPath(root, file))}${line === null ? '' : `,line=${line}`},title=${code}::${escapeData(message)}`;
}

const plainLine = (item: Diagnostic) => flatten(`${position(item)}: ${item.severity}: ${item.message} [${item.code}]`);

/** The problems in the documents. Only an error fails, unless `strict`. @throws OptionError */
export function check(
  { assessment }: Pick<Reading, 'assessment'>,
  { strict = false, format = 'text' }: CheckOptions = {},
): CheckResult {
  const chosen = choose<CheckFormat>('--format', format, ['text', 'json', 'github']);
  const diagnostics = assessment.diagnostics.map(({ item }) => item);
  const { folder, dir } = assessment.facts.plans[0];
  const root = joinPath(folder, pathFrom(dir, '.'));
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const passed = (strict ? diagnostics.length : errors) === 0;
  if (chosen === 'json') return { passed, diagnostics, text: `${toJson({ passed, diagnostics })}\n` };
  const lines = diagnostics.map((item) => (chosen === 'github' ? annotation(item, root) : plainLine(item)));
  const total =
    diagnostics.length === 0
      ? 'No problems in the documents.'
      : `${count(errors, 'error')}, ${count(diagnostics.length - errors, 'warning')}.`;
  return { passed, diagnostics, text: `${[...lines, total].join('\n')}\n` };
}

/** The options to sense with before a check: it needs no forge, and reads one only when the user names it. */
export function checkSenseOptions(options: SenseOptions): SenseOptions {
  const { forgeFile, forge, forgeUrl, forgeRepo } = options;
  return (forgeFile ?? forge ?? forgeUrl ?? forgeRepo) === undefined ? { ...options, offline: true } : options;
}
