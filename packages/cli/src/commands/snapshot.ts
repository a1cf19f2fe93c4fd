import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { GitError } from '@workflow-status/git-reader';
import { buildSnapshot, SnapshotError, verifySnapshot } from '@workflow-status/receipt-verifier';
import type { Profile, Stage, UnitKind, VerifyRequest } from '@workflow-status/receipt-verifier';
import { UsageError, type Shell } from '../command.js';
import { asJson, asLines } from './reviews/output.js';

export const help = `Usage: workflow-status snapshot build  --stage spec|plan --unit ID [options]
       workflow-status snapshot verify --stage spec|plan --unit ID [options]

build prints the digest that a review receipt must bind, then the snapshot.
verify prints, as JSON, whether the receipt in the unit's progress.md covers today's files.

  --stage spec|plan         the review in question
  --unit ID                 a feature's folder name, or fix-<issue>
  --dir DIR                 the unit's folder (default: docs/features/<ID>, or docs/fix/<rest> for fix-<rest>)
  --unit-kind feature|fix   default: fix for a folder under docs/fix/
  --parent DIGEST           for a feature's plan: the snapshot of the spec receipt that passed
  --source-revision SHA     default: the last commit that touched a bound file
  --artifact-revision ID    the same default
  --profile NAME            the context files: claude, agents or roadmap (default: by the project guide in use)
  --as-sensor               take the parent, artifact revision and profile from the receipts, as the report does
  --ref BRANCH              read a branch, tag or commit in place of the work tree
  --root DIR                the folder that holds docs/ (default: the top of the work tree)
  --json FILE               build: write {snapshot, digest} to FILE and print only the digest
  --policy NAME             verify: the policy that the receipt must name (default: v1)
  --receipt ID              verify: the receipt with this Review or Snapshot (default: the newest)

Exit: 0 built or current; 1 bad usage or no snapshot can be built; 3 no receipt or no verdict; 4 not current.

Examples:
  workflow-status snapshot build --stage spec --unit 07-csv
  workflow-status snapshot verify --stage plan --unit 07-csv --as-sensor --ref feat/07-csv
  workflow-status snapshot verify --stage plan --unit fix-43 --dir docs/fix/43-stale-cache
`;

const text = { type: 'string' } as const;
const OPTIONS = {
  stage: text,
  unit: text,
  dir: text,
  'unit-kind': text,
  parent: text,
  'source-revision': text,
  'artifact-revision': text,
  profile: text,
  'as-sensor': { type: 'boolean' },
  ref: text,
  root: text,
  json: text,
  policy: text,
  receipt: text,
  help: { type: 'boolean', short: 'h' },
} as const;

// Scripts written for the kit's own command match on this prefix, and expect 1 for bad usage.
const say = (shell: Shell, message: string) => shell.stderr.write(asLines([`pre-execution-snapshot: ${message}`]));

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as TypeError).message.replaceAll('\n', ' '), { cause: error });
  }
}

function writeFile(shell: Shell, file: string, content: string): void {
  try {
    fs.writeFileSync(path.resolve(shell.cwd, file), content);
  } catch (error) {
    throw new UsageError(`--json: cannot write ${file} (${(error as NodeJS.ErrnoException).code})`, { cause: error });
  }
}

async function build(request: VerifyRequest, file: string | undefined, shell: Shell): Promise<number> {
  if ((request.policy ?? request.receipt) !== undefined) throw new UsageError('--policy and --receipt are for verify');
  const { snapshot, digest, warnings } = await buildSnapshot(request);
  if (file !== undefined) writeFile(shell, file, asJson({ snapshot, digest }));
  for (const warning of warnings) say(shell, warning);
  shell.stdout.write(asLines([digest]) + (file === undefined ? asJson(snapshot) : ''));
  return 0;
}

async function verify(request: VerifyRequest, file: string | undefined, shell: Shell): Promise<number> {
  const verification = await verifySnapshot(request);
  if (file !== undefined) say(shell, 'verify prints its JSON and writes no file, so --json was ignored');
  shell.stdout.write(asJson(verification));
  if (verification.current) return 0;
  return 'receipt' in verification && verification.receipt.verdict ? 4 : 3;
}

async function dispatch(args: string[], shell: Shell): Promise<number> {
  const { values, positionals } = parse(args);
  if (values.help) {
    shell.stdout.write(help);
    return 0;
  }
  const action = positionals.join(' ');
  if (action !== 'build' && action !== 'verify') {
    throw new UsageError('expected build or verify; see workflow-status snapshot --help');
  }
  if (!values.stage || !values.unit) {
    throw new UsageError('--stage and --unit are required, as in --stage spec --unit 07-csv');
  }
  // The library checks the three values that are cast.
  const request: VerifyRequest = {
    stage: values.stage as Stage,
    unit: values.unit,
    dir: values.dir,
    unitKind: values['unit-kind'] as UnitKind | undefined,
    parent: values.parent,
    sourceRevision: values['source-revision'],
    artifactRevision: values['artifact-revision'],
    profile: values.profile as Profile | undefined,
    asSensor: values['as-sensor'],
    ref: values.ref,
    root: values.root,
    policy: values.policy,
    receipt: values.receipt,
    cwd: shell.cwd,
    env: shell.env,
  };
  return { build, verify }[action](request, values.json, shell);
}

export async function run(args: string[], shell: Shell): Promise<number> {
  try {
    return await dispatch(args, shell);
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof SnapshotError || error instanceof GitError)) throw error;
    say(shell, error.message);
    return 1;
  }
}
