import { byLine, reporter, type Diagnostic, type Report } from '../../diagnostics.js';
import { isTicked, type Line } from '../../markdown/line.js';
import { scan } from '../../markdown/scan.js';
import { before, fromFirstWord, plain, quote } from '../../text.js';
import { dependsOnLines } from '../depends-on.js';
import { holds, phasesIn, readPhaseDependencies, type RoadmapSoFar } from './dependencies.js';
import { currentVersion, milestonesByLine, saysShipped, versionIn, type Milestone } from './milestones.js';
import { NUMBER, phaseNumber } from './phase-number.js';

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
  dependsOn: string[];
  /** The problems that concern this phase alone. */
  diagnostics: Diagnostic[];
}

export interface GsdRoadmap {
  /** The current milestone's version. */
  milestone: string | null;
  phases: GsdPhase[];
  /** Whether a phase is outside the current milestone, and the roadmap shows it as ticked or shipped. */
  isShipped(number: string): boolean;
  /** The versions of the milestones that have shipped, and have no phase left. */
  shippedMilestones: string[];
  diagnostics: Diagnostic[];
}

/** A phase's heading, or its entry in a checklist. */
interface Mention {
  number: string;
  title: string;
  line: Line;
  /** Its index among the lines. */
  at: number;
  milestone: Milestone | null;
}

const PHASE = new RegExp(`^phase (${NUMBER})(?: ?\\([^)]*\\))? ?(?::| [—–-] )(.*)`, 'i');

/** GSD keeps 0 and 999.x for what is not work yet. */
const isWork = (number: string) => !/^(?:0|999)(?!\d)/.test(number);

function findMentions(lines: readonly Line[], report: Report): { headings: Mention[]; entries: Mention[] } {
  const milestones = milestonesByLine(lines);
  const headings: Mention[] = [];
  const entries: Mention[] = [];
  for (const [at, line] of lines.entries()) {
    const isHeading = line.kind === 'heading' && line.level >= 2 && line.level <= 4;
    if (!isHeading && (line.kind !== 'item' || line.box === null)) continue;
    const text = fromFirstWord(plain(line.text));
    const [, written, rest = ''] = PHASE.exec(text) ?? [];
    if (written !== undefined) {
      const title = rest.replace(/\(INSERTED\)/i, '').trim();
      const mention = { number: phaseNumber(written), title, line, at, milestone: milestones[at] ?? null };
      (isHeading ? headings : entries).push(mention);
    } else if (isHeading && /^phase [\w.-]*\d[\w.-]*(?::|$)/i.test(text)) {
      report('unreadable-phase', line.line, `${quote(text)} is not read; write it as '### Phase 3: Title'`);
    }
  }
  return { headings, entries };
}

/** A test for whether a heading or an entry belongs to the milestone being worked on. */
function currentTest(version: string | null, headings: Mention[], entries: Mention[]): (mention: Mention) => boolean {
  // Many roadmaps list each milestone's phases in a checklist, and describe them all under one later heading.
  const listedIn = new Map(entries.map(({ number, milestone }) => [number, milestone]));
  const ownerOf = ({ number, milestone }: Mention) => milestone ?? listedIn.get(number) ?? null;
  const isCurrent = (mention: Mention) => version !== null && ownerOf(mention)?.version === version;
  const isMarked = [...headings, ...entries].some(isCurrent);
  const firstLine =
    headings.find(({ milestone }) => version !== null && milestone?.version === version)?.line.line ?? 0;
  return (mention) => {
    const owner = ownerOf(mention);
    if (owner === null) return mention.line.line > firstLine;
    return !owner.shipped && (isMarked ? isCurrent(mention) : !owner.folded);
  };
}

/** The lines of a phase: up to the next phase, or the next heading that is no deeper. */
function sectionOf(lines: readonly Line[], { line: heading, at }: Mention, next: Mention | undefined): Line[] {
  const level = heading.kind === 'heading' ? heading.level : 0;
  const section = lines.slice(at + 1, next?.at);
  const end = section.findIndex((line) => line.kind === 'heading' && line.level <= level);
  return end < 0 ? section : section.slice(0, end);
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

/** Reads `.planning/ROADMAP.md`. `state` is the text of `STATE.md`, which names the current milestone. */
export function parseGsdRoadmap(text: string, file: string, state = ''): GsdRoadmap {
  const { lines, diagnostics: scanned } = scan(text, file);
  const diagnostics = scanned.filter(({ code }) => code !== 'underlined-heading');
  const report = reporter(file, diagnostics);
  const { headings, entries } = findMentions(lines, report);
  const milestone = currentVersion(text, state);
  const isCurrent = currentTest(milestone, headings, entries);

  const known = [...new Set([...headings, ...entries].map(({ number }) => number))].filter(isWork);
  const ticked = new Set(entries.filter(({ line }) => line.kind === 'item' && isTicked(line)).map((it) => it.number));
  const archived = readShipped(lines);

  const phases = new Map<string, GsdPhase>();
  for (const [at, heading] of headings.entries()) {
    const { number, title, line } = heading;
    if (!isWork(number) || !isCurrent(heading)) continue;
    const section = sectionOf(lines, heading, headings[at + 1]);
    const read = readDependsOn(section, { phase: number, known, shippedVersions: archived.versions }, file);
    const first = phases.get(number);
    if (first) {
      const message = `phase ${number} is also described on line ${first.line}; give each phase a number of its own`;
      reporter(file, first.diagnostics)('duplicate-number', line.line, message);
    } else {
      const version = heading.milestone?.version ?? milestone;
      phases.set(number, { number, title, line: line.line, milestone: version, ticked: ticked.has(number), ...read });
    }
  }

  for (const { number, line } of entries.filter((entry) => isWork(entry.number) && isCurrent(entry))) {
    if (ticked.has(number) || headings.some((heading) => heading.number === number)) continue;
    report('unreadable-phase', line.line, `phase ${number} is only listed; add a '### Phase ${number}: Title' section`);
  }

  const listed = new Set(entries.map(({ number }) => number));
  const inShipped = headings.filter(({ number, milestone: owner }) => owner?.shipped && !listed.has(number));
  const closed = new Set([...ticked, ...inShipped.map(({ number }) => number)]);
  const current = [...phases.values()];
  return {
    milestone,
    phases: current,
    isShipped: (number) =>
      !phases.has(number) && (closed.has(number) || archived.spans.some((span) => holds(span, number))),
    shippedMilestones: [...archived.versions].filter((version) => !current.some((each) => each.milestone === version)),
    diagnostics: byLine(diagnostics),
  };
}
