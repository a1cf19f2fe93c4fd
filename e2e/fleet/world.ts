// A team's night: a plan, its forge, four agents and a person. A seed chooses what goes wrong.
import { project, Repo, ROADMAP, roadmapOf, table } from '@workflow-status/fixtures';
import { createHash } from 'node:crypto';
import { awaitNote, Crew } from './fleet.js';
import { Forge } from './forge.js';
import { checkMerge, checkTurn } from './referee.js';
import { planFiles, ROUTES, settleConflicts, specFiles, TURNS } from './turns.js';

const MAX_DEATHS = 4;
/** In steps. */
const LONGEST_TURN = 10;

function randomFrom(seed) {
  let draws = 0;
  const draw = () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (limit) => Math.floor(draw() * limit);
  return { below, chance: (odds) => draw() < odds, pick: (items) => items[below(items.length)] };
}

/** Five units can be taken up at once, which is one more than there are agents. */
function unitsFrom(random) {
  const units = ['01-base', '02-mail', '03-cart', '04-tax', '05-api', '06-docs'].map((id) => ({
    id,
    number: id.slice(0, 2),
    status: random.pick(['planned', 'planned', 'planned', 'defined']),
    needs: [],
    phases: random.pick([1, 1, 2]),
    trouble: new Set(),
    pull: null,
  }));
  const [base, mail, cart, tax, api, docs] = units;
  // The first is designed before what it needs has merged, so its branch must be updated. The other must wait.
  Object.assign(api, { status: 'idea', needs: [base] });
  Object.assign(docs, { status: 'planned', needs: [random.pick([base, tax])] });
  for (const unit of [mail, cart]) unit.trouble.add('shares a file');
  random.pick([base, mail, cart, tax]).trouble.add('bug');
  random.pick(units).trouble.add('idle turn');
  return units;
}

const needsOf = ({ needs }) => needs.map(({ number }) => number).join(', ') || '—';

// Rows are kept apart, since git takes changes to neighbouring lines for a conflict.
const PLANS = {
  lane: (units) => ({
    roadmap: ROADMAP,
    start: project,
    files: Object.assign(
      {
        [ROADMAP]: roadmapOf(...units.map((unit) => [unit.id, unit.status, needsOf(unit)])).replaceAll(
          'work |\n',
          'work |\n\n',
        ),
        '.workflow-status.json': JSON.stringify({
          dialect: 'lane',
          commands: { 'fix-ci': '/fix-ci {pr}', 'resolve-conflict': '/resolve-conflict {pr}' },
        }),
      },
      ...units.filter(({ status }) => status !== 'idea').map(specFiles),
      ...units.filter(({ status }) => status === 'planned').map(planFiles),
    ),
  }),
  plain: (units) => ({
    roadmap: 'ROADMAP.md',
    start: Repo.create,
    files: {
      'ROADMAP.md': units
        .map((unit) => [unit.number, unit.id.slice(3), unit.status, needsOf(unit)])
        .map((row) => `## Milestone ${row[0]}\n\n${table(['ID', 'Feature', 'Status', 'Depends on'], [row])}`)
        .join('\n'),
      '.workflow-status.json': JSON.stringify({ commands: { 'fix-ci': '/fix-ci {pr}' } }),
    },
  }),
};

/** An agent that only holds its place. The world acts for it, and then lets it end or kills it. */
const PUPPET = `echo "$$|$PWD|$WORKFLOW_UNIT|$WORKFLOW_ACTION" >> "$NOTES/arrivals"; ${awaitNote('$$.done')}`;

export class World {
  /** The turns that are under way. */
  live = [];
  /** What happened, to be read when a seed fails. */
  log = [];
  /** The verbs that were run, and other things that a seed is meant to bring about. */
  seen = new Set();
  crew = new Crew(PUPPET);
  #arrived = 0;
  #deaths = 0;

  constructor(dialect, seed) {
    this.dialect = dialect;
    this.random = randomFrom(seed);
    this.units = unitsFrom(this.random);
    const { roadmap, start, files } = PLANS[dialect](this.units);
    this.roadmap = roadmap;
    this.repo = start({ ...files, [ROUTES]: '// Routes\n' });
    this.forge = new Forge(this.repo, this.random);
    this.forge.publish();
  }

  unit(id) {
    return this.units.find((unit) => unit.id === id);
  }

  /** A little time passes. */
  tick() {
    const arrivals = this.crew.read('arrivals').split('\n').filter(Boolean).slice(this.#arrived);
    this.#arrived += arrivals.length;
    for (const line of arrivals) this.#arrive(...line.split('|'));
    for (const turn of [...this.live]) this.#goOn(turn);
    this.forge.publish();
  }

  #arrive(pid, dir, id, action) {
    const unit = this.unit(id);
    const turn = { pid, action, unit, repo: new Repo(dir, this.repo.home), forge: this.forge, roadmap: this.roadmap };
    this.log.push(`${id} is given ${action}`);
    checkTurn(turn, this.live);
    unit.site = turn.repo;
    const idle = action === 'build' && unit.trouble.delete('idle turn');
    const steps = idle ? [].values() : TURNS[this.dialect][action](turn);
    this.live.push({ ...turn, steps, done: steps.next().done, life: this.#life() });
    this.seen.add(action);
  }

  /** After how many steps an agent dies, unless it has finished by then. The first death comes soon. */
  #life() {
    if (this.#deaths >= MAX_DEATHS || (this.#deaths > 0 && this.random.chance(0.4))) return Infinity;
    return this.random.below(this.#deaths === 0 ? 2 : LONGEST_TURN);
  }

  #goOn(turn) {
    for (let left = this.random.below(4); left > 0 && turn.life > 0 && !turn.done; left--, turn.life--)
      turn.done = turn.steps.next().done;
    if (!turn.done && turn.life > 0) return;
    this.live.splice(this.live.indexOf(turn), 1);
    this.forge.publish();
    if (turn.done) return this.crew.note(`${turn.pid}.done`);
    process.kill(Number(turn.pid), 'SIGKILL');
    this.#deaths++;
    this.log.push(`${turn.unit.id} dies`);
    this.seen.add('a death');
  }

  /** What the person does when the fleet has stopped for one. */
  attend({ waiting }) {
    for (const { unit: id, need } of waiting) {
      const unit = this.unit(id);
      this.log.push(`${id} needs a person to ${need}`);
      if (need === 'merge') {
        checkMerge(unit, this.dialect);
        this.forge.merge(unit.pull);
      } else {
        // The person keeps what an agent left, and lets a parked unit go on.
        settleConflicts(unit.site);
        unit.site.commit({ '.workflow-status': null }).push();
      }
    }
    this.forge.publish();
  }
}
