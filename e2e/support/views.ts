// What the tests of explain, plan and graph share.
import { expect } from '@jest/globals';
import { project, ROADMAP, roadmapOf, table } from '@workflow-status/fixtures';
import { cli } from './cli.js';

/** A project in the lane dialect, which needs no receipts. */
export const lane = (files) => project({ '.workflow-status.json': '{"dialect": "lane"}', ...files });

export const laneOf = (...rows) => lane({ [ROADMAP]: roadmapOf(...rows) });

/** Each unit depends on the one before. */
export const chainOf = (length) =>
  laneOf(...Array.from({ length }, (_, at) => [`${at + 1}-step`, 'defined', at === 0 ? '—' : `${at}`]));

/** The stdout of a run that exited 0 with nothing on stderr. */
export function output(repo, args) {
  const { status, stdout, stderr } = cli(repo, args);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

/** Titles that would mean something in HTML, Mermaid or Markdown. */
export const AWKWARD_TITLES = [
  `Say "hi" & 'bye' [a] (b) {c}`,
  '</script></template><img src=x onerror=alert(1)>',
  '"] --> x; click u0 href "y" %%{init: {}}%%',
  '``` **b** _i_ $$x$$ fa:fa-car #35; &amp; \\n',
  'Set direction TB for www.example.com',
  'ﬂ°°60¶ß 日本語 🎉',
];

/** The same, once the graph has taken their Markdown out. */
export const AWKWARD_TITLES_AS_READ = AWKWARD_TITLES.with(3, '``` b i $$x$$ fa:fa-car #35; & \\n');

/** One unit for each of those titles, then one whose slug and title hold markup and terminal codes. */
export function awkwardProject() {
  const rows = AWKWARD_TITLES.map((title, at) => [`${at + 1}`, 'unit', 'defined', at === 0 ? '—' : `${at}`, title]);
  const last = ['9', '"><b>\u001b[31m\u009b2J', 'defined', '1 <i>', '\u001b]0;title\u0007red\u009b2J\u202e'];
  return lane({ [ROADMAP]: table(['NN', 'Slug', 'Status', 'Depends on', 'Summary'], [...rows, last]) });
}

// eslint-disable-next-line no-control-regex -- control characters are what it finds
export const TERMINAL_CODES = /[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]/;
