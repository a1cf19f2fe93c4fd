import { byLine, reporter, type Diagnostic, type Report } from '../../diagnostics.js';
import { isTicked, type Line } from '../../markdown/line.js';
import { scan } from '../../markdown/scan.js';
import { createRelationReader, type Relation } from '../../relations/read-relations.js';
import { resolveRelations, type UnknownRelation } from '../../relations/resolve-relations.js';
import type { RelationOptions } from '../../relations/words.js';
import { before, fromFirstWord, plain, quote } from '../../text.js';
import { dependsOnLines } from '../depends-on.js';
import { holds, phasesIn, readPhaseDependencies, type RoadmapSoFar } from './dependencies.js';
import { currentTest, findMentions, isWork, numbersOf, openRows, PHASE, sectionOf, type Mention } from './mentions.js';
import { currentVersion, saysShipped, versionIn } from './milestones.js';
import { phaseNumber } from './phase-number.js';

/** A phase of the current milestone. */
export interface GsdPhase {
  /** Without leading zeros: `3`, `3.1` or `3A`. */
  number: string;
  title: string;
  line: number;
  /** The version of its milestone. */
  milestone: string | null;
  /** The roadmap's checklist calls it done, which proves nothing. */
  ticked: boolean;
  /** Its heading or its entry is struck through, so it will not be built. */
  retired: boolean;
  /** From its `Depends on` line, its other lines, and those of other phases that say that they block it. */
  dependsOn: string[];
  /** The problems that concern this phase alone. */
  diagnostics: Diagnostic[];
}

export interface GsdRoadmap {
  /** The current milestone's version. */
  milestone: string | null;
  phases: GsdPhase[];
  /** Where a phase names another in words that are not known. The indexes are those of `phases`. */
  unknownRelations: UnknownRelation[];
  /** Whether a phase is outside the current milestone, and the roadmap shows it as ticked or shipped. */
  isShipped(number: string): boolean;
  /** The versions of the milestones that have shipped, and have no phase left. */
  shippedMilestones: string[];
  diagnostics: Diagnostic[];
}

function readDependsOn(section: readonly Line[], roadmap: RoadmapSoFar, file: string) {
  const diagnostics: Diagnostic[] = [];
  const [stated] = dependsOnLines(section);
  // Agents also write this label, which GSD ignores. It may list libraries, so it counts only for the phases in it.
  const { text } = stated ?? dependsOnLines(section, 'dependencies')[0] ?? { text: '' };
  const dependsOn = readPhaseDependencies(text, roadmap);
  if (stated && !dependsOn) {
    const message = `${quote(stated.text)} names no phase and no shipped milestone; write 'Phase 2', or 'Nothing'`;
    reporter(file, diagnostics)('unreadable-dependency', stated.line, message);
  }
  return { dependsOn: (dependsOn ?? []).filter((number) => number !== '0' && number !== roadmap.phase), diagnostics };
}

/** The phases and versions on lines such as `✅ v1.0 MVP (Phases 1-4)`, which is all that an archived milestone leaves. */
function readShipped(lines: readonly Line[]) {
  const texts = lines
    .filter(({ kind, text }) => kind !== 'fenced' && kind !== 'comment' && versionIn(text) && saysShipped(text))
    .map(({ text }) => plain(text))
    .filter((text) => !PHASE.test(fromFirstWord(text)));
  return {
    versions: new Set(texts.flatMap((text) => versionIn(text) ?? [])),
    // What follows a semicolon is often what was put off.
    spans: texts.flatMap((text) => phasesIn(before(text, /;/))),
  };
}

