import {
  closureState,
  parseFindings,
  parseIndex,
  parseKnownIssues,
  parsePhases,
  parsePlainRoadmap,
  parseRepositoryState,
  parseRoadmap,
  parseSpec,
  reportDate,
  resolveDependencies,
  resolvePlainDependencies,
  untick,
  withoutReviewSections,
} from '../src/index.js';

export const SHA = '1a2b3c4d'.repeat(5);
export const OTHER_SHA = 'f'.repeat(40);
export const FEATURES = '| NN | Slug | Status | Depends on | Summary |\n| --- | --- | --- | --- | --- |\n';
export const LEDGER = '| id | file:line | axis | severity | class | route | folded |\n|-|-|-|-|-|-|-|\n';

export const row = (...cells) => `| ${cells.join(' | ')} |\n`;
export const table = (header, ...rows) =>
  [header, header.replace(/[^|]+/g, '-'), ...rows].map((line) => row(line)).join('') + '\n';
export const features = (text) => parseIndex(text, 'ROADMAP.md', 'features');
export const fixes = (text) => parseIndex(text, 'README.md', 'fixes');

/** Each diagnostic as `code:line`. */
export const problems = ({ diagnostics }) => diagnostics.map(({ code, line }) => `${code}:${line}`);

/** Gives one text to every parser, and returns all their diagnostics. */
export function parseEverything(text) {
  const { features, fixes } = parseRoadmap(text, 'f');
  const plain = parsePlainRoadmap(text, 'f');
  const spec = parseSpec(text, 'f');
  closureState(spec, text);
  untick(text);
  withoutReviewSections(text);
  reportDate('f', text);
  return [
    features,
    parseIndex(text, 'f', 'fixes'),
    resolveDependencies([...features.rows, ...(fixes?.rows ?? [])]),
    spec,
    parsePhases({ spec: spec.document, progress: spec.document }),
    parsePhases({ tasks: spec.document, plan: spec.document }),
    parseFindings(text, 'f'),
    parseKnownIssues(text, 'f'),
    parseRepositoryState(text, 'f'),
    plain,
    resolvePlainDependencies(plain.rows),
  ].flatMap(({ diagnostics }) => diagnostics);
}
