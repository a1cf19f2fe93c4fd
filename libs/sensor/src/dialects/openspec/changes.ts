import type { Diagnostic } from '@workflow-status/envelope-schema';
import { parseChangeMetadata, parseChangeTasks } from '@workflow-status/roadmap-parser/openspec';
import { diagnostic } from '../../model/diagnostics.js';
import type { Listing } from '../../model/dialect.js';
import type { Documents } from '../../model/readers.js';
import { groupBy } from '../../util/collections.js';
import { count } from '../../util/words.js';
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
import { filesUnder, readLayouts, shapesLayouts, type Layout } from './layout.js';

const CHANGES = 'openspec/changes';
const ARCHIVE = `${CHANGES}/archive`;

export interface Change {
  /** The name of its folder. */
  name: string;
  archived: boolean;
}

interface Folder extends Change {
  dir: string;
  id: string;
  identity: string;
}

/** Archiving puts a date before the name, unless it has one. */
const undated = (name: string) => name.replace(/^(?:\d{4}-\d\d-\d\d-)+(?=.)/, '');

/** A name may be used again, so an open change hides an archived one, and a later archive an earlier. */
async function findFolders(documents: Documents): Promise<Folder[]> {
  const visible = async (dir: string) => (await documents.folders(dir)).filter((name) => !name.startsWith('.'));
  const archived = new Map((await visible(ARCHIVE)).map((name) => [undated(name), name]));
  const open: string[] = [];
  for (const name of await visible(CHANGES)) {
    // Moving the files one by one leaves their folders behind.
    const isHusk = archived.has(undated(name)) && (await filesUnder(documents, `${CHANGES}/${name}`)).length === 0;
    if (name !== 'archive' && !isHusk) open.push(name);
  }
  const openByIdentity = groupBy(open, undated);
  return [
    ...open.map((name) => {
      const identity = openByIdentity.get(undated(name))?.length === 1 ? undated(name) : name;
      return { name, archived: false, dir: `${CHANGES}/${name}`, id: name, identity };
    }),
    ...[...archived]
      .filter(([id]) => !openByIdentity.has(id))
      .map(([id, name]) => ({ name, archived: true, dir: `${ARCHIVE}/${name}`, id, identity: id })),
  ];
}

const ARCHIVED: Stage = { status: 'done', statusReason: 'it is archived' };

/** The stage of a change that has no task. */
async function earlyStage(documents: Documents, dir: string, layout: Layout): Promise<[Stage, Diagnostic[]]> {
  const hidden = await hiddenFiles(documents, dir, ['proposal.md', 'tasks.md']);
  const written = (await layout.artifacts()).length;
  // The count shows that a turn which wrote one more artifact has made progress.
  if (written > 0)
    return [
      { status: 'defined', statusReason: `it has ${count(written, 'artifact')} and no tasks`, stepsMade: written },
      hidden,
    ];
  const idea: Stage = { status: 'idea', statusReason: 'it has no proposal' };
  const entries = (await documents.list(dir)).filter(({ name }) => !name.startsWith('.'));
  const wraps = entries.length > 0 && entries.every(({ name, type }) => type === 'directory' && name !== 'specs');
  const message = `this folder holds only other folders; a change must be directly in ${CHANGES}`;
  return [idea, wraps ? [{ ...diagnostic('nested-unit', dir, null, message), severity: 'error' }] : hidden];
}

/** The changes that hold one of `paths`; with null, all of them. */
export async function listChanges(documents: Documents, paths: readonly string[] | null): Promise<Listing<Change>> {
  const all = paths === null || paths.some(shapesLayouts);
  const touched = all ? null : new Set([CHANGES, ARCHIVE].flatMap((dir) => foldersHolding(paths, dir).map(undated)));
  if (touched?.size === 0) return listingOf([]);
  const folders = (await findFolders(documents)).filter(({ name }) => touched?.has(undated(name)) ?? true);

  const metadataFile = ({ dir }: Folder) => `${dir}/.openspec.yaml`;
  const metadataOf = await parseFiles(documents, folders.map(metadataFile), parseChangeMetadata);
  const layouts = await readLayouts(documents);
  const changes = await Promise.all(
    folders.map(async (folder) => {
      const metadata = metadataOf(metadataFile(folder));
      return { folder, metadata, layout: await layouts.of(folder.dir, metadata.content?.schema ?? null) };
    }),
  );
  const taskFiles = changes.flatMap(({ layout }) => layout.taskFiles);
  const tasksOf = await parseFiles(documents, taskFiles, parseChangeTasks);

  const described = changes.map(async ({ folder: { dir, id, identity, ...own }, metadata, layout }) => {
    const tasks = layout.taskFiles.flatMap((file) =>
      taskGroups(tasksOf(file).content?.tasks ?? [], { file, line: null }),
    );
    const known = own.archived ? ARCHIVED : stageOfTasks(tasks);
    const [stage, misplaced] = known ? [known, []] : await earlyStage(documents, dir, layout);
    const diagnostics = [
      ...unsafeName(id, dir),
      ...misplaced,
      ...metadata.diagnostics,
      ...layout.diagnostics,
      ...layout.taskFiles.flatMap((file) => tasksOf(file).diagnostics),
    ];
    const usable = stage.status === 'done' && !diagnostics.some(isError);
    const dependsOn = metadata.content?.dependsOn ?? [];
    return makeUnit(
      {
        id,
        identity,
        slug: identity,
        title: id,
        source: { file: dependsOn.length > 0 ? `${dir}/.openspec.yaml` : dir, line: null },
        paths: [dir],
        ...stage,
        proves: own.archived ? 'merged' : usable ? 'usable' : null,
        dependsOn,
        tasks,
        branchName: id,
        own,
      },
      diagnostics,
    );
  });
  const problem = layouts.problem ?? unlisted(documents, [CHANGES, ARCHIVE]);
  return { ...listingOf(await Promise.all(described), layouts.diagnostics), problem };
}
