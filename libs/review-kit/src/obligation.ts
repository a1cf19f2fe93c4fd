import { slotKey, type Activity, type Config } from './config.js';
import { checkReadiness } from './readiness.js';
import type { Member } from './roster.js';
import { BACKENDS, type Backend } from './vocabulary.js';

/** Whose review is owed. It follows the configuration, and never degrades with what is installed. */
export interface Obligation {
  recipe: 'solo' | 'reviewed' | 'council';
  backends: Backend[];
  /** False when any one of the backends is enough. */
  needsAll: boolean;
}

export function rosterObligation(roster: readonly Member[]): Obligation {
  const backends = roster.flatMap(({ backend }) => backend ?? []);
  return { recipe: (['solo', 'reviewed'] as const)[backends.length] ?? 'council', backends, needsAll: true };
}

export function findObligation(config: Config, activity: Activity, env: NodeJS.ProcessEnv): Obligation {
  const setting =
    config.get(slotKey({ activity, slot: 'review' })) ??
    (BACKENDS.some((backend) => checkReadiness(backend, env) === 'ready') ? 'reviewed' : 'solo');
  if (typeof setting !== 'string') return rosterObligation(setting);
  if (setting === 'reviewed' || setting === 'council') {
    return { recipe: setting, backends: [...BACKENDS], needsAll: setting === 'council' };
  }
  return { recipe: 'solo', backends: [], needsAll: false };
}
