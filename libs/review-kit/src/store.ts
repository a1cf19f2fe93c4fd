import { readText } from './read-text.js';
import { matches, parseObject, type JsonObject } from './values.js';

export interface StoredReceipt {
  /** From 1. */
  line: number;
  fields: JsonObject & { backend: string };
}

export interface Store {
  receipts: StoredReceipt[];
  /** The numbers of the lines that are not receipts. */
  malformed: number[];
  /** The kit keeps a BOM, which spoils the first line. */
  startsWithBom: boolean;
  /** Why the file could not be read. It then counts as empty. */
  error: string | null;
}

const jsonLines = (text: string): { line: number; value: JsonObject | null }[] =>
  text.split('\n').flatMap((row, index) => (row.trim() === '' ? [] : [{ line: index + 1, value: parseObject(row) }]));

const isReceipt = (value: JsonObject | null): value is StoredReceipt['fields'] =>
  typeof value?.['backend'] === 'string';

export function readStore(file: string): Store {
  const read = readText(file);
  const text = read.kind === 'text' ? read.text : '';
  const lines = jsonLines(text);
  return {
    receipts: lines.flatMap(({ line, value }) => (isReceipt(value) ? [{ line, fields: value }] : [])),
    malformed: lines.filter(({ value }) => !isReceipt(value)).map(({ line }) => line),
    startsWithBom: text.startsWith('\uFEFF'),
    error: read.kind === 'unreadable' ? `the receipts store cannot be read: ${read.cause}` : null,
  };
}

export interface Degrades {
  /** The backends that are excused from reviewing these changes. */
  backends: unknown[];
  /** Why every degrade record is void. */
  error: string | null;
}

const OTHER_EVIDENCE: unknown[] = ['red-proof', 'final-start', 'final'];

function isEvidence(record: JsonObject | null): boolean {
  if (record?.['schema'] !== 1) return false;
  if (record['kind'] !== 'degrade') return OTHER_EVIDENCE.includes(record['kind']);
  return ['backend', 'reason', 'fingerprint', 'timestamp'].every((key) => matches(record[key], /\S/));
}

export function readDegrades(file: string, fingerprint: string | null): Degrades {
  const voided = (cause: string) => ({ backends: [], error: `no degrade record counts: ${cause}` });
  const read = readText(file);
  if (read.kind === 'unreadable') return voided(`the evidence store cannot be read: ${read.cause}`);
  const lines = jsonLines(read.kind === 'text' ? read.text : '');
  const invalid = lines.find(({ value }) => !isEvidence(value));
  if (invalid) return voided(`line ${invalid.line} of the evidence store is invalid`);
  const current = lines.filter(({ value }) => value?.['kind'] === 'degrade' && value['fingerprint'] === fingerprint);
  return { backends: current.map(({ value }) => value?.['backend']), error: null };
}
