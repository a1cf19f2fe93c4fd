import { parseArgs } from 'node:util';
import { checkGate, type BackendReport, type BackendState, type Gate } from '@workflow-status/review-kit';
import type { Shell } from '../../command.js';
import { asJson, asLines, columns } from './output.js';

export const help = `Usage: workflow-status reviews [--json] [--root DIR]

Whether the review receipts of agent-workflow-kit cover the uncommitted changes, and what the kit's gate misses.

  --json       print the answer as JSON
  --root DIR   a folder of the repository (default: the current one)

Exit: 0 the gate passes; 1 it fails, or its decision is unknown.

Examples:
  workflow-status reviews && git commit
  workflow-status reviews --json
`;

export const unreadable = 1;

const MEANINGS: Partial<Record<BackendState, string>> = {
  probe: 'only a probe run, which never attests',
  stale: 'no receipt is for these changes',
  missing: 'no receipt',
};

function describe({ backend, state, verdict, line, veto, degraded, fault }: BackendReport): string[] {
  const notes = [
    line === null ? MEANINGS[state] : `${verdict ?? 'no verdict'} (line ${line})`,
    fault,
    veto && 'veto',
    degraded && 'has a degrade record',
  ];
  return [backend, [state, ...notes].filter(Boolean).join(' · ')];
}

function render({ decision, reason, recipe, fingerprint, clean, plans, backends, warnings }: Gate): string {
  const facts = [
    ['recipe', recipe ?? 'unknown'],
    ['fingerprint', `${fingerprint ?? 'none'}${clean ? ' (clean)' : ''}`],
    ['plans', plans.join(', ') || 'none in flight'],
    ...backends.map(describe),
  ];
  return asLines([
    `${decision.toUpperCase()}: ${reason}`,
    ...columns(facts),
    ...warnings.map((text) => `warning: ${text}`),
  ]);
}

export async function run(args: string[], { cwd, env, stdout }: Shell): Promise<number> {
  const { values } = parseArgs({ args, options: { json: { type: 'boolean' }, root: { type: 'string' } } });
  const gate = await checkGate({ cwd, env, root: values.root });
  stdout.write(values.json ? asJson(gate) : render(gate));
  return gate.decision === 'pass' ? 0 : 1;
}
