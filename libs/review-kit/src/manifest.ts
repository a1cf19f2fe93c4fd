import path from 'node:path';
import { readText } from './read-text.js';
import { parseReviewOutput } from './review-output.js';
import type { StoredReceipt } from './store.js';
import { isFilled, isFingerprint, matches, parseObject } from './values.js';
import type { Backend } from './vocabulary.js';

const NONCE = /^[A-Za-z0-9._-]{1,64}$/;

interface Manifest {
  backend: string;
  nonce: string;
  fingerprint: string | null;
  findings: string;
}

function parseManifest(text: string): Manifest | null {
  const { schema, backend, nonce, fingerprint, findings, ...extra } = parseObject(text) ?? {};
  if (schema !== 1 || Object.keys(extra).length > 0 || !matches(backend, NONCE) || !matches(nonce, NONCE)) return null;
  if ((fingerprint !== null && !isFingerprint(fingerprint)) || !isFilled(findings)) return null;
  return /\p{Cs}/u.test(findings) ? null : { backend, nonce, fingerprint, findings };
}

function findDisagreement(backend: Backend, manifest: Manifest, receipt: StoredReceipt['fields']): string | null {
  const key = (['backend', 'nonce', 'fingerprint'] as const).find((name) => manifest[name] !== receipt[name]);
  if (key) return `it has another ${key}`;
  const output = parseReviewOutput(backend, manifest.findings);
  if (!output.ok) return output.problem;
  const { verdict, blocking = output.blocking } = receipt;
  if (typeof verdict !== 'string' || verdict.trim().toLowerCase() !== output.verdict.toLowerCase()) {
    return `its verdict is ${output.verdict}`;
  }
  return blocking === output.blocking ? null : `it has ${output.blocking} blocking finding(s)`;
}

/** The kit writes a manifest before each receipt that has a nonce, so a gap means deletion or forgery. */
export function findManifestFault(storeDir: string, backend: Backend, { fields }: StoredReceipt): string | null {
  const { nonce } = fields;
  if (nonce === undefined) return null;
  if (!matches(nonce, NONCE)) return 'has an invalid nonce, so its finding manifest cannot be found';
  const name = `agent-workflow-finding-manifest-${backend}-${nonce}.json`;
  const read = readText(path.join(storeDir, name));
  if (read.kind === 'absent') return `has a nonce, but its finding manifest ${name} is missing`;
  if (read.kind === 'unreadable') return `has a finding manifest, ${name}, that cannot be read: ${read.cause}`;
  const manifest = parseManifest(read.text);
  if (manifest === null) return `has a finding manifest, ${name}, that is invalid`;
  const disagreement = findDisagreement(backend, manifest, fields);
  return disagreement && `disagrees with its finding manifest ${name}: ${disagreement}`;
}
