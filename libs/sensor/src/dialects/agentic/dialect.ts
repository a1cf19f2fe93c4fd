import type { Conventions } from '../../model/conventions.js';
import type { Dialect } from '../../model/dialect.js';
import type { Policies } from '../../model/policies.js';
import { present } from '../../util/collections.js';
import { advise } from './advise.js';
import { issueCommands, wordingOf, type Variant } from './commands.js';
import { indexFiles, indexListers } from './indexes.js';
import { inspect } from './inspect.js';
import { DOCS, STATE_LEDGER, TOOL_FOLDERS, UNIT_FOLDERS } from './layout.js';
import { linkRows, matchBranches } from './link.js';
import { overview } from './overview.js';
import { ledgerFacts, readPhaseTrail } from './phase-trail.js';
import { readSetup } from './setup.js';
import { readUnitDocuments } from './unit-documents.js';
import { folderFinder, foldersWithoutRows, namesShippedFolder } from './unit-folder.js';
import { recombine, toUnit, type Own } from './unit.js';

/** The skill pack prescribes how to work: one branch for each unit, phases in order, and a status that is kept true. */
const POLICIES: Partial<Policies> = {
  tasksInOrder: true,
  goesDormant: false,
  workOnDefaultBranch: false,
  mergeNeedsDoneStatus: true,
  dependenciesMergeFirst: true,
  onlyCommittedPlanCounts: true,
  reviewsReadBranch: true,
  confirmsShippedWork: false,
  ranksByImpact: false,
  entryNoun: 'row',
  shortCommands: true,
  namesByNumber: true,
};

export function agenticDialect(variant: Variant, conventions: Conventions): Dialect<Own> {
  const files = indexFiles(conventions);
  const { list, listChanged } = indexListers(conventions);
  const folderOf = folderFinder(conventions);
  const { roadmap, unitFolderParent } = conventions;
  const ownFolders = unitFolderParent?.slice(0, -1) || null;
  return {
    name: variant,
    planPaths: [DOCS, roadmap, ownFolders].filter(present),
    readPaths: [...files, STATE_LEDGER, ...Object.values(UNIT_FOLDERS), ownFolders].filter(present),
    bookkeeping: TOOL_FOLDERS,
    indexFiles: files,
    policies: POLICIES,
    list,
    listChanged,
    async read(unit, documents) {
      const { row } = unit.own;
      const isCarried = async () => (await list(documents)).units.some(({ id }) => id === unit.carriedBy);
      if (!row.safe || (unit.carriedBy !== undefined && (await isCarried()))) return { unit, diagnostics: [] };
      const own = await readUnitDocuments(documents, await folderOf(documents, row), row.kind);
      return { unit: toUnit(row, own.dir, own), diagnostics: own.diagnostics };
    },

    recombine,
    checkFolders: (documents, units) =>
      foldersWithoutRows(
        documents,
        units.map(({ own }) => own.row),
      ),
    link: (units, repos) => linkRows(units, repos, files[0]),
    branchMatcher: matchBranches,
    namesFormerUnit: namesShippedFolder,
    wording: (unit, pr) => wordingOf(variant, unit, pr),
    issueCommands: issueCommands(variant),
    readSetup: (request) => readSetup(request, variant, conventions),
    reviews: {
      inspect: (unit, request) => inspect(unit, request, variant),
      advise: (state, context) => advise(state, variant, context),
      overview,
    },
    async readLedger({ own: { row } }, { history, documents, tip, inherited, isWork }) {
      if (!row.safe) return null;
      const { dir, phases, unreadable } = await readUnitDocuments(documents, await folderOf(documents, row), row.kind);
      if (unreadable.length > 0) return null;
      return ledgerFacts(await readPhaseTrail(history, tip, dir), phases.phases, { inherited, isWork });
    },
  };
}
