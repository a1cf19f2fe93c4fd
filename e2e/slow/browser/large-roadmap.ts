import { ROADMAP, table } from '@workflow-status/fixtures';
import { lane } from '../../support/views.js';

const AREAS = ['billing', 'search', 'mobile', 'reports', 'auth', 'imports', 'admin', 'api', 'alerts', 'audit'];
const WORK = ['schema', 'service', 'screens', 'filters', 'export', 'limits', 'metrics'];

/** Ten teams, each building on its own recent work and now and then on another's. The first fifth is merged. */
export function largeRoadmap(size) {
  let seed = 7;
  const random = (below) => (seed = (seed * 16807) % 2147483647) % below;
  const rows = Array.from({ length: size }, (_, index) => {
    const [area, work] = [AREAS[index % AREAS.length], WORK[random(WORK.length)]];
    const own = index - AREAS.length * (1 + random(3));
    const needs = [own, random(3) === 0 ? index - 1 - random(25) : -1].filter((need) => need >= 0);
    const free = needs.every((need) => need < size / 5);
    const open = free ? ['in-progress', 'planned', 'defined'] : ['planned', 'planned', 'defined', 'defined', 'idea'];
    const status = index < size / 5 ? 'done' : open[random(open.length)];
    return [
      `${index + 1}`,
      `${area}-${work}`,
      status,
      needs.map((need) => need + 1).join(' '),
      `The ${work} of ${area}`,
    ];
  });
  return lane({ [ROADMAP]: table(['NN', 'Slug', 'Status', 'Depends on', 'Summary'], rows) });
}