/** The phases with the dependencies that their relations name. */
function withRelations(phases: GsdPhase[], relations: ReadonlyMap<string, Relation[]>) {
  const indexes = new Map(phases.map(({ number }, at) => [number, at]));
  const indexOf = (number: string) => indexes.get(number) ?? [];
  const { edges, unknownRelations } = resolveRelations(
    phases.map(({ number, retired }) => ({ id: `phase-${number}`, relations: retired ? [] : relations.get(number) })),
    phases.map(({ dependsOn }) => dependsOn.flatMap(indexOf)),
    (name) => [indexOf(phaseNumber(name.replace(/^phases? /i, '')))].flat(),
  );
  const current = phases.map((phase, at) => {
    const found = edges[at]?.flatMap((other) => phases[other]?.number ?? []) ?? [];
    return { ...phase, dependsOn: [...new Set([...phase.dependsOn, ...found])] };
  });
  return { current, unknownRelations };
}

/** Reads `.planning/ROADMAP.md`. `state` is the text of `STATE.md`, which names the current milestone. */
export function parseGsdRoadmap(text: string, file: string, state = '', options?: RelationOptions): GsdRoadmap {
  const { lines, diagnostics: scanned } = scan(text, file);
  const diagnostics = scanned.filter(({ code }) => code !== 'underlined-heading');
  const report = reporter(file, diagnostics);
  const { headings, entries } = findMentions(lines, report);
  const milestone = currentVersion(text, state);
  const isCurrent = currentTest(milestone, headings, entries);
  const isDue = (mention: Mention) => isWork(mention.number) && isCurrent(mention);

  const known = [...numbersOf([...headings, ...entries])].filter(isWork);
  const ticked = numbersOf(entries.filter(({ line }) => line.kind === 'item' && isTicked(line)));
  const [described, listed] = [numbersOf(headings), numbersOf(entries)];
  const archived = readShipped(lines);

  const struck = numbersOf(
    [...headings, ...entries].filter(({ line }) => /^[*_ ]*~~.*~~[*_ ]*(?:$|[(—–-])/.test(line.text)),
  );
  const reader = createRelationReader(file, options);
  const relations = new Map<string, Relation[]>();

  const phases = new Map<string, GsdPhase>();
  /** Adds the phase, and gives a way to report on it. */
  function add({ number, title, line, milestone: owner }: Mention, section: readonly Line[]): Report {
    const phase = phases.get(number) ?? {
      number,
      title,
      line: line.line,
      milestone: owner?.version ?? milestone,
      ticked: ticked.has(number),
      retired: struck.has(number),
      ...readDependsOn(section, { phase: number, known, shippedVersions: archived.versions }, file),
    };
    phases.set(number, phase);
    const stated = new Set(dependsOnLines(section).map((each) => each.line));
    const others = section.filter((each) => !stated.has(each.line));
    relations.set(number, [...reader.title(title, line.line), ...reader.lines(others, 'prose')]);
    return reporter(file, phase.diagnostics);
  }

  for (const [at, heading] of headings.entries()) {
    if (!isDue(heading)) continue;
    const first = phases.get(heading.number);
    const complain = add(heading, sectionOf(lines, heading, headings[at + 1]));
    const message = `phase ${heading.number} is also described on line ${first?.line}; give each a number of its own`;
    if (first) complain('duplicate-number', heading.line.line, message);
  }
  for (const entry of entries.filter(
    (each) => isDue(each) && !ticked.has(each.number) && !described.has(each.number),
  )) {
    const message = `phase ${entry.number} is only listed; add a '### Phase ${entry.number}: Title' section`;
    add(entry, [])('unreadable-phase', entry.line.line, message);
  }
  const [row] = known.length === 0 && archived.spans.length === 0 ? openRows(lines) : [];
  if (row)
    report('unreadable-phase', row.line, "phases in a table are not read; give each a '### Phase 3: Title' section");

  const inShipped = numbersOf(headings.filter((each) => each.milestone?.shipped && !listed.has(each.number)));
  const isClosed = (number: string) =>
    ticked.has(number) || inShipped.has(number) || archived.spans.some((span) => holds(span, number));
  const { current, unknownRelations } = withRelations([...phases.values()], relations);
  return {
    milestone,
    phases: current,
    unknownRelations,
    isShipped: (number) => !phases.has(number) && isClosed(number),
    shippedMilestones: [...archived.versions].filter((version) => !current.some((each) => each.milestone === version)),
    diagnostics: byLine(diagnostics),
  };
}
