import { playNight, type Night } from './night.js';
import type { Row } from './project.js';
import { PLAN } from './script.js';

/** Fifteen units in one table, five levels deep. */
const SHOP: Row[] = [
  ['Accounts'],
  ['Catalogue'],
  ['Mail'],
  ['Theme'],
  ['Profile', 1],
  ['Search', 2],
  ['Cart', 1, 2],
  ['Newsletter', 3],
  ['Checkout', 7],
  ['Wishlist', 5, 6],
  ['Filters', 6],
  ['Orders', 9],
  ['Receipts', 3, 9],
  ['Refunds', 12],
  ['Reports', 12, 13],
];

const SEVEN_AT_ONCE = SHOP.slice(0, 7).map(([name]): Row => [name]);

export const NIGHTS: Record<string, Night> = {
  'night-person': { rows: SHOP },
  'night-stack': { rows: SHOP, stack: true },
  'night-stack-edit': { rows: SHOP, stack: true, edits: { '9-checkout': '7-cart' } },
  'night-bot': { rows: SHOP, bot: true },
  'night-two-clones': { rows: SEVEN_AT_ONCE, clones: 2 },
  'night-red-ci': { rows: [['Accounts']], red: '1-accounts' },
};

export async function printNight(name: string): Promise<void> {
  const night = NIGHTS[name] as Night;
  const { mornings, merged, refusals, turns, worktreesLeft, waiting } = await playNight(night);
  const of = (wanted: string) => turns.filter(({ action }) => action === wanted);
  const kinds = [...new Set(turns.map(({ action }) => action))].map((action) => `${of(action).length} ${action}`);
  const figures = {
    'units merged': `${merged} of ${night.rows.length}`,
    mornings,
    'refused merges': `${refusals.length}, ${refusals.filter((files) => files.includes(PLAN)).length} because of ${PLAN}`,
    turns: `${turns.length} (${kinds.join(', ')})`,
    'turns that changed nothing': turns.filter(({ idle }) => idle).length,
    'resolve-conflict with no conflict': of('resolve-conflict').filter(({ conflicts }) => conflicts.length === 0)
      .length,
    'units built twice': of('build').length - new Set(of('build').map(({ unit }) => unit)).size,
    'worktrees left': worktreesLeft,
    'left for a person': waiting.map(({ need, why }) => `${need}: ${why}`).join('; ') || 'nothing',
  };
  console.log(`${name}, with scripted agents`);
  for (const [label, value] of Object.entries(figures)) console.log(`  ${label}: ${value}`);
}
