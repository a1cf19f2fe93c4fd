// What the checkout says, which holds for every copy of the plan.
import { sanitize, type RelationOptions } from '@workflow-status/roadmap-parser';
import { parseGsdRoadmap, parseGsdState, phaseNumber, type GsdRoadmap } from '@workflow-status/roadmap-parser/gsd';
import type { Documents } from '../../model/readers.js';
import { readSettings, type Settings } from '../installed-commands.js';
import { PLANNING, ROADMAP } from './index.js';

export const STATE = `${PLANNING}/STATE.md`;
const LOCK = `${PLANNING}/milestone.lock`;

/** How long GSD keeps a claim that is not renewed. */
const CLAIM_MS = 4 * 60 * 60 * 1000;

export interface Project {
  options: RelationOptions;
  roadmap: GsdRoadmap | null;
  /** With `{phase}` and `{slug}`. */
  phaseBranch: string;
  /** The one branch on which GSD builds every phase, if it is set up so. */
  milestoneBranch: string | null;
  claim: { phase: string; words: string } | null;
}

export function slugOf(title: string): string {
  return (title.toLowerCase().match(/[a-z\d]+/g) ?? []).slice(0, 8).join('-');
}

export async function readRoadmap(documents: Documents, options: RelationOptions): Promise<GsdRoadmap | null> {
  const [roadmap, state] = await documents.readAll([ROADMAP, STATE]);
  return roadmap ? parseGsdRoadmap(roadmap.text, ROADMAP, state?.text, options) : null;
}

/** GSD lets a claim lapse by its age. We have no clock, so the time is that of GSD's last write to STATE.md. */
async function readClaim(checkout: Documents, lastUpdated: string | null): Promise<Project['claim']> {
  const lock = await readSettings(checkout, LOCK);
  const phase = lock('phase');
  if (phase === null || Date.parse(lastUpdated ?? '') - Number(lock('updated_at')) >= CLAIM_MS) return null;
  return {
    phase: phaseNumber(sanitize(phase)),
    words: `claimed in ${LOCK}; delete that file if its session has ended`,
  };
}

export async function readProject(checkout: Documents, setting: Settings, options: RelationOptions): Promise<Project> {
  const state = parseGsdState((await checkout.read(STATE))?.text ?? '');
  const roadmap = await readRoadmap(checkout, options);
  // Older files have these keys at the top.
  const git = (key: string) => setting('git', key) ?? setting(key);
  const ifSafe = (name = '') => (/^\w(?:[\w./-]|\{phase\}|\{slug\})*$/.test(name) ? name : null);
  const ofPhase = ifSafe(git('phase_branch_template')?.replace('{project}', setting('project_code') ?? ''));
  const ofMilestone = (git('milestone_branch_template') ?? 'gsd/{milestone}-{slug}')
    .replace('{milestone}', roadmap?.milestone ?? '{none}')
    .replace('{slug}', slugOf(state.milestoneName ?? '') || 'milestone');
  return {
    options,
    roadmap,
    phaseBranch: ofPhase?.includes('{phase}') ? ofPhase : 'gsd/phase-{phase}-{slug}',
    milestoneBranch: git('branching_strategy') === 'milestone' ? ifSafe(ofMilestone) : null,
    claim: await readClaim(checkout, state.lastUpdated),
  };
}
