// Finds out which units each branch belongs to, reading no more of it than the rules in `decide/unit` ask for.
import { begins, inheritedCommits, isAdvance, ownedByEvidence } from '../../decide/unit/branch-evidence.js';
import { belongsToNone, branchNamer, type BranchNamer, type NameMatch } from '../../decide/unit/branch-names.js';
import { isLeftover } from '../../decide/unit/own-branch.js';
import { pairUnits } from '../../decide/unit/pair-units.js';
import type { Found } from '../../model/diagnostics.js';
import type { BranchFacts } from '../../model/facts.js';
import { isPlanPath } from '../../model/paths.js';
import type { Unit } from '../../model/unit.js';
import { mapInBatches, memoise, present } from '../../util/collections.js';
import type { BranchReading } from '../git/read-branches.js';
import type { GitRun } from '../run.js';
import { labelOf, NO_CHANGES, readChanges, type BranchChange, type BranchChanges } from './branch-changes.js';
import { hasShipped } from './trunk.js';

/** Enough to share git's work among them, and few enough that their copies of the plan are not all in memory. */
const BRANCHES_AT_ONCE = 64;

/** One branch's claim to one unit. */
export interface Claim {
  branch: BranchReading;
  /** A unit of the trunk, or one that the branch adds. */
  unit: Unit;
  /** Null when the branch has not touched the unit's description. */
  change: BranchChange | null;
  paths: BranchChanges['paths'];
}

export interface KnownUnits {
  units: readonly Unit[];
  /** The unit that has, or in one of its copies has, this identity. */
  byIdentity: ReadonlyMap<string, Unit>;
  defaultReadable: boolean;
}

/** A unit as the branch's merge base has it, or as the branch adds it. */
type Owner = { change: BranchChange } | { atFork: Unit } | { known: Unit };

interface Examined extends BranchChanges {
  branch: BranchReading;
  takenIn: boolean;
  owners: Owner[] | 'former';
}

class BranchExaminer {
  readonly #namer: BranchNamer;

  constructor(
    private readonly run: GitRun,
    private readonly known: KnownUnits,
  ) {
    this.#namer = branchNamer(run, known.units);
  }

  readonly #atFork = memoise(async (fork: string) => {
    const { units } = await this.run.dialect.list(this.run.repo.documentsAt(fork));
    return { namer: branchNamer(this.run, units), successors: pairUnits(units, this.known.units) };
  });

  /** What a branch changed, and the unit that its name gives it. */
  async examine(branch: BranchReading): Promise<Examined> {
    const { dialect, repo } = this.run;
    const { name, tip, commits, fork, isDefault, worktree } = branch.facts;
    const none = { ...NO_CHANGES, branch, takenIn: false, owners: [] };
    if (tip === null || belongsToNone(name) || (isDefault && dialect.process)) return none;
    if (isDefault) return { ...none, ...(await readChanges(this.run, branch, repo.documentsAt(tip), [])) };

    const named = name === null ? null : this.#namer(name);
    const onDefault = repo.defaultBranch && repo.documentsAt(repo.defaultBranch.tip);
    const former = !named && name !== null && onDefault && (await dialect.namesFormerUnit?.(name, onDefault));
    const touchesPlan = [...commits.flatMap(({ paths }) => paths), ...(worktree?.dirty ?? [])].some((path) =>
      isPlanPath(dialect, path),
    );
    if (!named && !former && !touchesPlan) return none;

    const takenIn = repo.defaultBranch !== null && (await repo.git.mergedInto(tip, repo.defaultBranch.tip)) !== null;
    if (former) return { ...none, takenIn, owners: 'former' };
    const silent = isLeftover({ ...branch.facts, takenIn });
    if (silent && named?.exact) return { ...none, takenIn, owners: [{ known: named.unit }] };
    const earlier = fork === null ? (onDefault ?? repo.checkout) : repo.documentsAt(fork);
    const changes = await readChanges(this.run, branch, earlier, commits);
    const owner = named?.exact ? { known: named.unit } : await this.#byLooseName(branch.facts, changes, named);
    return { ...changes, branch, takenIn, owners: owner ? [owner] : [] };
  }

  /** A number in a name means a unit that the branch adds or renames, else the one that had it at the merge base. */
  async #byLooseName(facts: BranchFacts, { changes }: BranchChanges, guess: NameMatch | null): Promise<Owner | null> {
    const { name, fork, commits } = facts;
    if (name === null) return null;
    const changed = changes.map(({ after }) => after);
    const own = branchNamer(this.run, changed)(name);
    const change = changes.find(({ after }) => after === own?.unit);
    if (change) return { change };
    // Several projects in one repository share the branch names, and each has a unit 07.
    const elsewhere = commits.every(({ paths }) => paths.every((path) => path.startsWith('../')));
    const { git, defaultBranch } = this.run.repo;
    if (guess?.fits) return { known: guess.unit };
    if (!guess || (git.location.prefix !== '' && elsewhere)) return null;
    const atFork = fork === null || fork === defaultBranch?.tip ? guess : (await this.#atFork(fork)).namer(name);
    if (!atFork?.sure) return null;
    return atFork === guess ? { known: guess.unit } : { atFork: atFork.unit };
  }

  /** The units that a branch with no telling name advances in its own commits, or uncommitted. */
  async byEvidence(
    { branch, changes }: Examined,
    inheritedBy: ReturnType<typeof inheritedCommits>,
  ): Promise<BranchChange[]> {
    const { commits, fork, isDefault } = branch.facts;
    // Without a merge base, what looks like a change may be the default branch's.
    if (fork === null && !isDefault && this.run.repo.defaultBranch) return [];
    const advances = changes.filter(isAdvance);
    const inherited = inheritedBy(
      branch.facts,
      advances.map(({ after }) => after),
    );
    const below = commits.findLast(({ sha }) => inherited.has(sha));
    if (!below || advances.length === 0) return advances;
    const own = commits.filter(({ sha }) => !inherited.has(sha));
    const since = await readChanges(this.run, branch, this.run.repo.documentsAt(below.sha), own);
    const advanced = new Set(since.changes.filter(isAdvance).map(({ after }) => after.identity));
    return advances.filter(({ after }) => advanced.has(after.identity));
  }

  /** The unit that an owner is today. Null when the default branch is done with it, and lists it no more. */
  async today(owner: Owner, { facts, documents }: BranchReading): Promise<Unit | null> {
    if ('known' in owner) return owner.known;
    const { before, after } = 'change' in owner ? owner.change.listed : { before: owner.atFork, after: owner.atFork };
    const { byIdentity, defaultReadable } = this.known;
    const listed = byIdentity.get((before ?? after).identity) ?? byIdentity.get(after.identity);
    if (listed || !defaultReadable) return listed ?? after;
    if (!before)
      return (await hasShipped(this.run, { unit: after, documents, branch: null }, facts.fork)) ? null : after;
    const successors = facts.fork === null ? [] : (await this.#atFork(facts.fork)).successors;
    return [...successors].find(([atFork]) => atFork.identity === before.identity)?.[1] ?? null;
  }
}

