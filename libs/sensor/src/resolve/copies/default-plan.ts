// The default branch's copy of the plan. Where the local branch and its remote have diverged, it is made from both.
import type { Listing } from '../../model/dialect.js';
import type { DefaultBranch, History } from '../../model/readers.js';
import { unitFingerprint, type Unit } from '../../model/unit.js';
import { pairUnits } from './pair-units.js';

export interface DefaultPlan extends Listing {
  /** The units that are as the local branch has them. */
  localOnly: ReadonlySet<Unit>;
}

/** The local copy of a unit counts if only the local branch has changed it, or if it has merged the unit. */
function isNewer(local: Unit, base: Unit | undefined, remote: Unit | undefined): boolean {
  const isAsBase = (unit: Unit | undefined) => unit && base && unitFingerprint(unit) === unitFingerprint(base);
  if (isAsBase(local)) return false;
  if (!remote) return !base;
  return isAsBase(remote) || (local.proves === 'merged' && remote.proves !== 'merged');
}

export async function readDefaultPlan(
  repo: History,
  { tip, divergedLocal }: DefaultBranch,
  listing: (commit: string) => Promise<Listing>,
): Promise<DefaultPlan> {
  const remote = await listing(tip);
  const fork = divergedLocal && (await repo.forkOf(divergedLocal));
  if (!divergedLocal || !fork) return { ...remote, localOnly: new Set() };
  const [local, base] = await Promise.all([listing(divergedLocal), listing(fork)]);
  const bases = pairUnits(local.units, base.units);
  const twins = pairUnits(local.units, remote.units);
  const newer = local.units.filter((unit) => isNewer(unit, bases.get(unit), twins.get(unit)));
  const replacements = new Map(newer.map((unit) => [twins.get(unit), unit]));
  const units = [
    ...remote.units.map((unit) => replacements.get(unit) ?? unit),
    ...newer.filter((unit) => !twins.has(unit)),
  ];
  return { ...remote, units, localOnly: new Set(newer) };
}
