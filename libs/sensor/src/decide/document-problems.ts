import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { Unit } from '../assessment.js';
import { diagnostic, mergeDiagnostics, type Found } from '../diagnostics.js';
import type { Facts, UnitFacts } from '../facts.js';
import { traceDependencies } from './dependencies.js';
import { findDependencyFaults } from './dependency-faults.js';

function unitProblems({ id, status, facts: { documents, source, checkoutDiagnostics } }: Unit): Found[] {
  if (!documents) return [];
  const { file, line } = source.row;
  const found = [...documents.diagnostics];
  if (!documents.folderExists && status !== 'idea') {
    found.push(
      diagnostic(
        'folder-missing',
        file,
        line,
        `${id} is ${status} but has no folder: create ${documents.dir}, or correct the row`,
      ),
    );
  }
  return [
    ...checkoutDiagnostics.map((item) => ({ branch: null, item })),
    ...found.map((item) => ({ branch: source.branch, item })),
  ];
}

const writtenDeps = ({ row }: UnitFacts['source']) => row.deps.map(({ text }) => text).join();

/** Where units are read elsewhere, the checkout's own rows are checked too: they are what a commit or a PR would bring in. */
function checkoutGraphProblems(facts: Facts, graphProblems: readonly Found[]): Found[] {
  const differs = ({ source, inCheckout }: UnitFacts) =>
    inCheckout !== null && source !== inCheckout && writtenDeps(source) !== writtenDeps(inCheckout);
  if (!graphProblems.some(({ branch }) => branch !== null) && !facts.units.some(differs)) return [];
  const units = facts.units.map((unit) => ({ ...unit, source: unit.inCheckout ?? unit.source }));
  return findDependencyFaults(units, traceDependencies({ ...facts, units })).diagnostics;
}

export function documentProblems(facts: Facts, units: readonly Unit[], graphProblems: readonly Found[]): Diagnostic[] {
  return mergeDiagnostics([
    ...facts.diagnostics,
    ...graphProblems,
    ...checkoutGraphProblems(facts, graphProblems),
    ...units.flatMap(unitProblems),
  ]);
}
