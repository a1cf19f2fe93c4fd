// What must be true of a team. It goes by what really happened in the world, and not by any answer.
import { auditOf, codeOf, hasOpenTask, holds } from './turns.js';

export const AGENTS = 4;

export const isMerged = ({ pull }) => pull?.state === 'merged';

const isSound = ({ pull }) => pull?.state === 'open' && pull.mergeable && pull.ci !== 'red';

function insist(holdsTrue, otherwise) {
  if (!holdsTrue) throw new Error(otherwise);
}

/** What must have happened before a turn of each kind. */
const GATES = {
  build: ({ repo, unit }) => unit.needs.every((need) => isMerged(need) && holds(repo, codeOf(need))),
  'open-pr': ({ repo, unit }) => holds(repo, codeOf(unit)),
  review: ({ repo, unit }) => !hasOpenTask(repo, unit) && isSound(unit),
  audit: ({ repo, unit }) => unit.reviewed && isSound(unit) && unit.pull.headSha === repo.head,
};

/** @param live The other turns under way. */
export function checkTurn(turn, live) {
  const { unit, repo, action } = turn;
  const hasTwin = live.some((other) => other.unit === unit || other.repo.dir === repo.dir);
  insist(!hasTwin, `${unit.id} is held by two agents`);
  insist(live.length < AGENTS, `${unit.id} got one agent too many`);
  insist(!isMerged(unit) && (GATES[action]?.(turn) ?? true), `${unit.id} was given ${action} too early`);
}

export function checkMerge(unit, dialect) {
  const { pull, id, site } = unit;
  const audited = dialect === 'plain' || pull?.comments.some(({ body }) => body === auditOf(pull.headSha));
  const whole = pull?.headSha === site.head && site.git('status', '--porcelain') === '';
  insist(isSound(unit) && pull.ci === 'green' && audited && whole, `${id} was offered for a merge too early`);
}
