// Holds the driver and the answers to what must be true of a team. It goes by what really happened in the world.
import { auditOf, codeOf, hasOpenTask, holds } from './turns.js';

const MAX_ANSWERS = 250;

const isMerged = ({ pull }) => pull?.state === 'merged';

function insist(property, holdsTrue, detail) {
  if (!holdsTrue) throw new Error(`Not true that ${property}: ${detail}`);
}

const ONE_HOLDER = 'no unit is held by two agents';
const NO_FALSE_CRASH = 'no live agent is called crashed';
const NO_LOST_DEATH = 'every death is resumed or handed to a person';
const NO_SKIPPED_GATE = 'no gate is skipped';
const NO_IDLING = 'no agent idles while there is work';
const ENDS = 'the run ends';

const isSound = ({ pull }) => pull?.state === 'open' && pull.mergeable && pull.ci !== 'red';

/** What must have happened before a turn of each kind. */
const GATES = {
  build: ({ repo, unit }) => unit.needs.every((need) => isMerged(need) && holds(repo, codeOf(need))),
  'open-pr': ({ repo, unit }) => holds(repo, codeOf(unit)),
  review: ({ repo, unit }) => !hasOpenTask(repo, unit) && isSound(unit),
  audit: ({ repo, unit }) => unit.reviewed && isSound(unit) && unit.pull.headSha === repo.head,
};

export class Referee {
  answers = 0;
  /** The verbs that were run, and other things that a seed is meant to bring about. */
  seen = new Set();
  #sites = new Map();
  /** The units whose agent died, and that nobody has taken over. */
  #orphans = new Set();
  /** The keys that this run of the driver has handed out. */
  #keys = new Set();
  #due = 0;

  constructor(world, agents) {
    this.world = world;
    this.agents = agents;
  }

  siteOf(unit) {
    return this.#sites.get(unit);
  }

  #isHeld(unit) {
    return this.world.live.some((turn) => turn.unit === unit);
  }

  started(turns) {
    for (const turn of turns) {
      const { item, unit, repo, command, tier } = turn;
      const twins = [...this.world.live, ...turns].filter((other) => other.dir === turn.dir || other.unit === unit);
      insist(ONE_HOLDER, twins.length === 1, `${command} was started beside another agent`);
      insist(NO_SKIPPED_GATE, item?.command === command && item.tier === tier, `${command} was not offered there`);
      insist(NO_SKIPPED_GATE, !isMerged(unit) && (GATES[item.action]?.(turn) ?? true), `${command} came too early`);
      insist(ENDS, !this.#keys.has(item.key), `${command} was paid for twice`);
      this.#keys.add(item.key);
      this.#sites.set(unit, repo);
      this.#orphans.delete(unit);
      this.seen.add(item.action);
    }
    insist(NO_IDLING, turns.length === this.#due, `${turns.length} agents were started, and ${this.#due} were due`);
    if (this.world.live.length + turns.length === this.agents) this.seen.add('a full team');
    this.#due = 0;
  }

  died({ unit }) {
    this.#orphans.add(unit);
    this.seen.add('a death');
  }

  answered({ work, waiting, busy }) {
    const { live, units } = this.world;
    insist(ENDS, ++this.answers < MAX_ANSWERS, `it has asked ${this.answers} times`);
    for (const { unit, why } of [
      ...work.filter(({ resume }) => resume),
      ...waiting.filter(({ need }) => need === 'recover'),
    ])
      insist(NO_FALSE_CRASH, !this.#isHeld(this.world.unit(unit)), why);
    for (const unit of units) {
      const [item, errand, working] = [work, waiting, busy].map((list) => list.find((it) => it.unit === unit.id));
      if (this.#isHeld(unit)) {
        insist(ONE_HOLDER, working && !item && !errand, `${unit.id} is not just listed as busy`);
        continue;
      }
      if (this.#orphans.has(unit)) this.#checkOrphan(unit, item, errand);
      if (errand?.need === 'merge') this.#checkMerge(unit);
      const canGoOn = !isMerged(unit) && unit.needs.every(isMerged) && unit.pull?.ci !== 'pending';
      insist(NO_IDLING, !working && (!canGoOn || item || errand), `${unit.id} is neither offered nor waiting`);
    }
    this.#due = Math.min(this.agents - live.length, work.filter(({ key }) => !this.#keys.has(key)).length);
  }

  #checkOrphan(unit, item, errand) {
    const dirty = this.siteOf(unit).git('--no-optional-locks', 'status', '--porcelain') !== '';
    insist(NO_LOST_DEATH, !dirty || item?.resume || errand?.need === 'recover', `${unit.id} left files, unnoticed`);
  }

  #checkMerge(unit) {
    const { pull, id } = unit;
    const audited = this.world.dialect === 'plain' || pull?.comments.some(({ body }) => body === auditOf(pull.headSha));
    const whole = pull?.headSha === this.siteOf(unit).head;
    insist(NO_SKIPPED_GATE, isSound(unit) && pull.ci === 'green' && audited && whole, `${id} was offered for a merge`);
  }

  stopped({ status, said }) {
    const { live, units } = this.world;
    const text = said.join('\n');
    const expected = units.every(isMerged) ? 0 : 3;
    insist(ENDS, status === expected && live.length === 0, `the driver exited ${status}, saying\n${text}`);
    const checking = units.filter(({ pull, needs }) => pull?.ci === 'pending' && needs.every(isMerged));
    const forgotten = checking.find(({ id }) => !text.includes(id));
    insist(NO_IDLING, !forgotten, `the driver did not wait for the checks of ${forgotten?.id}`);
    // A unit that waits for another is taken over once that has merged.
    for (const unit of [...this.#orphans].filter(({ needs }) => needs.every(isMerged))) {
      insist(NO_LOST_DEATH, text.includes(unit.id), `the driver stopped with no word of ${unit.id}`);
      this.#orphans.delete(unit);
    }
    if (text.includes('set aside')) this.seen.add('a unit set aside');
    this.#keys.clear();
  }
}
