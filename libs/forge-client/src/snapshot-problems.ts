import { validate, type SchemaError } from '../generated/forge-snapshot.validate.js';
import { utcTime } from './normalize.js';
import type { SnapshotFile, StoredComment } from './snapshot-file.js';

function pathOf(pointer: string): string {
  return (
    pointer
      .replace(/\/(\d+)/g, '[$1]')
      .replaceAll('/', '.')
      .slice(1) || 'the top level'
  );
}

function describe({ keyword, params, message }: SchemaError): string {
  switch (keyword) {
    case 'additionalProperties':
      return `has the unknown key ${JSON.stringify(String(params['additionalProperty']).slice(0, 60))}`;
    case 'required':
      return `lacks the key "${String(params['missingProperty'])}"`;
    case 'enum':
      return `must be one of ${(params['allowedValues'] as unknown[]).join(', ')}`;
    case 'const':
      return `must be ${String(params['allowedValue'])}`;
    case 'type':
      return `must be of type ${[params['type']].flat().join(' or ')}`;
    default:
      return message ?? 'is not valid';
  }
}

function shapeProblems(errors: SchemaError[]): string[] {
  // A bad value of a union fails once for each member, and the list of allowed values says it all.
  const listed = new Set(errors.filter((e) => ['enum', 'const'].includes(e.keyword)).map((e) => e.instancePath));
  return errors
    .filter((error) => !(listed.has(error.instancePath) && ['type', 'anyOf'].includes(error.keyword)))
    .map((error) => `${pathOf(error.instancePath)} ${describe(error)}`);
}

function timeProblems(path: string, time: string | null | undefined): string[] {
  return time && utcTime(time) === null ? [`${path} must be a day or a zoned time, such as 2026-03-01T12:00:00Z`] : [];
}

interface Entry {
  number: number;
  createdAt?: string | null;
  mergedAt?: string | null;
  reopenedAt?: string | null;
  comments?: StoredComment[];
}

function entryProblems(list: string, entries: Entry[] = []): string[] {
  return entries.flatMap(({ createdAt, mergedAt, reopenedAt, comments = [] }, index) => [
    ...timeProblems(`${list}[${index}].createdAt`, createdAt),
    ...timeProblems(`${list}[${index}].mergedAt`, mergedAt),
    ...timeProblems(`${list}[${index}].reopenedAt`, reopenedAt),
    ...comments.flatMap((comment, at) =>
      timeProblems(`${list}[${index}].comments[${at}].createdAt`, comment.createdAt),
    ),
  ]);
}

/** Each value that does not fit the snapshot format, with its path. None means that `data` is a `SnapshotFile`. */
export function valueProblems(data: unknown): string[] {
  if (!validate(data)) return shapeProblems(validate.errors ?? []);
  const { pulls, issues } = data as SnapshotFile;
  return [...entryProblems('pulls', pulls), ...entryProblems('issues', issues)];
}

/** Each entry whose number an earlier entry of its list has. */
export function repeatedNumbers(file: SnapshotFile): string[] {
  return (['pulls', 'issues'] as const).flatMap((list) => {
    const first = new Map<number, number>();
    return (file[list] ?? []).flatMap(({ number }, index) => {
      if (first.has(number)) return [`${list}[${index}] repeats the number ${number} of ${list}[${first.get(number)}]`];
      first.set(number, index);
      return [];
    });
  });
}
