import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { DirEntry } from '@workflow-status/git-reader';
import { reviewLoopCycles } from '@workflow-status/receipt-verifier';
import {
  closureState,
  parseFindings,
  parseKnownIssues,
  parsePhases,
  parseSpec,
  type PhaseLedger,
  type Spec,
  type UnitRow,
} from '@workflow-status/roadmap-parser';
import { unique } from '../collections.js';
import { diagnostic } from '../diagnostics.js';
import type { UnitDocuments } from '../facts.js';
import { UNIT_FILES } from '../layout.js';
import type { Document, DocumentSource } from './document-source.js';
import { unitDir } from './unit-folder.js';

const KNOWN_NAMES = new Map<string, string>(Object.values(UNIT_FILES).map((name) => [name.toLowerCase(), name]));

/** Without one of these, the next step of a unit in flight is unknown. */
const STEERING_FILES = new Set<string>([UNIT_FILES.spec, UNIT_FILES.tasks, UNIT_FILES.findings]);

const hidesContent = ({ code, file }: Diagnostic) =>
  (code === 'document-unreadable' || code === 'not-utf8') && STEERING_FILES.has(file.slice(file.lastIndexOf('/') + 1));

/** The files that can say that a phase is closed. */
export const ledgerFiles = (dir: string): string[] =>
  [UNIT_FILES.spec, UNIT_FILES.tasks, UNIT_FILES.progress].map((name) => `${dir}/${name}`);

export async function readPhases(source: DocumentSource, dir: string): Promise<PhaseLedger> {
  const [spec = null, tasks = null, progress = null] = await Promise.all(ledgerFiles(dir).map(source.read));
  return parsePhases({ spec, tasks, progress, plan: null });
}

/** The documents of a folder by name, and the problems of those that were not read. */
async function readFolder(source: DocumentSource, dir: string, entries: readonly DirEntry[]) {
  const files = new Map<string, Document>();
  const problems: Diagnostic[] = [];
  const reads: [string, Promise<Document | null>][] = [];
  for (const { name } of entries) {
    const expected = KNOWN_NAMES.get(name.toLowerCase());
    if (name === expected) reads.push([name, source.read(`${dir}/${name}`)]);
    else if (expected && !entries.some((entry) => entry.name === expected)) {
      problems.push(diagnostic('document-name-case', `${dir}/${name}`, null, `not read: rename it to ${expected}`));
    }
  }
  const documents = await Promise.all(reads.map(([, read]) => read));
  reads.forEach(([name], index) => {
    const document = documents[index];
    const problem = document ? undefined : source.problems.get(`${dir}/${name}`);
    if (document) files.set(name, document);
    if (problem) problems.push(problem);
    if (document?.text === '' && STEERING_FILES.has(name)) {
      problems.push(
        diagnostic('document-empty', document.file, null, 'the file is empty: restore its content, or delete it'),
      );
    }
  });
  return { files, problems };
}

function findingsCarrier(spec: Spec | null, dir: string, side: Document | null): UnitDocuments['findings'] {
  if (spec?.findings) return { ledger: spec.findings, file: `${dir}/${UNIT_FILES.spec}`, inSpec: true };
  return side && { ledger: parseFindings(side.text, side.file), file: side.file, inSpec: false };
}

/** Reads and parses a unit's folder. */
export async function readUnitDocuments(source: DocumentSource, row: UnitRow): Promise<UnitDocuments> {
  const dir = await unitDir(source, row);
  const entries = await source.list(dir);
  const { files, problems } = await readFolder(source, dir, entries);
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
    phases.diagnostics,
    findings?.ledger.diagnostics ?? [],
    known?.diagnostics ?? [],
  );

  return {
    dir,
    folderExists: entries.length > 0,
    spec,
    closure: spec ? closureState(spec, files.get(UNIT_FILES.acceptance)?.text ?? null) : 'absent-legacy',
    phases,
    findings,
    unlinkedIssues:
      known?.entries
        .filter(({ linked }) => !linked)
        .map(({ title }) => ({ source: `${dir}/${UNIT_FILES.knownIssues}`, title })) ?? [],
    reviewCycles: progress ? reviewLoopCycles(progress.text) : { spec: 0, plan: 0 },
    unreadable: unique(diagnostics.filter(hidesContent).map(({ file }) => file)),
    diagnostics,
  };
}
