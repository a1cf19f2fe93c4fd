import type { Pull } from '@workflow-status/forge-client';
import type { Conventions } from '../../model/conventions.js';
import type { Dialect } from '../../model/dialect.js';
import type { Process } from '../../model/process.js';
import { memoise, present } from '../../util/collections.js';
import { advise } from './advise.js';
import { readAuditMarkers } from './audit-markers.js';
import { spell, type Variant } from './commands.js';
import { continuationOf } from './continuation.js';
import { indexFiles, indexReader, rowsChanged } from './indexes.js';
import { inspect } from './inspect.js';
import { DOCS, STATE_LEDGER, TOOL_FOLDERS, UNIT_FOLDERS } from './layout.js';
import { linkRows, matchBranches } from './link.js';
import { overview } from './overview.js';
import { ledgerFacts, readPhaseTrail } from './phase-trail.js';
import { readSetup } from './setup.js';
import { stallNote } from './stall.js';
import { readUnitDocuments } from './unit-documents.js';
import { folderFinder, foldersWithoutRows, namesShippedFolder } from './unit-folder.js';
import { recombine, toUnit, type Own } from './unit.js';

function processOf(variant: Variant, conventions: Conventions): Process<Own> {
  const markersOf = memoise((pull: Pull | null) => readAuditMarkers(pull));
  return {
    readSetup: (request) => readSetup(request, variant, conventions),
    inspect: (unit, request) => inspect(unit, request, variant),
    advise: (state, context) => advise(state, markersOf(state.pr?.pull ?? null), variant, context),
    auditPassed: (pull) => markersOf(pull).mergeReady,
    overview,
    continuation: continuationOf,
    stall: stallNote,
  };
}

export function agenticDialect(variant: Variant, conventions: Conventions): Dialect<Own> {
  const files = indexFiles(conventions);
  const list = indexReader(conventions);
  const folderOf = folderFinder(conventions);
  const { roadmap, unitFolderParent } = conventions;
  const ownFolders = unitFolderParent?.slice(0, -1) || null;
  return {
    name: variant,
    planPaths: [DOCS, roadmap, ownFolders].filter(present),
    readPaths: [...files, STATE_LEDGER, ...Object.values(UNIT_FOLDERS), ownFolders].filter(present),
    bookkeeping: TOOL_FOLDERS,
    indexFiles: files,
    list,
    listChanged: async (documents, paths, other) =>
      rowsChanged(await list(documents), other && (await list(other)), paths, conventions),
    async read(unit, documents) {
      const { row } = unit.own;
      const isCarried = async () => (await list(documents)).units.some(({ id }) => id === unit.carriedBy);
      if (!row.safe || (unit.carriedBy !== undefined && (await isCarried()))) return { unit, diagnostics: [] };
      const own = await readUnitDocuments(documents, await folderOf(documents, row), row.kind);
      return { unit: toUnit(row, own.dir, own), diagnostics: own.diagnostics };
    },
    // In staged its reviews go on meanwhile, and a fix's SPEC may add dependencies.
    restsWhileBlocked: ({ kind, status }) =>
      variant === 'lane' && kind === 'feature' && (status === 'planned' || status === 'defined'),
    recombine,
    checkFolders: (documents, units) =>
      foldersWithoutRows(
        documents,
        units.map(({ own }) => own.row),
      ),
    link: (units, repos) => linkRows(units, repos, files[0]),
    branchMatcher: matchBranches,
    namesFormerUnit: namesShippedFolder,
    spell: (action, unit) => spell(variant, action, unit),
    process: processOf(variant, conventions),
    async readLedger({ own: { row } }, { history, documents, tip, inherited, isWork }) {
      if (!row.safe) return null;
      const { dir, phases, unreadable } = await readUnitDocuments(documents, await folderOf(documents, row), row.kind);
      if (unreadable.length > 0) return null;
      return ledgerFacts(await readPhaseTrail(history, tip, dir), phases.phases, { inherited, isWork });
    },
  };
}
