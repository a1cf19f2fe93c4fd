import { parseRoadmap, parseSpec } from '@workflow-status/roadmap-parser';
import type { Conventions } from '../../model/conventions.js';
import type { Documents } from '../../model/readers.js';
import { COMBINED_INDEX, FEATURE_INDEX, FIX_INDEX, UNIT_FILES, UNIT_FOLDERS } from './layout.js';

const SKILL_FOLDERS = ['skills', '.agents/skills', '.claude/skills'];
const GUIDES = ['AGENTS.md', 'CLAUDE.md'];
const LANE_SKILL = 'unit-lane';
const STAGED_SKILL = 'plan-feature';
/** A table's header is nearly always this early, which spares parsing all of its rows twice. */
const HEAD_LENGTH = 4096;

async function hasCombinedIndex(documents: Documents, conventions: Conventions): Promise<boolean> {
  const document = await documents.read(conventions.roadmap ?? COMBINED_INDEX);
  if (!document) return false;
  const { file, text } = document;
  // Only a `Slug` column tells of the skill pack: a team that names its own has a plain roadmap, unless it says otherwise.
  const options = { columns: { ...conventions.columns, name: undefined } };
  return [text.slice(0, HEAD_LENGTH), text].some((part) => parseRoadmap(part, file, options).features.hasTable);
}

async function exists(documents: Documents, file: string): Promise<boolean> {
  return (await documents.read(file)) !== null || documents.problem(file)?.severity === 'error';
}

/** A `docs/ROADMAP.md` with no table of slugs is a plain roadmap, even beside a fix index. */
export async function hasIndex(documents: Documents, conventions: Conventions): Promise<boolean> {
  if (conventions.roadmap !== null) return hasCombinedIndex(documents, conventions);
  if (await exists(documents, FEATURE_INDEX)) return true;
  if (await documents.read(COMBINED_INDEX)) return hasCombinedIndex(documents, conventions);
  return (await exists(documents, COMBINED_INDEX)) || exists(documents, FIX_INDEX);
}

async function hasSkill(documents: Documents, skill: string): Promise<boolean> {
  return (await documents.readAll(SKILL_FOLDERS.map((dir) => `${dir}/${skill}/SKILL.md`))).some(Boolean);
}

async function mentionsLane(documents: Documents): Promise<boolean> {
  return (await documents.readAll([FEATURE_INDEX, ...GUIDES])).some((document) => document?.text.includes(LANE_SKILL));
}

/** Looks at the template and at merged units too. */
async function hasLaneDoc(documents: Documents): Promise<boolean> {
  const specsIn = async (dir: string) =>
    (await documents.folders(dir)).map((name) => `${dir}/${name}/${UNIT_FILES.spec}`);
  const specs = await documents.readAll((await Promise.all(Object.values(UNIT_FOLDERS).map(specsIn))).flat());
  return specs.some(
    (spec) => spec && /tasks/i.test(spec.text) && /log/i.test(spec.text) && parseSpec(spec.text, spec.file).laneDoc,
  );
}

/** No file declares the dialect, so the first telltale decides. */
export async function isLane(documents: Documents, conventions: Conventions): Promise<boolean> {
  if (await hasCombinedIndex(documents, conventions)) return true;
  if (!(await hasIndex(documents, conventions))) return false;
  if (await hasSkill(documents, LANE_SKILL)) return true;
  if (await hasSkill(documents, STAGED_SKILL)) return false;
  return (await mentionsLane(documents)) || hasLaneDoc(documents);
}
