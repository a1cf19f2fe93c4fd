// Repositories with several plans, and the questions that tests ask about them.
import { expect } from '@jest/globals';
import { isolatedEnv, scratchDir } from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';
import { sense } from '../src/index.js';
import { next } from '../src/present/next/index.js';

export const UI = 'libs/ui/ROADMAP.md';
export const API = 'apps/api/ROADMAP.md';
export const CONFIG = '.workflow-status.json';

/** Each row is `id | task | status | depends on | projects`. */
export const board = (...rows) =>
  `| ID | Task | Status | Depends on | Projects |\n|-|-|-|-|-|\n${rows.map((row) => `| ${row}${' |'.repeat(6 - row.split('|').length)}\n`).join('')}`;

export const dark = (status = 'todo', needs = '') => board('1 | Base | done', `5 | Dark mode | ${status} | ${needs}`);

export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

export const change = (id, metadata = '') => ({
  'openspec/config.yaml': 'schema: spec-driven\n',
  [`openspec/changes/${id}/.openspec.yaml`]: `schema: spec-driven\n${metadata}`,
  [`openspec/changes/${id}/proposal.md`]: '# Why\n\nBecause.\n',
});

/** Offline, unless given the forge's `pulls`. */
export async function read(repo, { pulls, issues, host, ...options } = {}) {
  const forgeFile = pulls && path.join(scratchDir(), 'forge.json');
  if (pulls) fs.writeFileSync(forgeFile, JSON.stringify({ pulls, issues }));
  const reading = await sense(
    { offline: !pulls, forgeFile, ...options },
    { cwd: repo.dir, env: isolatedEnv(), ...host },
  );
  expect(reading.selfCheck).toEqual([]);
  return reading;
}

export const answerOf = (reading) => next(reading, { count: 'all' });

export const ask = async (repo, options) => answerOf(await read(repo, options));

export const offered = async (repo, options) => (await ask(repo, options)).work.map(({ unit }) => unit).sort();
