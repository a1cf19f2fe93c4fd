import type { Diagnostic } from '@workflow-status/envelope-schema';
import { createRoadmapParser, EXPECTED_HEADER, parseIndex, type UnitRow } from '@workflow-status/roadmap-parser';
import { memoise, present } from '../collections.js';
import { COMBINED_INDEX, FEATURE_INDEX, FIX_INDEX, INDEX_FILES, MAX_UNITS } from '../layout.js';
import type { Document, DocumentSource } from './document-source.js';

/** The feature and fix indexes as one place has them. */
export interface Indexes {
  /** By `rowKeys`, in file order. */
  rows: Map<string, UnitRow>;
  /** Whether any index file is there. */
  exists: boolean;
  combined: boolean;
  featureText: string;
  /** Why they give no units, with the remedy. */
  problem: { file: string; message: string } | null;
  diagnostics: Diagnostic[];
}

const REMEDY = `Write a table with this header: ${EXPECTED_HEADER}`;

/** Its id, without leading zeros. */
const nameOf = ({ id, number, slug }: UnitRow) => (id.startsWith('0') ? `${number}-${slug}` : id);

/** Keys under which the copies of one row meet. A row that is repeated in its file stays distinct. */
function rowKeys(rows: readonly UnitRow[]): Map<string, UnitRow> {
  const keyed = new Map<string, UnitRow>();
  const repeats = new Map<string, number>();
  for (const row of rows) {
    const name = nameOf(row);
    if (keyed.has(name)) repeats.set(name, (repeats.get(name) ?? 0) + 1);
    keyed.set(keyed.has(name) ? `${name} #${repeats.get(name)}` : name, row);
  }
  return keyed;
}

function findProblem(
  source: DocumentSource,
  tableless: Document | null,
  exists: boolean,
  units: number,
): Indexes['problem'] {
  for (const file of [COMBINED_INDEX, FEATURE_INDEX]) {
    const failure = source.failure(file);
    if (failure !== null) return { file, message: `${file} was ${failure}` };
  }
  if (!exists) return { file: FEATURE_INDEX, message: `no roadmap: looked for ${INDEX_FILES.join(', ')}. ${REMEDY}` };
  if (tableless) return { file: tableless.file, message: `${tableless.file} has no readable feature table. ${REMEDY}` };
  if (units <= MAX_UNITS) return null;
  return {
    file: FEATURE_INDEX,
    message: `the indexes hold ${units} units, over the limit of 50,000 units. Archive merged rows`,
  };
}

/** Reads the indexes at any place. Most places hold the same text, which is parsed once. */
export function indexReader(): (source: DocumentSource) => Promise<Indexes> {
  const roadmaps = memoise((file: string) => memoise(createRoadmapParser(file)));
  const fixIndex = memoise((text: string) => parseIndex(text, FIX_INDEX, 'fixes'));
  const parse = (document: Document | null) => document && roadmaps(document.file)(document.text);

  return memoise(async (source: DocumentSource) => {
    const [combinedFile, featureFile, fixFile] = await Promise.all([
      source.read(COMBINED_INDEX),
      source.read(FEATURE_INDEX),
      source.read(FIX_INDEX),
    ]);
    const combined = parse(combinedFile)?.features.hasTable ?? false;
    const document = combined ? combinedFile : (featureFile ?? combinedFile);
    const roadmap = parse(document);
    const fixes = roadmap?.fixes ?? (fixFile && fixIndex(fixFile.text));
    const indexes = [roadmap?.features, fixes].filter(present);
    const rows = indexes.flatMap((index) => index.rows);
    const exists = indexes.length > 0 || INDEX_FILES.some((file) => source.failure(file) !== null);
    return {
      rows: rowKeys(rows.length > MAX_UNITS ? [] : rows),
      exists,
      combined,
      featureText: document?.text ?? '',
      problem: findProblem(source, roadmap?.features.hasTable ? null : document, exists, rows.length),
      diagnostics: indexes.flatMap((index) => index.diagnostics),
    };
  });
}
