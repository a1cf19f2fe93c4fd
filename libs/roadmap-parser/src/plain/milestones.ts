// Phases, versions and quarters that have no status. A roadmap marks how far it has come, so those after that are open.
import type { Line } from '../markdown/line.js';
import { isContent } from '../markdown/sections.js';
import { ownLines, siblingGroups, withSubsections, type Section } from './outline.js';
import type { PlainRow } from './plain-row.js';
import { hasTick, reportsProgress, speaksOfProgress } from './progress.js';
import { isRead, type Roles } from './roles.js';

/** `Phase 2`, `v1.4`, `Stage B`; and in a sentence, `phases 1–3`. */
const LABEL =
  /(?<![a-z\xc0-\u1fff])([a-z\xc0-\u1fff\u3040-\ud7ff]{1,12}?)(?:s? ?(\d[\d.]{0,12}(?:(?: ?[-–,&] ?| and | to )\d{1,3}\b){0,9})| ([a-z]|[ivx]{1,4}|one|two|three)\b)/g;
/**
 * What a plan is divided into. `Option 1` and `Step 1` are numbered too, a version may have shipped long ago, and in
 * another language we could miss the words that say how far the work has come.
 */
const DIVISION = /^(?:phase|stage|milestone|sprint|wave|iteration|epic|priority|week|month|workstream|[mpq])$/;
const VERSION = /^(?:v|version|release)$/;

interface Label {
  noun: string;
  number: string;
}

function labelsIn(text: string): Label[] {
  return [...text.toLowerCase().matchAll(LABEL)].flatMap(([, noun = '', numbers, letter = '']) =>
    (numbers?.match(/\d+(?:\.\d+)*/g) ?? [letter]).map((number) => ({ noun, number })),
  );
}

const labelOf = (title: string): Label | undefined =>
  labelsIn(title.replace(/^(?=\d+\.\d+(?:\.|$| ?[-—–:(]))/, 'v'))[0];
const nameOf = ({ noun, number }: Label) => `${noun} ${number}`;

type Member = Label & { section: Section };

/** The milestones among some siblings that are numbered alike, each series from first to last. */
function seriesAmong(siblings: readonly Section[]): Member[][] {
  const byNoun = new Map<string, Member[]>();
  for (const section of siblings) {
    const label = section.topic.kind === 'milestone' && section.kind === 'milestone' && labelOf(section.topic.title);
    if (label && !byNoun.get(label.noun)?.push({ ...label, section })) byNoun.set(label.noun, [{ ...label, section }]);
  }
  const padded = (member?: Member) => member?.number.replace(/\d+/g, (digits) => digits.padStart(9, '0')) ?? '';
  const isNewestFirst = (series: Member[]) => series[0]?.noun !== 'q' && padded(series[0]) > padded(series.at(-1));
  return [...byNoun.values()].map((series) => (isNewestFirst(series) ? series.reverse() : series));
}

const isPlanOfWork = (series: readonly Member[]) =>
  new Set(series.map(({ number }) => number)).size > 1 &&
  series.every(({ noun, section }) => DIVISION.test(noun) && section.parent?.kind !== 'prose');

/** What the file says of its milestones outside their own sections. */
function readEvidence(sections: readonly Section[], units: readonly PlainRow[], roles: Roles) {
  const lines = sections.filter(({ kind }) => kind !== 'criteria').flatMap(ownLines);
  const reports = lines.filter(({ text }) => speaksOfProgress(text));
  const titles = units.flatMap(({ key, title, milestone, group }) => [
    milestone ?? '',
    key?.replace('-', ' ') ?? title,
    `${group.nouns[0] ?? ''} ${key ?? ''}`,
  ]);
  return {
    /** Named on a line such as `Phases 1 and 2 are done`. */
    reached: new Set(reports.flatMap(({ text }) => labelsIn(text)).map(nameOf)),
    /** Named by a unit, which may stand for the milestone's work. */
    listed: new Set([...new Set(titles)].flatMap((title) => labelOf(title) ?? []).map(nameOf)),
    /** Progress is reported that we cannot place, as in a table that is not read or in `All phases are done`. */
    isUnplaced: reports.some(
      ({ kind, line, text }) =>
        !roles.has(line) && (kind === 'row' ? hasTick(text) : /^\W*(?:status\W*:|all |everything )/i.test(text)),
    ),
  };
}

/**
 * The milestones under which nothing was read, and whose place in their series tells their state.
 * `open` ones follow all progress. `shipped` ones are versions before one that is finished.
 */
export function placeMilestones(
  sections: readonly Section[],
  units: readonly PlainRow[],
  roles: Roles,
): { open: Section[]; shipped: Section[] } {
  const allSeries = siblingGroups(sections)
    .flatMap(seriesAmong)
    .filter((series) => series.some(({ section }) => !section.skipped && !isRead(section, roles)));
  if (allSeries.length === 0) return { open: [], shipped: [] };

  const { reached, listed, isUnplaced } = readEvidence(sections, units, roles);
  const begun = new Set(
    units.filter(({ status }) => status === 'done' || status === 'in-progress').map(({ line }) => line),
  );
  const showsProgress = (each: Line) =>
    begun.has(each.line) || ((each.kind === 'heading' || isContent(each)) && reportsProgress(each.text));
  const hasProgress = (member: Member) =>
    reached.has(nameOf(member)) ||
    withSubsections(member.section).some(
      (section) =>
        section.status?.meaning === 'done' || (section.kind !== 'criteria' && ownLines(section).some(showsProgress)),
    );

  const placed: ReturnType<typeof placeMilestones> = { open: [], shipped: [] };
  for (const series of allSeries) {
    const noun = series[0]?.noun ?? '';
    const lastBegun = series.findLastIndex(hasProgress);
    const lastDone = series.findLastIndex(({ section }) => section.status?.meaning === 'done');
    const firstRead = series.findIndex(({ section }) => isRead(section, roles));
    const isPlan = !isUnplaced && isPlanOfWork(series);
    const left = series.filter(({ section }) => !section.skipped && !isRead(section, roles));
    // A second series with the same numbers, such as a timeline, may repeat the first.
    if (
      firstRead < 0 &&
      left.some(({ section }) => labelsIn(section.topic.title).some((each) => listed.has(nameOf(each))))
    )
      continue;
    const isLeft = new Set(left);
    for (const [at, member] of series.entries()) {
      const { section } = member;
      const meaning = section.status?.meaning;
      if (!isLeft.has(member) || meaning === 'done' || meaning === 'retired') continue;
      if (VERSION.test(noun) && at < lastDone && !meaning) {
        placed.shipped.push(section);
      } else if (at > lastBegun && (meaning || isPlan || (firstRead >= 0 && at > firstRead))) {
        placed.open.push(section);
        listed.add(nameOf(member));
      } else if (firstRead < 0) {
        // The last phases alone would be offered ahead of those that they build on.
        break;
      }
    }
  }
  return placed;
}

/** The sections that are an open milestone's units: its numbered subsections, or else itself. */
export function piecesOf(section: Section): Section[] {
  const numbered = section.children.filter(
    ({ topic, skipped }) => !skipped && topic.kind !== 'prose' && /^\d+(?:[.-]\d+\b|\. )/.test(topic.title),
  );
  return numbered.length > 1 ? numbered : [section];
}
