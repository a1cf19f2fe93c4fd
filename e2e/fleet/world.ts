// A team's night: a plan, its forge, four agents and a person. What goes wrong, and when, follows from a seed.
import { expect } from '@jest/globals';
import { isolatedEnv, project, Repo, ROADMAP, roadmapOf, table } from '@workflow-status/fixtures';
import { sense } from '@workflow-status/sensor';
import { next } from '@workflow-status/sensor/next';
import { createHash } from 'node:crypto';
import { endAgent } from './driver.js';
import { Forge } from './forge.js';
import { Referee } from './referee.js';
import { planFiles, ROUTES, settleConflicts, specFiles, TURNS } from './turns.js';

export const AGENTS = 4;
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

export class World {
  /** The turns that are under way. */
  live = [];
  /** What happened, to be read when a seed fails. */
  log = [];
  deaths = 0;
  last = null;

  constructor(dialect, seed) {
    this.dialect = dialect;
    this.random = randomFrom(seed);
    this.units = unitsFrom(this.random);
    const { roadmap, start, files } = PLANS[dialect](this.units);
    this.roadmap = roadmap;
    this.repo = start({ ...files, [ROUTES]: '// Routes\n' });
    this.forge = new Forge(this.repo, this.random);
    this.referee = new Referee(this, AGENTS);
  }

  unit(id) {
    return this.units.find((unit) => unit.id === id);
  }

  /** The agents that the driver started on the last answer. */
  arrive(agents) {
    const turns = agents.map((agent) => {
      const repo = new Repo(agent.dir, this.repo.home);
      const branch = repo.git('branch', '--show-current');
      const item = this.last.work.find((item) => item.branch === branch);
      this.log.push(`${branch} is given ${agent.command}${item?.update_from ? ' (updated)' : ''}`);
      return { ...agent, repo, item, unit: this.unit(item?.unit), forge: this.forge, roadmap: this.roadmap };
    });
    this.referee.started(turns);
    for (const turn of turns) {
      const idle = turn.item.action === 'build' && turn.unit.trouble.delete('idle turn');
      const steps = idle ? [].values() : TURNS[this.dialect][turn.item.action](turn);
      if (idle) this.log.push(`${turn.unit.id} does nothing`);
      this.live.push({ ...turn, steps, done: steps.next().done, life: this.#life() });
    }
  }

  /** After how many steps an agent dies, unless it has finished by then. The first death comes soon. */
  #life() {
    if (this.deaths >= MAX_DEATHS || this.random.chance(0.4)) return Infinity;
    return this.random.below(this.deaths === 0 ? 4 : LONGEST_TURN);
  }

  #step(turn, steps) {
    for (let left = steps; left > 0 && turn.life > 0 && !turn.done; left--, turn.life--)
      turn.done = turn.steps.next().done;
  }

  /** Most turns run to their end, or to their death, before the next answer. */
  #goOn(turn) {
    if (this.random.chance(0.85)) this.#step(turn, Infinity);
    if (!turn.done && turn.life > 0) return;
    endAgent(turn);
    this.live.splice(this.live.indexOf(turn), 1);
    if (turn.done) return;
    this.deaths++;
    this.log.push(`${turn.unit.id} dies`);
    this.referee.died(turn);
  }

  #mergeSome(odds) {
    for (const { unit, need } of this.last?.waiting ?? []) {
      const pull = need === 'merge' && this.unit(unit).pull;
      if (pull?.state !== 'open' || !this.random.chance(odds)) continue;
      this.forge.merge(pull);
      this.log.push(`${unit}'s pull request is ${pull.state}`);
    }
  }

  /** Time passes, and then the sensor answers. A merge here comes after the driver's fetch. */
  async answer(args) {
    this.#mergeSome(0.4);
    for (const turn of this.live) this.#step(turn, this.random.below(5));
    this.forge.publish();
    // Starting the CLI for each answer would double the cost. driver.test.ts runs the driver with it.
    expect(args).toEqual(['next', '--json', '--count', 'all', '--forge-file', this.forge.file]);
    const reading = await sense({ forgeFile: this.forge.file }, { cwd: this.repo.dir, env: isolatedEnv() });
    expect(reading.selfCheck).toEqual([]);
    this.last = next(reading, { count: 'all' });
    const { outlook, work, waiting } = this.last;
    const items = [...work.map(({ why, key }) => `${why} [${key}]`), ...waiting.map(({ why }) => why)];
    this.log.push(`> ${outlook}: ${items.join('; ')}`);
    this.referee.answered(this.last);
    for (const turn of [...this.live]) this.#goOn(turn);
    return JSON.stringify(this.last);
  }

  /** What the person does when the driver has stopped for one. */
  attend() {
    this.#mergeSome(1);
    for (const { unit } of this.last.waiting.filter(({ need }) => need === 'recover')) {
      const repo = this.referee.siteOf(this.unit(unit));
      this.log.push(`a person keeps what ${unit} left`);
      settleConflicts(repo);
      repo.commit().push();
    }
  }
}
