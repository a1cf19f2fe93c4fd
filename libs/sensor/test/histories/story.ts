// A random history of a small team, told step by step. Each commit knows how far every unit is, so the truth is known.
import { createHash } from 'node:crypto';
import { PLANS } from '../contract/plans.js';
import { GitStore } from './git-store.js';

const START = Date.parse('2026-03-01T12:00:00Z') / 1000;
const SLUGS = ['cart', 'pay', 'mail', 'gifts'];
const PUSHED = ['remote', 'local and remote', 'remote and an older local', 'worktree and remote'];
const TODO = { stage: 'todo', code: {}, entry: '' };

/** Numbers from 0 to 1 that depend only on the seed. */
function randomNumbers(seed) {
  let count = 0;
  return () => createHash('sha1').update(`${seed} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

export class Story {
  lines = [];
  /** Every branch that was ever made. One is `live` while it has work that has not landed. */
  branches = [];
  pulls = [];
  /** The first parents of the default branch, oldest first. */
  line = [];
  /** For each unit, the landings that stand, oldest first. */
  landings = new Map();
  /** For each unit, the revert that nothing has followed yet. */
  reverts = new Map();
  #store = new GitStore();
  #clock = START;
  /** The remote has at least this much of `line`. */
  #pushed = 0;

  constructor(seed, dialect) {
    this.random = randomNumbers(seed);
    this.plan = PLANS[dialect];
    this.hasForge = this.chance(0.5);
    this.units = [];
    for (const slug of SLUGS) {
      const needs = this.chance(0.5) ? this.pick(this.units) : undefined;
      this.units.push({ n: this.units.length + 1, slug, needs });
    }
    const needs = this.units.flatMap(({ slug, needs }) => (needs ? `${slug} needs ${needs.slug}` : []));
    this.tell([dialect, this.hasForge ? 'a forge' : 'no forge', ...needs].join(', '));
    const work = Object.fromEntries(SLUGS.map((slug) => [slug, TODO]));
    this.line.push(this.commit([], { order: this.units, notes: 0, work }, 'Start'));
  }

  chance = (share) => this.random() < share;
  pick = (items) => items[Math.floor(this.random() * items.length)];
  tell = (line) => this.lines.push(line);

  get main() {
    return this.line.at(-1);
  }

  /** A state has the order of the rows, a count of unrelated edits, and each unit's stage, files and entry in a shared file. */
  commit(parents, state, message, written = undefined) {
    const { order, notes, work } = state;
    const files = Object.assign(
      {
        'src/app.ts': `// ${notes}\n`,
        'src/index.ts': SLUGS.map((slug) => `// ${slug}\n${work[slug].entry}`).join(''),
      },
      this.plan.files(order.map((unit) => ({ ...unit, stage: work[unit.slug].stage }))),
      ...Object.values(work).map(({ code }) => code),
    );
    const time = (this.#clock += 60);
    const sha = this.#store.commit(
      files,
      parents.map(({ sha }) => sha),
      message,
      [written ?? time, time],
    );
    const ancestors = new Set([sha, ...parents.flatMap((parent) => [...parent.ancestors])]);
    return { sha, state, message, time, ancestors };
  }

  /** Commits on the default branch. */
  advance(change, message, { merging = [], written = undefined } = {}) {
    this.line.push(this.commit([this.main, ...merging], { ...this.main.state, ...change }, message, written));
    return this.main;
  }

  /** The forge has seen all that the default branch has now, so the remote has it too. */
  push() {
    this.#pushed = this.line.length - 1;
  }

  /** Where the local default branch and its remote stand in the end. Between them they have all of `line`. */
  #defaultTips() {
    const aside = (commit) => this.commit([commit], { ...commit.state, notes: -1 }, 'Edit a note');
    const [older, pushed] = [this.pick(this.line), this.pick(this.line.slice(this.#pushed))];
    const endings = [
      ['is level with its remote', () => [this.main, this.main]],
      [`is behind, at ${older.sha.slice(0, 7)}`, () => [older, this.main]],
      [`is ahead of ${pushed.sha.slice(0, 7)}`, () => [this.main, pushed]],
      [`left its remote at ${older.sha.slice(0, 7)}, for one edit`, () => [aside(older), this.main]],
      [`was left by its remote at ${pushed.sha.slice(0, 7)}, for one edit`, () => [this.main, aside(pushed)]],
    ];
    const [words, tips] = this.pick(endings);
    this.tell(`the local main ${words}`);
    return tips();
  }

  /** Writes the refs and worktrees. @returns The worktrees. */
  finish() {
    const [local, remote] = this.#defaultTips();
    const refs = { 'heads/main': local.sha, 'remotes/origin/main': remote.sha };
    const checkedOut = [];
    for (const branch of this.branches.filter(({ deleted }) => !deleted)) {
      const { name, tip, pull } = branch;
      // In staged and lane, work that was not pushed is a turn that died.
      const mustBePushed = pull || (this.plan.review && branch.live);
      const place = this.pick([...PUSHED, ...(mustBePushed ? [] : ['local', 'worktree'])]);
      if (place !== 'remote') refs[`heads/${name}`] = (place.includes('older') ? branch.first : tip).sha;
      if (place.includes('remote')) refs[`remotes/origin/${name}`] = tip.sha;
      if (place.includes('worktree')) checkedOut.push(name);
      this.tell(`${name}: ${place}`);
    }
    if (this.chance(0.2)) {
      refs['heads/idle'] = this.pick(this.line).sha;
      checkedOut.push('idle');
      this.tell(`idle: worktree at ${refs['heads/idle'].slice(0, 7)}`);
    }
    return this.#store.checkOut(refs, checkedOut);
  }
}
