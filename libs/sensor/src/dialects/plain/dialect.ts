import type { UnitStatus } from '@workflow-status/envelope-schema';
import {
  createPlainParser,
  PLAIN_HEADER,
  resolvePlainDependencies,
  type PlainRow,
} from '@workflow-status/roadmap-parser';
import type { Wording } from '../../model/action.js';
import type { Conventions } from '../../model/conventions.js';
import type { Dialect, Linked } from '../../model/dialect.js';
import { withParents } from '../../model/paths.js';
import { memoize, present } from '../../util/collections.js';
import { oncePerRow, rowListers, type RowPlan, type Rows } from '../rows.js';
import { byUnit, unclearByHolder } from '../linked.js';
import { withFolderTasks } from './unit-folder.js';
import { keysOf, recombine, toUnit, withNamedMentions, type PlainUnit } from './unit.js';

const MAX_UNITS = 50_000;
const REMEDY = `Write a table with a header like ${PLAIN_HEADER}, or a checklist of '- [ ] Title' lines`;

const unusable = (file: string, message: string): Rows<PlainRow> => ({
  rows: [],
  diagnostics: [],
  problem: { file, message },
});

function roadmapParser(files: readonly string[], conventions: Conventions): RowPlan<PlainRow, PlainRow>['parse'] {
  const parserOf = memoize((file: string) => createPlainParser(file, conventions));

  return (found, documents) => {
    // A roadmap with no units, such as one that only points to the other, gives way to the next.
    let unitless: Rows<PlainRow> | null = null;
    for (const [at, file] of files.entries()) {
      const document = found[at];
      const problem = documents.problem(file);
      if (problem?.severity === 'error') return unusable(file, `${file} was ${problem.message}`);
      if (!document) continue;
      const roadmap = parserOf(file)(document.text);
      const { length } = roadmap.rows;
      if (length > MAX_UNITS)
        return unusable(file, `${file} holds ${length} units, over the limit of 50,000. Archive merged rows`);
      if (roadmap.form !== null) return { rows: roadmap.rows, diagnostics: roadmap.diagnostics };
      const diagnostics = roadmap.diagnostics.filter(({ code }) => code !== 'no-units');
      const cause = diagnostics[0] ? `: ${diagnostics[0].message}` : `. ${REMEDY}`;
      const message = `${file} lists no units that can be read${cause}`;
      unitless ??= { rows: [], diagnostics, problem: { file, message, unitless: true } };
    }
    const problem = {
      file: files[0] ?? '',
      message: `no roadmap: looked for ${files.join(', ')}. ${REMEDY}`,
      missing: true,
    };
    return unitless ?? { rows: [], diagnostics: [], problem };
  };
}

function roadmapListers(files: readonly string[], conventions: Conventions) {
  const folderOf = (row: PlainRow) => conventions.unitFolder?.(row) ?? null;
  const unitOf = oncePerRow((row: PlainRow) => toUnit(row, folderOf(row)));
  return rowListers({
    files,
    parse: roadmapParser(files, conventions),
    keysOf,
    toUnits: (rows, all) => withNamedMentions(rows.map(unitOf), all),
    touchedBy(paths) {
      const touched = withParents(paths);
      return (row) => touched.has(folderOf(row) ?? '');
    },
  });
}

function link(units: readonly PlainUnit[], repos: readonly string[]): Linked {
  const rows = units.map(({ own }) => own);
  const resolved = resolvePlainDependencies(rows, { repos });
  const { edges, issues, unknown, parents, duplicates, diagnostics } = resolved;
  const unclearOf = unclearByHolder(resolved.unknownRelations);
  const links = edges.map((needs, index) => ({
    needs,
    issues: (issues[index] ?? []).map((number) => ({ number, certain: true })),
    unknown: unknown[index] ?? [],
    parent: parents[index] ?? undefined,
    unclear: unclearOf(index),
  }));
  return { links, duplicates, diagnostics: byUnit(diagnostics) };
}

function wordingFor({ id, source, own, paths }: PlainUnit, { statuses }: Conventions): Wording {
  // The team's own word keeps its roadmap in one language, if it is fit to stand in a command.
  const wordFor = (status: string) =>
    Object.keys(statuses).find(
      (word) => statuses[word] === status && /^[\w\xc0-\u1fff\u3040-\ud7ff -]{1,30}$/.test(word),
    ) ?? status;
  const place = [`${source.file}:${source.line}`, ...paths.map((folder) => `${folder}/`)].join(', ');
  const where = paths.length === 0 ? 'there' : 'in the roadmap';
  const tickTasks = own.openTasks.length > 0 ? 'tick its tasks, ' : '';
  function record(status: UnitStatus): string {
    if (own.form === 'row') return `set its status ${where} to "${wordFor(status)}"`;
    if (own.form === 'heading')
      return `write "Status: ${wordFor(status)}" under its heading ${where}, in place of any other status,`;
    if (own.form === 'bullet') return `start its bullet ${where} with "${status === 'done' ? '[x]' : '[ ]'}"`;
    return status === 'done' ? `tick its box ${where}` : `make its box ${where} "[ ]"`;
  }
  return {
    commands: {},
    sentence: {
      subject: `${id} (${place})`,
      record: { defined: record('defined'), planned: record('planned'), done: tickTasks + record('done') },
    },
  };
}

export function plainDialect(files: readonly string[], conventions: Conventions): Dialect<PlainRow> {
  return {
    name: 'plain',
    planPaths: [...files, conventions.unitFolderParent?.slice(0, -1) || null].filter(present),
    indexFiles: files,
    ...roadmapListers(files, conventions),
    read: conventions.unitFolder ? withFolderTasks : undefined,
    recombine,
    link,
    wording: (unit) => wordingFor(unit, conventions),
  };
}
