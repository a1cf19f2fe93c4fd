import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { MAX_DOCUMENT_BYTES } from '@workflow-status/git-reader';
import { makeReceipt } from '@workflow-status/review-kit';
import { UsageError, type Shell } from '../../command.js';
import { asJson, asLines } from './output.js';

export const help = `Usage: workflow-status reviews receipt [FILE] [options]

Turns a reviewer's output, from FILE or standard input, into one receipt line. Starts no reviewer and appends nothing.

  --backend codex|agy   whose output it is (default: codex, as text or JSON)
  --artifact PATH       the reviewed file (default: the uncommitted changes)
  --kind plan|diff      what the artifact is (default: plan; diff is for agy)
  --model NAME          the reviewer's model; without it the receipt never attests
  --effort NAME         codex only
  --tier NAME           codex only
  --facts FILE          agy only: the facts that it was given; without them the receipt is ungrounded
  --delivery WORD       agy code reviews only: inline (default) or fed
  --duration SECONDS    how long the review took (default: 0)
  --timestamp TIME      in UTC, such as 2026-07-03T12:00:00Z (default: null)
  --probe               the run had relaxed guards, so it never attests
  --root DIR            a folder of the repository (default: the current one)

Exit: 0 printed; 2 bad usage or path; 4 no verdict, or findings that cannot be counted.

Examples:
  workflow-status reviews receipt /tmp/review.txt --model my-model --duration 41
  workflow-status reviews receipt --artifact docs/plans/export.md < /tmp/review.json
`;

export const unreadable = 2;

const text = { type: 'string' } as const;
const OPTIONS = {
  backend: text,
  artifact: text,
  kind: text,
  model: text,
  effort: text,
  tier: text,
  facts: text,
  delivery: text,
  duration: text,
  timestamp: text,
  probe: { type: 'boolean' },
  root: text,
} as const;

async function readOutput(file: string, { cwd, stdin }: Shell): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of file === '-' ? stdin : fs.createReadStream(path.resolve(cwd, file))) {
      chunks.push(Buffer.from(chunk));
      length += Buffer.byteLength(chunk);
      if (length > MAX_DOCUMENT_BYTES) break;
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UsageError(`the reviewer's output ${JSON.stringify(file)} cannot be read (${code})`, { cause: error });
  }
  if (length > MAX_DOCUMENT_BYTES) throw new UsageError("the reviewer's output is over the limit of 16 MiB");
  return Buffer.concat(chunks).toString('utf8');
}

export async function run(args: string[], shell: Shell): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [file = '-', ...extra] = positionals;
  if (extra.length > 0) throw new UsageError("reviews receipt takes one file, the reviewer's output");
  const { facts, duration = '0', ...options } = values;
  const receipt = await makeReceipt({
    ...options,
    output: () => readOutput(file, shell),
    factsFile: facts,
    durationS: /^\d+$/.test(duration) ? Number(duration) : NaN,
    cwd: shell.cwd,
    env: shell.env,
  });
  const lacking = [receipt.posture.model === null && '--model', !receipt.grounded && '--facts'].filter(Boolean);
  if (receipt.artifact === 'code' && lacking.length > 0) {
    shell.stderr.write(asLines([`note: without ${lacking.join(' and ')}, this receipt does not attest`]));
  }
  shell.stdout.write(asJson(receipt, 0));
  return 0;
}
