import { byLine, reporter, type Diagnostic, type Report } from '../../diagnostics.js';
import { isTicked, type Line } from '../../markdown/line.js';
import { withinLineLimit } from '../../markdown/long-line.js';
import { scan } from '../../markdown/scan.js';
import { createRelationReader, type Relation } from '../../relations/read-relations.js';
import type { RelationOptions } from '../../relations/words.js';
import { before, fromFirstWord, plain, quote } from '../../text.js';
import { dependsOnLines, splitOtherPlans } from '../depends-on.js';
import { holds, phasesIn, readPhaseDependencies, type RoadmapSoFar } from './dependencies.js';
import {
  completeRows,
  currentTest,
  findMentions,
  isWork,
  numbersOf,
  openRows,
  PHASE,
  sectionOf,
  type Mention,
} from './mentions.js';
import { currentVersion, saysShipped, versionIn } from './milestones.js';
import { parseGsdState } from './state.js';

/** A phase of the current milestone. */
export interface GsdPhase {
  /** Without leading zeros: `3`, `3.1` or `3A`. */
  number: string;
  title: string;
  line: number;
  /** The version of its milestone. */
  milestone: string | null;
  /** What its folder starts with, where its heading has the form `[APP.02] 01: Title`: `APP.02`. */
  scope: string | null;
  /** The roadmap's checklist calls it done, which proves nothing. */
  ticked: boolean;
  /** It is ticked, or its heading, the progress table or `STATE.md` calls it complete. */
  calledComplete: boolean;
  /** Its heading or its entry is struck through or marked as dropped, so it will not be built. */
  retired: boolean;
  /** From its `Depends on` line. */
  dependsOn: string[];
  /** Where its title and its other lines may name other phases. */
  relations: Relation[];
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
  /** It shows a shipped milestone or a ticked phase. */
  hasPastWork: boolean;
  diagnostics: Diagnostic[];
}

function readDependsOn(section: readonly Line[], roadmap: RoadmapSoFar, scope: string | null, file: string) {
  const diagnostics: Diagnostic[] = [];
  const [stated] = dependsOnLines(section);
  // Agents also write this label, which GSD ignores. It may list libraries, so it counts only for the phases in it.
  const { text } = stated ?? dependsOnLines(section, 'dependencies')[0] ?? { text: '' };
  const { own, others } = stated ? splitOtherPlans(text) : { own: text, others: [] };
  const dependsOn = readPhaseDependencies(scope === null ? own : own.replaceAll(`[${scope}]`, 'Phase'), roadmap);
  if (stated && !dependsOn) {
    const message = `${quote(stated.text)} names no phase and no shipped milestone; write 'Phase 2', or 'Nothing'`;
    reporter(file, diagnostics)('unreadable-dependency', stated.line, message);
  }
  return {
    dependsOn: (dependsOn ?? []).filter((number) => number !== '0' && number !== roadmap.phase).concat(others),
    diagnostics,
  };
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

const RETIRED =
  /^[*_ ]*(?:Phase [\w.-]{1,30}:[*_ ]*)?~~.*~~[*_ ]*(?:$|[(—–-])|[(—–-] ?(?:DROPPED|CANCELL?ED|ABANDONED)\b/;
const COMPLETE = /[✅✓✔]|[(—–-] ?COMPLETED?\b|\((?:[Cc]ompleted?|[Ss]hipped)(?:\)| \d)/;

/** Reads `.planning/ROADMAP.md`. `state` is the text of `STATE.md`, which names the current milestone. */
export function parseGsdRoadmap(text: string, file: string, state = '', options?: RelationOptions): GsdRoadmap {
  const { lines, diagnostics: scanned } = withinLineLimit(scan(text, file));
  const diagnostics = scanned.filter(({ code }) => code !== 'underlined-heading');
  const report = reporter(file, diagnostics);
  const { headings, entries } = findMentions(lines, report);
  const milestone = currentVersion(text, state);
  const isCurrent = currentTest(milestone, headings, entries);
  const isDue = (mention: Mention) => isWork(mention.number) && isCurrent(mention);

  const known = [...numbersOf([...headings, ...entries])].filter(isWork);
  // With a scope, each milestone numbers its phases anew.
  const ours = entries.filter((entry) => entry.scope === null || isCurrent(entry));
  const ticked = numbersOf(ours.filter(({ line }) => line.kind === 'item' && isTicked(line)));
  const [described, listed] = [numbersOf(headings), numbersOf(entries)];
  const archived = readShipped(lines);

  const marked = (mark: RegExp) =>
    numbersOf([...headings, ...entries].filter((each) => isCurrent(each) && mark.test(each.line.text)));
  const [retired, complete] = [marked(RETIRED), marked(COMPLETE)];
  const completeInTable = completeRows(lines);
  const { callsComplete } = parseGsdState(state);
  const reader = createRelationReader(file, options);

  const phases = new Map<string, GsdPhase>();
  /** Adds the phase, and gives a way to report on it. */
  function add({ number, title, line, scope, milestone: owner }: Mention, section: readonly Line[]): Report {
    const stated = new Set(dependsOnLines(section).map((each) => each.line));
    const others = section.filter((each) => !stated.has(each.line));
    const phase = phases.get(number) ?? {
      number,
      title,
      line: line.line,
      milestone: owner?.version ?? milestone,
      scope,
      ticked: ticked.has(number),
      calledComplete: [ticked, complete, completeInTable].some((all) => all.has(number)) || callsComplete(number),
      retired: retired.has(number),
      relations: [...reader.title(title, line.line), ...reader.lines(others, 'prose')],
      ...readDependsOn(section, { phase: number, known, shippedVersions: archived.versions }, scope, file),
    };
    phases.set(number, phase);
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
  const current = [...phases.values()];
  const shippedMilestones = [...archived.versions].filter(
    (version) => !current.some((each) => each.milestone === version),
  );
  return {
    milestone,
    phases: current,
    isShipped: (number) => !phases.has(number) && isClosed(number),
    shippedMilestones,
    hasPastWork: shippedMilestones.length > 0 || ticked.size > 0,
    diagnostics: byLine(diagnostics),
  };
}
