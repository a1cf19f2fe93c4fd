export type { Dependency } from './cells/dependencies.js';
export { pathsIn } from './cells/paths.js';
export { markForPeople } from './cells/people.js';
export { STATUSES, type Status, type StatusWords } from './cells/status.js';
export { DIAGNOSTIC_SEVERITY, type Diagnostic, type DiagnosticCode, type RowDiagnostic } from './diagnostics.js';
export { analyseGraph, type BuildOrder, type Cycle, type GraphAnalysis } from './graph/analyse-graph.js';
export { resolveDependencies, type ResolvedDependencies, type ResolveOptions } from './graph/resolve-dependencies.js';
export type { Heading, Item, Line, OtherLine, Row } from './markdown/line.js';
export { planAddress, repoInUrl } from './markdown/links.js';
export { scan, type ScannedDocument } from './markdown/scan.js';
export {
  countBoxes,
  createPlainParser,
  parsePlainRoadmap,
  type PlainOptions,
  type PlainRoadmap,
} from './plain/parse-plain.js';
export { PLAIN_HEADER } from './plain/refusal.js';
export type { PlainRow } from './plain/plain-row.js';
export { normalName } from './plain/names.js';
export { readStatusNote, type StatusNote } from './plain/status-note.js';
export type { UnreadWork } from './plain/unread.js';
export { createRelationReader, type Relation, type RelationReader } from './relations/read-relations.js';
export {
  relationWarning,
  resolveRelations,
  type FindUnits,
  type ResolvedRelations,
  type UnknownRelation,
} from './relations/resolve-relations.js';
export type { RelationMeaning, RelationOptions, RelationWords } from './relations/words.js';
export { resolvePlainDependencies, type PlainDependencies } from './plain/resolve-plain.js';
export { parseRepositoryState, type RepositoryState, type RepositoryStatus } from './repository-state.js';
export { ROUTES, type Carrier, type Finding, type Route, type Severity } from './review/finding.js';
export { parseKnownIssues, type KnownIssue, type KnownIssues } from './review/known-issues.js';
export type { GateMark, ReviewMark } from './review/marks.js';
export { parseFindings, type FindingsLedger } from './review/parse-findings.js';
export { reportDate } from './review/report-date.js';
export { flatten, isSafeSlug, sanitize, withoutLeadingZeros } from './text.js';
export { closureState, type ClosureState } from './unit-docs/closure.js';
export { untick, withoutReviewSections } from './unit-docs/compare.js';
export {
  parsePhases,
  type DocumentSource,
  type Phase,
  type PhaseLedger,
  type PhaseSources,
} from './unit-docs/parse-phases.js';
export { parseSpec, type Amendment, type Spec } from './unit-docs/parse-spec.js';
export { createBranchMatcher, type BranchOwner } from './units/branch-matcher.js';
export { EXPECTED_HEADER, type ColumnNames, type IndexOptions } from './units/columns.js';
export { createFixFolderFinder, fixFolder, type FixFolderClues } from './units/fix-folder.js';
export { createRoadmapParser, parseIndex, parseRoadmap, type Index, type Roadmap } from './units/parse-index.js';
export type { PullRequestLink } from './units/pull-request.js';
export type { Size } from './units/size.js';
export type { UnitKind, UnitRow } from './units/unit-row.js';
