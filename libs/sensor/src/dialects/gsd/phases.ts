import type { Diagnostic } from '@workflow-status/envelope-schema';
import { sanitize } from '@workflow-status/roadmap-parser';
import { parseGsdRoadmap, phaseOfFolder, type GsdPhase, type GsdRoadmap } from '@workflow-status/roadmap-parser/gsd';
import { diagnostic, position } from '../../model/diagnostics.js';
import type { Listing } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import { groupBy } from '../../util/collections.js';
import {
  foldersHolding,
  isError,
  listingOf,
  makeUnit,
  stageOfTasks,
  taskGroups,
  unlisted,
  type Stage,
} from '../own-files.js';
import { PLANNING, ROADMAP } from './index.js';
import { readProgress, type Progress } from './progress.js';

const STATE = `${PLANNING}/STATE.md`;
const PHASES = `${PLANNING}/phases`;

export interface Phase extends Pick<Progress, 'verdict' | 'paused'> {
  number: string;
  ticked: boolean;
}

const idOf = (number: string) => `phase-${number}`;

function slugOf(title: string): string {
  return (title.toLowerCase().match(/[a-z\d]+/g) ?? []).slice(0, 8).join('-');
}

function stageOf({ verdict, discussed }: Progress, ofPlans: Stage | null): Stage {
  if (verdict === 'passed') return { status: 'done', statusReason: 'its verification passed' };
  if (ofPlans?.status === 'done') {
    return { status: 'in-progress', statusReason: 'its plans are done, and no verification has passed', stepsMade: 1 };
  }
  if (ofPlans) return ofPlans;
  return discussed
    ? { status: 'defined', statusReason: 'it is discussed, and has no plans' }
    : { status: 'idea', statusReason: 'nothing is written for it yet' };
}

function unprovenTick({ number, line }: GsdPhase): Diagnostic {
  const message = `phase ${number} is ticked, but is not done until its VERIFICATION.md says 'status: passed'`;
  return diagnostic('unverified-phase', ROADMAP, line, message);
}

function missingRoadmap(documents: Documents): Listing<Phase> {
  const unread = documents.problem(ROADMAP)?.message;
  const message = unread ? `${ROADMAP}: ${unread}` : `there is no ${ROADMAP}; write one with /gsd-new-milestone`;
  return { units: [], diagnostics: [], problem: { file: ROADMAP, message, missing: !unread } };
}

async function unreadWorkstreams(documents: Documents): Promise<Diagnostic[]> {
  const file = `${PLANNING}/workstreams`;
  const message = `workstreams are not read; only the phases of ${ROADMAP} are`;
  const any = (await documents.folders(file)).length > 0;
  return any ? [diagnostic('unread-workstream', file, null, message)] : [];
}

export async function readRoadmap(documents: Documents): Promise<GsdRoadmap | null> {
  const [roadmap, state] = await documents.readAll([ROADMAP, STATE]);
  return roadmap ? parseGsdRoadmap(roadmap.text, ROADMAP, state?.text) : null;
}

/** What the checkout says, which holds for every copy of the plan. */
export interface Project {
  branchTemplate: string;
  roadmap: GsdRoadmap | null;
}

/** The branch of a milestone outlives it, and its roadmap still calls that milestone the current one. */
function hasShipped({ number, milestone }: GsdPhase, { roadmap }: Project): boolean {
  if (!roadmap) return false;
  return milestone === null ? roadmap.isShipped(number) : roadmap.shippedMilestones.includes(milestone);
}

/** The phases of the current milestone that `paths` describe; with null, all of them. */
export async function listPhases(
  documents: Documents,
  paths: readonly string[] | null,
  project: Project,
): Promise<Listing<Phase>> {
  const all = paths === null || paths.includes(ROADMAP) || paths.includes(STATE);
  const touched = foldersHolding(paths ?? [], PHASES).map(phaseOfFolder);
  if (!all && touched.length === 0) return listingOf([]);

  const roadmap = await readRoadmap(documents);
  if (!roadmap) return missingRoadmap(documents);
  // With no phase read, the plan would pass for finished.
  const fault = roadmap.phases.length === 0 && roadmap.diagnostics.find(isError);
  if (fault) return { ...listingOf([]), problem: { file: ROADMAP, message: `${position(fault)}: ${fault.message}` } };
  const folders = groupBy(await documents.folders(PHASES), phaseOfFolder);

  const wanted = roadmap.phases.filter(
    (phase) => (all || touched.includes(phase.number)) && !hasShipped(phase, project),
  );
  const described = wanted.map(async (phase) => {
    const { number, line } = phase;
    const slug = slugOf(phase.title);
    // A folder of an earlier milestone, or of a phase that was renamed, may have the same number.
    const names = folders.get(number) ?? [];
    const name = names.find((each) => each.endsWith(`-${slug}`)) ?? names[0];
    const dir = name === undefined ? null : `${PHASES}/${name}`;
    const progress = await readProgress(documents, number, dir);
    const tasks = taskGroups(progress.plans, { file: dir ?? ROADMAP, line: null });
    const stage = stageOf(progress, stageOfTasks(tasks, 'plan'));
    const isDone = stage.status === 'done';
    const padded = number.replace(/^\d(?!\d)/, '0$&');
    return makeUnit<Phase>(
      {
        id: idOf(number),
        key: number,
        slug,
        title: sanitize(phase.title),
        source: { file: ROADMAP, line },
        paths: dir === null ? [] : [dir],
        ...stage,
        proves: isDone ? 'merged' : null,
        dependsOn: phase.dependsOn.filter((each) => !roadmap.isShipped(each)).map(idOf),
        tasks,
        branchName: project.branchTemplate.replaceAll('{phase}', padded).replaceAll('{slug}', slug || 'work'),
        own: { number, ticked: phase.ticked, verdict: progress.verdict, paused: progress.paused },
      },
      [...phase.diagnostics, ...progress.diagnostics, ...(phase.ticked && !isDone ? [unprovenTick(phase)] : [])],
    );
  });
  const others = [...roadmap.diagnostics, ...(await unreadWorkstreams(documents))];
  return {
    ...listingOf(await Promise.all(described), others),
    problem: unlisted(documents, [PHASES]),
    hasPastWork: roadmap.shippedMilestones.length > 0 || roadmap.phases.length > 0,
  };
}
