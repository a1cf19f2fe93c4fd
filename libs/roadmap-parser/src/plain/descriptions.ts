// A row of a table, and the section elsewhere in the file that is about it.
import { readList } from '../cells/list.js';
import { readDetails } from './fields.js';
import { statedDependencies } from './heading-units.js';
import { inEnglish } from './languages.js';
import { normalName, readNames, type Names } from './names.js';
import type { Section } from './outline.js';
import { toPlainRow, type PlainRow } from './plain-row.js';
import { readBody, takeSection, type Context } from './unit-body.js';

/** What a unit may be called elsewhere. A bare number is not enough, since chapters and lists have numbers too. */
export function aliasesOf({ key, title }: Pick<Names, 'key' | 'title'>, nouns: readonly string[] = []): string[] {
  const keys = key === null ? [] : /^\d+$/.test(key) ? nouns.map((noun) => `${noun} ${key}`) : [key];
  return [...keys, /^\d+$/.test(title) ? '' : title].map(normalName).filter(Boolean);
}

/** The numbered part of a plan that a text opens with, if any: `Fase 2: Correo` gives `phase-2`, and `1.4: Mail` gives `v1.4`. */
export function divisionIn(text: string): string[] {
  const [, version] = /^(?:v ?(?=\d)|(?=\d+\.[\dx]))(\d+(?:\.[\dx]+){0,2})(?!\w|\.\d)/i.exec(text) ?? [];
  if (version !== undefined) return [`v${version}`];
  const [, noun, number] = /^([^\s\d]{2,12}) ?(\d{1,3}(?:\.\d+)?[a-z]?)(?!\w|\.\d)/.exec(text.toLowerCase()) ?? [];
  return noun === undefined ? [] : [normalName(`${inEnglish(noun)} ${number}`)];
}

/** What a heading or a cell may be called elsewhere. */
export const aliasesIn = (text: string) => [...aliasesOf(readNames(text, '')), ...divisionIn(text)];

/** A test for a section about a milestone whose work is in a table: the rows are that milestone or belong to it. */
export function createMilestoneTest(rows: readonly PlainRow[], sections: readonly Section[]) {
  if (!sections.some(({ kind }) => kind === 'milestone')) return () => false;
  const named = new Set(rows.flatMap(({ milestone }) => milestone ?? []));
  const names = new Set([
    ...[...named].flatMap((name) => aliasesIn(/^\d+$/.test(name) ? `Phase ${name}` : name)),
    ...rows.flatMap((row) => aliasesOf(row, row.group.nouns)),
  ]);
  return ({ kind, milestone }: Section) =>
    kind === 'milestone' && names.size > 0 && aliasesIn(milestone ?? '').some((name) => names.has(name));
}

/** A function from a row to the first section whose heading names it. */
export function createSectionFinder(sections: readonly Section[]): (row: PlainRow) => Section | undefined {
  const byName = new Map<string, Section>();
  for (const section of sections.filter(({ isTitle, topic }) => !isTitle && topic.status?.from !== 'name').reverse()) {
    for (const name of aliasesIn(section.topic.title)) byName.set(name, section);
  }
  return (row) =>
    byName.size === 0 ? undefined : aliasesOf(row, row.group.nouns).flatMap((name) => byName.get(name) ?? [])[0];
}

/** The row with the tasks, dependencies and details of its section. */
export function withDescription(row: PlainRow, section: Section, context: Context): PlainRow {
  const body = readBody(takeSection(section, context, row.status === 'done'), context);
  const stated = statedDependencies(body.fields);
  const { entries, unreadable } = readList(stated);
  const details = readDetails(
    body.details,
    body.fields.map(({ value }) => value),
    null,
  );
  // A row that has a Depends on cell has said it all, and its section may explain that in any words.
  const isStated = row.depsCell === '' && stated !== '';
  return toPlainRow({
    ...row,
    ...(isStated && { deps: entries, depsCell: stated, unreadableDeps: unreadable }),
    relations: [...row.relations, ...body.relations],
    tasks: body.tasks,
    openTasks: body.openTasks,
    parent: row.parent ?? details.parent,
    assignees: [...new Set([...row.assignees, ...details.assignees])],
    labels: [...new Set([...row.labels, ...details.labels])],
    priority: row.priority ?? details.priority,
    projects: [...new Set([...row.projects, ...details.projects])],
    forPeople: row.forPeople ?? details.forPeople,
  });
}
