import type { Dialect } from '@workflow-status/envelope-schema';
import { parseSpec } from '@workflow-status/roadmap-parser';
import { TELLTALE_SKILLS } from '../dialects.js';
import type { UnitFacts } from '../facts.js';
import { UNIT_FILES, UNIT_FOLDERS } from '../layout.js';
import type { DocumentSource } from './document-source.js';
import type { Indexes } from './indexes.js';

const SKILL_FOLDERS = ['skills', '.agents/skills', '.claude/skills'];
const GUIDES = ['AGENTS.md', 'CLAUDE.md'];

async function any<T>(items: readonly T[], test: (item: T) => Promise<boolean>): Promise<boolean> {
  return (await Promise.all(items.map(test))).includes(true);
}

function hasSkill(source: DocumentSource, dialect: Dialect): Promise<boolean> {
  return any(SKILL_FOLDERS, async (dir) => (await source.read(`${dir}/${TELLTALE_SKILLS[dialect]}/SKILL.md`)) !== null);
}

async function mentionsLane(source: DocumentSource, { featureText }: Indexes): Promise<boolean> {
  const mentions = (text = '') => text.includes(TELLTALE_SKILLS.lane);
  return mentions(featureText) || any(GUIDES, async (file) => mentions((await source.read(file))?.text));
}

/** Looks at the template and at merged units too; the SPECs of the others have been parsed already. */
async function hasLaneDoc(source: DocumentSource, units: readonly UnitFacts[]): Promise<boolean> {
  if (units.some(({ documents }) => documents?.spec?.laneDoc)) return true;
  const parsed = new Set(units.map(({ documents }) => documents?.dir));
  const dirs = await Promise.all(
    Object.values(UNIT_FOLDERS).map(async (dir) => (await source.folders(dir)).map((name) => `${dir}/${name}`)),
  );
  return any(
    dirs.flat().filter((dir) => !parsed.has(dir)),
    async (dir) => {
      const spec = await source.read(`${dir}/${UNIT_FILES.spec}`);
      return spec !== null && parseSpec(spec.text, spec.file).laneDoc;
    },
  );
}

/** No file declares the dialect, so the first telltale decides. */
export async function detectDialect(
  source: DocumentSource,
  indexes: Indexes,
  units: readonly UnitFacts[],
): Promise<Dialect> {
  if (indexes.combined || (await hasSkill(source, 'lane'))) return 'lane';
  if (await hasSkill(source, 'staged')) return 'staged';
  return (await mentionsLane(source, indexes)) || (await hasLaneDoc(source, units)) ? 'lane' : 'staged';
}
