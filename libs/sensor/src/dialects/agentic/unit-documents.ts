import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { DirEntry } from '@workflow-status/git-reader';
import { reviewLoopCycles } from '@workflow-status/receipt-verifier';
import {
  closureState,
  DIAGNOSTIC_SEVERITY,
  parseFindings,
  parseKnownIssues,
  parsePhases,
  parseSpec,
  type PhaseLedger,
  type Spec,
  type UnitKind,
} from '@workflow-status/roadmap-parser';
import type { Document, Documents } from '../../model/readers.js';
import { present, unique } from '../../util/collections.js';
import { diagnostic } from '../../model/diagnostics.js';
import { UNIT_FILES } from './layout.js';
import type { UnitDocuments } from './unit.js';

const KNOWN_NAMES = new Map<string, string>(Object.values(UNIT_FILES).map((name) => [name.toLowerCase(), name]));

/** Without one of these, the next step of a unit in flight is unknown. */
const STEERING_FILES = new Set<string>([UNIT_FILES.spec, UNIT_FILES.tasks, UNIT_FILES.findings]);

const hidesContent = ({ code, file }: Diagnostic, dir: string) =>
  (code === 'document-unreadable' || code === 'not-utf8') &&
  (file === dir || STEERING_FILES.has(file.slice(dir.length + 1)));

/** The files that can say that a phase is closed. */
export const ledgerFiles = (dir: string): string[] =>
  [UNIT_FILES.spec, UNIT_FILES.tasks, UNIT_FILES.progress].map((name) => `${dir}/${name}`);

export async function readPhases(documents: Documents, dir: string): Promise<PhaseLedger> {
  const [spec = null, tasks = null, progress = null] = await documents.readAll(ledgerFiles(dir));
  return parsePhases({ spec, tasks, progress, plan: null });
}

/** The documents of a folder by name, and the problems of those that were not read. */
async function readFolder(documents: Documents, dir: string, entries: readonly DirEntry[]) {
  const names = entries.map(({ name }) => name);
  const wanted = names.filter((name) => KNOWN_NAMES.get(name.toLowerCase()) === name);
  const read = await documents.readAll(wanted.map((name) => `${dir}/${name}`));
  const files = new Map<string, Document>();
  const problems: Diagnostic[] = [documents.problem(dir)].filter(present);
  for (const name of names) {
    const expected = KNOWN_NAMES.get(name.toLowerCase());
    if (expected && !names.includes(expected))
      problems.push(diagnostic('document-name-case', `${dir}/${name}`, null, `not read: rename it to ${expected}`));
  }
  wanted.forEach((name, index) => {
    const document = read[index];
    const problem = document ? null : documents.problem(`${dir}/${name}`);
    if (document) files.set(name, document);
    if (problem) problems.push(problem);
    if (document?.text === '' && STEERING_FILES.has(name))
      problems.push(
        diagnostic('document-empty', document.file, null, 'the file is empty: restore its content, or delete it'),
      );
  });
  return { files, problems };
}

/** A fix's dependencies gate its work, so what cannot be read there is reported. */
function dependencyProblems(spec: Spec | null): Diagnostic[] {
  const { unreadable = [], line = null } = spec?.dependsOn ?? {};
  const remedy = 'write numbers such as #46, with any note in parentheses, or — for none';
  return unreadable.map((text) => ({
    code: 'unreadable-dependency',
    severity: DIAGNOSTIC_SEVERITY['unreadable-dependency'],
    file: spec?.document.file ?? '',
    line,
    message: `'${text}' cannot be read as a dependency; ${remedy}`,
  }));
}

function findingsCarrier(spec: Spec | null, dir: string, side: Document | null): UnitDocuments['findings'] {
  if (spec?.findings) return { ledger: spec.findings, file: `${dir}/${UNIT_FILES.spec}`, inSpec: true };
  return side && { ledger: parseFindings(side.text, side.file), file: side.file, inSpec: false };
}

/** Reads and parses a unit's folder. */
export async function readUnitDocuments(documents: Documents, dir: string, kind: UnitKind): Promise<UnitDocuments> {
  const entries = await documents.list(dir);
  const { files, problems } = await readFolder(documents, dir, entries);
  const specFile = files.get(UNIT_FILES.spec);
  const progress = files.get(UNIT_FILES.progress);
  const side = files.get(UNIT_FILES.findings) ?? null;
  const knownIssues = files.get(UNIT_FILES.knownIssues);

  const spec = specFile ? parseSpec(specFile.text, specFile.file) : null;
  const phases = parsePhases({
    spec: spec?.document,
    tasks: files.get(UNIT_FILES.tasks),
    plan: files.get(UNIT_FILES.plan),
    progress,
  });
  const findings = findingsCarrier(spec, dir, side);
  const known = knownIssues && parseKnownIssues(knownIssues.text, knownIssues.file);
  if (side && findings?.inSpec) {
    problems.push(
      diagnostic(
        'dual-carrier',
        side.file,
        null,
        `not read, since ${UNIT_FILES.spec} has a Findings section: move its open rows there`,
      ),
    );
  }
  const diagnostics = problems.concat(
    spec?.diagnostics ?? [],
    kind === 'fix' ? dependencyProblems(spec) : [],
    phases.diagnostics,
    findings?.ledger.diagnostics ?? [],
    known?.diagnostics ?? [],
  );

  return {
    dir,
    folderExists: entries.length > 0 || documents.problem(dir)?.severity === 'error',
    spec,
    closure: spec ? closureState(spec, files.get(UNIT_FILES.acceptance)?.text ?? null) : 'absent-legacy',
    phases,
    findings,
    unlinkedIssues:
      known?.entries
        .filter(({ linked }) => !linked)
        .map(({ title }) => ({ source: `${dir}/${UNIT_FILES.knownIssues}`, title })) ?? [],
    reviewCycles: progress ? reviewLoopCycles(progress.text) : { spec: 0, plan: 0 },
    unreadable: unique(diagnostics.filter((item) => hidesContent(item, dir)).map(({ file }) => file)),
    diagnostics,
  };
}