export interface Claims {
  /** Every branch, with what the plan has added to its facts. */
  branches: BranchReading[];
  claims: Claim[];
  diagnostics: Found[];
}

export async function claimBranches(run: GitRun, branches: BranchReading[], known: KnownUnits): Promise<Claims> {
  const examiner = new BranchExaminer(run, known);
  const examined = await mapInBatches(branches, BRANCHES_AT_ONCE, (branch) => examiner.examine(branch));
  const inherited = inheritedCommits(
    examined
      .filter(({ branch }) => !belongsToNone(branch.facts.name))
      .map(({ branch, owners }) => ({
        branch: branch.facts,
        named: owners === 'former' ? owners : owners.map(unitOf),
      })),
  );

  /** Without a process, what a named branch creates beside the unit that it builds is listed too: that may need it. */
  async function createdBeside(item: Examined): Promise<BranchChange[]> {
    const { owners, changes } = item;
    if (run.dialect.process || owners === 'former') return [];
    const isOwn = ({ after }: BranchChange) => owners.some((owner) => unitOf(owner).identity === after.identity);
    const isNew = (change: BranchChange) =>
      !change.before && !isOwn(change) && !known.byIdentity.has(change.after.identity);
    if (!changes.some(isNew) || !changes.filter(isOwn).some(begins)) return [];
    return (await examiner.byEvidence(item, inherited)).filter(isNew);
  }

  async function settle(item: Examined) {
    const { changes, paths, takenIn } = item;
    const named = item.owners.length > 0;
    const silent = isLeftover({ ...item.branch.facts, takenIn });
    const advances = named || changes.length === 0 ? [] : await examiner.byEvidence(item, inherited);
    const found = named ? await createdBeside(item) : ownedByEvidence(advances);
    const owners = item.owners === 'former' ? [] : [...item.owners, ...found.map(asOwner)];
    const units = await Promise.all(owners.map((owner) => examiner.today(owner, item.branch)));
    const former = item.owners === 'former' || (units.length > 0 && !units.some(present));
    const isUnlisted = ({ before, after }: BranchChange) =>
      !before && !known.byIdentity.has(after.identity) && !units.some((unit) => unit?.identity === after.identity);
    const unlisted = silent ? [] : advances.filter(isUnlisted).map(({ after }) => after.id);
    const unreadable = item.branch.facts.unreadable ?? item.unreadable;
    const facts: BranchFacts = { ...item.branch.facts, takenIn, unreadable, unlisted: former ? 'former' : unlisted };
    const branch = { ...item.branch, facts };

    const claims = owners.flatMap((owner, index): Claim[] => {
      const unit = units[index];
      // A leftover cannot bring a unit into being.
      if (!unit || (silent && !known.byIdentity.has(unit.identity))) return [];
      const isAbout = ({ before, after }: BranchChange) =>
        [before, after].some((copy) => copy && known.byIdentity.get(copy.identity) === unit);
      return [{ branch, unit, paths, change: 'change' in owner ? owner.change : (changes.find(isAbout) ?? null) }];
    });
    const counts = claims.length > 0 && !silent && labelOf(facts) !== null;
    return { branch, claims, diagnostics: counts ? item.diagnostics : [] };
  }

  const settled = await Promise.all(examined.map(settle));
  return {
    branches: settled.map(({ branch }) => branch),
    claims: settled.flatMap(({ claims }) => claims),
    diagnostics: settled.flatMap(({ diagnostics }) => diagnostics),
  };
}

const unitOf = (owner: Owner): Unit =>
  'change' in owner ? owner.change.after : 'known' in owner ? owner.known : owner.atFork;

const asOwner = (change: BranchChange): Owner => ({ change });
