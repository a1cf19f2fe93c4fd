// The feature and fix indexes, as one place has them.
import { createRoadmapParser, EXPECTED_HEADER, parseIndex, type UnitRow } from '@workflow-status/roadmap-parser';
import type { Conventions } from '../../model/conventions.js';
import type { Listing } from '../../model/dialect.js';
import { withParents } from '../../model/paths.js';
import type { Document, Documents } from '../../model/readers.js';
import { memoize, present } from '../../util/collections.js';
import { oncePerRow, rowListers, type RowPlan } from '../rows.js';
import { COMBINED_INDEX, FEATURE_INDEX, FIX_INDEX, UNIT_FOLDERS } from './layout.js';
import { expectedDir } from './unit-folder.js';
import { keysOf, toUnit, type Own } from './unit.js';

const MAX_UNITS = 50_000;
const REMEDY = `Write a table with this header: ${EXPECTED_HEADER}`;

export const indexFiles = ({ roadmap }: Conventions): [combined: string, features: string, fixes: string] => [
  roadmap ?? COMBINED_INDEX,
  FEATURE_INDEX,
  FIX_INDEX,
];

function findProblem(
  documents: Documents,
  files: readonly string[],
  found: { tableless: Document | null; any: boolean; units: number },
): Listing['problem'] {
  for (const file of files.slice(0, 2)) {
    const problem = documents.problem(file);
    if (problem?.severity === 'error') return { file, message: `${file} was ${problem.message}` };
  }
  const { tableless, any, units } = found;
  if (!any && !documents.problem(FIX_INDEX))
    return { file: FEATURE_INDEX, message: `no roadmap: looked for ${files.join(', ')}. ${REMEDY}`, missing: true };
  if (tableless) return { file: tableless.file, message: `${tableless.file} has no readable feature table. ${REMEDY}` };
  if (units <= MAX_UNITS) return null;
  return {
    file: FEATURE_INDEX,
    message: `the indexes hold ${units} units, over the limit of 50,000 units. Archive merged rows`,
  };
}

function indexParser(conventions: Conventions): RowPlan<UnitRow, Own>['parse'] {
  const files = indexFiles(conventions);
  const parserOf = memoize((file: string) => createRoadmapParser(file, conventions));
  const fixIndex = memoize((text: string) => parseIndex(text, FIX_INDEX, 'fixes', conventions));
  const parse = (document: Document | null) => document && parserOf(document.file)(document.text);

  return ([combinedFile = null, featureFile = null, fixFile = null], documents) => {
    const combined = parse(combinedFile);
    const document = combined?.features.hasTable ? combinedFile : (featureFile ?? combinedFile);
    const roadmap = document === combinedFile ? combined : parse(document);
    const indexes = [roadmap?.features, roadmap?.fixes ?? (fixFile && fixIndex(fixFile.text))].filter(present);
    const rows = (indexes[0]?.rows ?? []).concat(indexes[1]?.rows ?? []);
    const tableless = roadmap?.features.hasTable ? null : document;
    return {
      rows: rows.length > MAX_UNITS ? [] : rows,
      problem: findProblem(documents, files, { tableless, any: indexes.length > 0, units: rows.length }),
      diagnostics: [...indexes.flatMap((index) => index.diagnostics), documents.problem(FIX_INDEX)].filter(present),
    };
  };
}

/** Tells the rows whose folder may be among the paths. */
function touchedBy(changed: readonly string[], conventions: Conventions): (row: UnitRow) => boolean {
  const touched = withParents(changed);
  const numbersIn = (dir: string) =>
    new Set(
      changed.filter((path) => path.startsWith(`${dir}/`)).map((path) => parseInt(path.slice(dir.length + 1), 10)),
    );
  const numbers = { feature: numbersIn(UNIT_FOLDERS.feature), fix: numbersIn(UNIT_FOLDERS.fix) };
  return (row) =>
    numbers[row.kind].has(row.number) ||
    numbers.fix.has(row.counter ?? row.carriedBy ?? -1) ||
    (conventions.unitFolder !== null && row.safe && touched.has(expectedDir(row, conventions)));
}

export function indexListers(conventions: Conventions) {
  const unitOf = oncePerRow((row: UnitRow) => toUnit(row, expectedDir(row, conventions)));
  return rowListers({
    files: indexFiles(conventions),
    parse: indexParser(conventions),
    keysOf,
    toUnits: (rows) => rows.map(unitOf),
    touchedBy: (paths) => touchedBy(paths, conventions),
  });
}
