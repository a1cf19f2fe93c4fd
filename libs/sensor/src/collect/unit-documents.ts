import type { Diagnostic } from '@workflow-status/envelope-schema';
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
import { present } from '../collections.js';
import { diagnostic } from '../diagnostics.js';
import type { UnitDocuments } from '../facts.js';
import { UNIT_FILES } from '../layout.js';
import type { Document, DocumentSource } from './document-source.js';
import { unitDir } from './unit-folder.js';

const KNOWN_NAMES = new Map<string, string>(Object.values(UNIT_FILES).map((name) => [name.toLowerCase(), name]));

/** The files that can say that a phase is closed. */
export const ledgerFiles = (dir: string): string[] =>
  [UNIT_FILES.spec, UNIT_FILES.tasks, UNIT_FILES.progress].map((name) => `${dir}/${name}`);

export async function readPhases(source: DocumentSource, dir: string): Promise<PhaseLedger> {
  const [spec = null, tasks = null, progress = null] = await Promise.all(ledgerFiles(dir).map(source.read));
  return parsePhases({ spec, tasks, progress, plan: null });
}

function misnamed(dir: string, names: readonly string[]): Diagnostic[] {
  return names.flatMap((name) => {
    const expected = KNOWN_NAMES.get(name.toLowerCase());
    if (expected === undefined || names.includes(expected)) return [];
    return diagnostic('document-name-case', `${dir}/${name}`, null, `not read: rename it to ${expected}`);
  });
}

function findingsCarrier(spec: Spec | null, dir: string, side: Document | null): UnitDocuments['findings'] {
  if (spec?.findings) return { ledger: spec.findings, file: `${dir}/${UNIT_FILES.spec}`, inSpec: true };
  return side && { ledger: parseFindings(side.text, side.file), file: side.file, inSpec: false };
}

/** Reads and parses a unit's folder. */
export async function readUnitDocuments(source: DocumentSource, row: UnitRow): Promise<UnitDocuments> {
  const dir = await unitDir(source, row);
  const names = (await source.list(dir)).map(({ name }) => name);
  const files: { -readonly [Key in keyof typeof UNIT_FILES]?: Document | null } = {};
  const listed = Object.entries(UNIT_FILES).filter(([, name]) => names.includes(name));
  await Promise.all(
    listed.map(async ([key, name]) => Object.assign(files, { [key]: await source.read(`${dir}/${name}`) })),
  );

  const {
    spec: specFile = null,
    tasks = null,
    plan = null,
    progress = null,
    acceptance,
    findings: side = null,
    knownIssues,
  } = files;
  const spec = specFile && parseSpec(specFile.text, specFile.file);
  const phases = parsePhases({ spec: spec?.document, tasks, plan, progress });
  const findings = findingsCarrier(spec, dir, side);
  const known = knownIssues && { file: knownIssues.file, ...parseKnownIssues(knownIssues.text, knownIssues.file) };
  const dualCarrier =
    side && findings?.inSpec
      ? diagnostic(
          'dual-carrier',
          side.file,
          null,
          `not read, since ${UNIT_FILES.spec} has a Findings section: move its open rows there`,
        )
      : null;

  return {
    dir,
    folderExists: names.length > 0,
    spec,
    closure: spec ? closureState(spec, acceptance?.text ?? null) : 'absent-legacy',
    phases,
    findings,
    unlinkedIssues:
      known?.entries.filter(({ linked }) => !linked).map(({ title }) => ({ source: known.file, title })) ?? [],
    reviewCycles: progress ? reviewLoopCycles(progress.text) : { spec: 0, plan: 0 },
    unreadable: [UNIT_FILES.spec, UNIT_FILES.tasks, UNIT_FILES.findings]
      .map((name) => `${dir}/${name}`)
      .filter((file) => source.failure(file) !== null),
    diagnostics: [
      ...[spec, phases, findings?.ledger, known].flatMap((parsed) => parsed?.diagnostics ?? []),
      ...[dualCarrier, ...listed.map(([, name]) => source.problems.get(`${dir}/${name}`))].filter(present),
      ...misnamed(dir, names),
    ],
  };
}
