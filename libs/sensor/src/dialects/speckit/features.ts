import type { Diagnostic } from '@workflow-status/envelope-schema';
import { sanitize } from '@workflow-status/roadmap-parser';
import { parseFeatureSpec, parseFeatureTasks } from '@workflow-status/roadmap-parser/speckit';
import { diagnostic } from '../../model/diagnostics.js';
import type { Listing } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import { formatList } from '../../util/words.js';
import {
  foldersHolding,
  hiddenFiles,
  isError,
  listingOf,
  makeUnit,
  parseFiles,
  stageOfTasks,
  taskGroups,
  unlisted,
  unsafeName,
  type Stage,
} from '../own-files.js';

export const SPECS = 'specs';

export interface Feature {
  hasPlan: boolean;
  openQuestions: number;
}

/** A timestamp or a number, then the slug. */
const NUMBERED = /^(\d{8}-\d{6}|\d+)-(.+)/;

/** Ticked tasks show work, whatever else is missing. */
function stageOf(ofTasks: Stage | null, hasSpec: boolean): Stage {
  if (ofTasks && (hasSpec || ofTasks.status !== 'planned')) return ofTasks;
  return hasSpec
    ? { status: 'defined', statusReason: 'it has a spec and no tasks' }
    : { status: 'idea', statusReason: 'it has no spec.md' };
}

/** Some teams move their features into a folder of their own, which must not pass for an empty plan. */
async function nestedFeatures(documents: Documents, name: string): Promise<Diagnostic[]> {
  const file = `${SPECS}/${name}`;
  const nested = (await documents.folders(file)).filter((inner) => NUMBERED.test(inner));
  const message = `not read: ${formatList(nested.map(sanitize))}; a feature is a folder directly in ${SPECS}/`;
  return nested.length === 0 ? [] : [diagnostic('nested-unit', file, null, message)];
}

/** The features that hold one of `paths`; with null, all of them. */
export async function listFeatures(documents: Documents, paths: readonly string[] | null): Promise<Listing<Feature>> {
  const touched = paths && foldersHolding(paths, SPECS);
  if (touched?.length === 0) return listingOf([]);
  const names = (await documents.folders(SPECS)).filter(
    (name) => !name.startsWith('.') && (touched?.includes(name) ?? true),
  );
  const inEach = (file: string) => names.map((name) => `${SPECS}/${name}/${file}`);
  const [specOf, tasksOf] = await Promise.all([
    parseFiles(documents, inEach('spec.md'), parseFeatureSpec),
    parseFiles(documents, inEach('tasks.md'), parseFeatureTasks),
  ]);

  // Any folder can be made a feature by hand, but `specs/` also holds folders that are none.
  const isFeature = (name: string) => NUMBERED.test(name) || specOf(`${SPECS}/${name}/spec.md`).content !== null;
  const nested = names.filter((name) => !isFeature(name)).map((name) => nestedFeatures(documents, name));

  const described = names.filter(isFeature).map(async (id) => {
    const dir = `${SPECS}/${id}`;
    const [, key = null, slug = id] = NUMBERED.exec(id) ?? [];
    const spec = specOf(`${dir}/spec.md`);

    const file = `${dir}/tasks.md`;
    const list = tasksOf(file);
    const tasks = (list.content?.phases ?? []).flatMap((phase) =>
      taskGroups(phase.tasks, { file, line: phase.line }, phase.id && `P${phase.id}`),
    );
    const stage = stageOf(stageOfTasks(tasks), spec.content !== null);
    const hasPlan = (await documents.list(dir)).some(({ name }) => name.toLowerCase() === 'plan.md');
    const hidden = await hiddenFiles(documents, dir, ['spec.md', 'tasks.md']);
    return makeUnit(
      {
        id,
        key,
        slug,
        title: sanitize(spec.content?.title ?? slug),
        source: { file: spec.content ? `${dir}/spec.md` : dir, line: null },
        paths: [dir],
        ...stage,
        stepsMade: Number(hasPlan),
        proves: stage.status === 'done' && !list.diagnostics.some(isError) ? 'merged' : null,
        dependsOn: spec.content?.dependsOn ?? [],
        tasks,
        branchName: id,
        own: { hasPlan, openQuestions: spec.content?.openQuestions ?? 0 },
      },
      [...unsafeName(id, dir), ...hidden, ...spec.diagnostics, ...list.diagnostics],
    );
  });
  const listing = listingOf(await Promise.all(described), (await Promise.all(nested)).flat());
  return { ...listing, problem: unlisted(documents, [SPECS]) };
}
