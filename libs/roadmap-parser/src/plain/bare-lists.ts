// A roadmap that is only lists, with no status anywhere.
import type { Line } from '../markdown/line.js';
import { isRemark, readItemUnit, type Item } from './list-units.js';
import { ownLines, type Section } from './outline.js';
import type { PlainRow } from './plain-row.js';
import { reportsProgress, speaksOfProgress } from './progress.js';
import type { GivenStatus } from './topic.js';
import type { Context } from './unit-body.js';

/** Nothing says that they are ready to build. */
const AS_IDEAS: GivenStatus = { meaning: 'idea', text: 'idea', from: 'name' };
const LINK = /\]\(|https?:\/\//;
const ENGLISH = /\b(?:the|and|for|with|of)\b/g;

/** A description of a product has bullets too, among its paragraphs, tables and code. */
function isOnlyLists(lines: readonly Line[]): boolean {
  const items = lines.filter(({ kind }) => kind === 'item');
  const paragraphs = lines.filter(
    ({ kind }, at) => kind === 'text' && lines[at - 1]?.kind !== 'text' && lines[at - 1]?.kind !== 'item',
  );
  return items.length > paragraphs.length && !lines.some(({ kind }) => kind === 'row' || kind === 'fence');
}

/** The bullets of such a roadmap. There are none if anything in it suggests finished work, or a plan that is kept elsewhere. */
function findBareItems(sections: readonly Section[], context: Context): Item[] {
  const open = sections.filter(({ skipped, status }) => !skipped && !status);
  const lines = open.flatMap(ownLines);
  const hasProgress = lines.some(({ kind, text }) =>
    kind === 'item' ? reportsProgress(text) : speaksOfProgress(text),
  );
  const pointsElsewhere = lines
    .slice(0, lines.findIndex(({ kind }) => kind === 'item') + 1)
    .some(({ text }) => LINK.test(text));
  if (hasProgress || pointsElsewhere || !isOnlyLists(lines) || open.some(({ kind }) => kind === 'milestone')) return [];

  const lists = open
    .filter(({ kind }) => kind === 'other' || kind === 'work')
    .flatMap((section) => section.lists.map((list) => ({ section, ...list })))
    .filter(({ label }) => label === null || label.kind === 'other' || label.kind === 'work');
  // In another language, what is above one of several lists may say that it is finished.
  const isEnglish = new Set(lines.flatMap(({ text }) => text.match(ENGLISH) ?? [])).size > 1;
  if (lists.length > 1 && !isEnglish) return [];

  const items = lists.flatMap(({ section, entries, group }) =>
    entries
      .filter((entry) => !isRemark(entry, context))
      .map((entry) => ({ entry, box: null, isMarked: false, section, group, given: AS_IDEAS, besideTicked: false })),
  );
  // One bullet is a remark, and a version among bullets may have shipped.
  return items.length < 2 || items.some(({ entry }) => /^\W*v?\d+\.\d/.test(entry.first.text)) ? [] : items;
}

export const readBareUnits = (sections: readonly Section[], context: Context): PlainRow[] =>
  findBareItems(sections, context).map((item) => ({ ...readItemUnit(item, context), form: 'bare' }));
