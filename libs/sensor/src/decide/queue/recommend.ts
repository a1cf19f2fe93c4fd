// The one next command, for a caller with a single agent.
import type { RunHoldCode } from '../../model/hold.js';
import type { Assignment, Queue, Recommendation } from '../../model/queue.js';
import { present, unique } from '../../util/collections.js';
import { formatList } from '../../util/words.js';
import { isGated, isSetAside, type DecidedUnit } from '../subject.js';
import { ASK_AGAIN, continuationOf } from './continuation.js';
import type { Team } from './team.js';
import type { Level } from './work.js';

const MAX_ALTERNATIVES = 10;

/** What holds a unit back, when that is not just another unit. */
function waitOf({ id, dependencies, step, verdict: { standing, why, command } }: DecidedUnit): string[] {
  if (standing === 'faulty' || standing === 'working' || standing === 'dormant') return [`${id} ${why}`];
  if (!command) return [`${id} ${step.why}`];
  return dependencies.openIssues.length > 0 ? [`${id} waits for ${formatList(dependencies.openIssues)}`] : [];
}

/** Having no command is not the same as having no work. */
function whyIdle({ units }: Team, { waiting }: Queue): string {
  const waits = units.filter((unit) => !unit.merged && (!isSetAside(unit) || unit.awaited)).flatMap(waitOf);
  return formatList(waits.length > 0 ? waits : waiting.map(({ why }) => why)) || 'nothing is left to do';
}

const UNREADABLE: Partial<Record<RunHoldCode, string>> = { git: 'git', roadmap: 'the roadmap', forge: 'the forge' };

/** Why a single agent should run nothing, although other units may have work; null when it can go ahead. */
function whyStopped({ run, recovery }: Team): string | null {
  const unread = run.holds.findLast(({ command }) => command === null);
  if (unread) return `${UNREADABLE[unread.code]} cannot be read; ask again once that is repaired`;
  const [worst] = recovery.rows;
  // A single agent may be in that very worktree. `next` still offers the other units.
  if (run.holds.length > 0 || worst?.verdict !== 'AMBIGUOUS') return null;
  return `a person must look at ${worst.branch ?? 'the detached HEAD'} first: ${worst.cause}`;
}

function alternativesTo(winner: Assignment | null, others: readonly Assignment[], { run, find }: Team): string[] {
  const { setup, overview } = run.facts.plans.find(({ folder }) => folder === winner?.place.cwd) ?? run.facts.plans[0];
  const unit = winner?.ref ? find(winner.ref) : null;
  const commands = [
    // A gated unit is resumed all the same, and its review is the first thing to offer instead.
    winner?.resume && unit && isGated(unit) ? unit.stepCommand : null,
    others.find(({ urgent }) => urgent)?.command,
    setup?.offer,
    // An alternative has no folder of its own, so it must run where the recommended command does.
    ...others.filter(({ place }) => !winner || place.cwd === winner.place.cwd).map(({ command }) => command),
  ];
  // An audit that is due always gets the last place.
  const due = overview?.due ? [overview.due.text] : [];
  const distinct = unique(commands.filter(present).map(({ text }) => text)).filter(
    (text) => text !== winner?.command.text,
  );
  return [...distinct.slice(0, MAX_ALTERNATIVES - due.length), ...due];
}

export function recommend(team: Team, levels: readonly Level[], queue: Queue): Recommendation {
  const stopped = whyStopped(team);
  const [best] = stopped === null ? levels : [];
  const work = best?.work[0] ?? null;
  const reason = stopped === null ? (best?.reason ?? 'idle') : 'blocking';
  return {
    reason,
    work,
    command: work?.command ?? ASK_AGAIN,
    why: stopped ?? work?.why ?? whyIdle(team, queue),
    candidateCount: best?.work.length ?? 1,
    alternatives: alternativesTo(
      work,
      queue.work.filter((other) => other !== work),
      team,
    ),
    continuation: continuationOf(reason, work, team),
  };
}
