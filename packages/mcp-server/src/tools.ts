import type { Tool } from '@modelcontextprotocol/server';
import { render, type Reading, type SenseOptions } from '@workflow-status/sensor';
import { renderSelfCheck } from '@workflow-status/sensor/output';
import { check, checkSenseOptions } from '@workflow-status/sensor/check';
import { explain, renderExplanation } from '@workflow-status/sensor/explain';
import { gate, renderGate } from '@workflow-status/sensor/gate';
import { next, renderNext } from '@workflow-status/sensor/next';
import { plan, renderPlan } from '@workflow-status/sensor/plan';
import inputs from '../generated/inputs.schema.json' with { type: 'json' };
import type { Answer } from './result.js';
import type { Inputs } from './shapes.js';

export type ToolName = keyof Inputs;

interface Definition<Name extends ToolName> {
  title: string;
  description: string;
  /** The server's options, as this call needs them. */
  options?(options: SenseOptions, input: Inputs[Name]): SenseOptions;
  answer(reading: Reading, input: Inputs[Name]): Answer;
}

export const TOOLS: { [Name in ToolName]: Definition<Name> } = {
  next: {
    title: 'What to do next',
    description:
      'Start here: call this before choosing work and after finishing a step. A short answer with what can run now ' +
      'and side by side (work[0] is best: its command, and the branch to run it on), what waits for a person, and ' +
      'who is working. Stop when outlook is person, blocked or done; ask again later when it is wait. It claims nothing.',
    answer(reading, { unit, here, count }) {
      const data = next(reading, { unit: unit?.toString(), here, count });
      return { data, text: renderNext(data) };
    },
  },
  status: {
    title: 'Roadmap status',
    description:
      'The whole state of the plan: every unit, pull request, blocker and interrupted turn. It is long: to choose ' +
      'work, call next instead.',
    options: (options, { compact = true }) => ({ ...options, compact }),
    answer: (reading) => ({
      data: reading.envelope,
      text: render(reading, { format: 'summary' }) + renderSelfCheck(reading),
    }),
  },
  explain: {
    title: 'Explain a unit',
    description:
      'Why one feature or fix is where it is: the chain down to the root cause, each fact with its source, and the ' +
      'commands that would unblock it, in order.',
    answer(reading, { unit }) {
      const data = explain(reading, unit?.toString());
      return { data, text: renderExplanation(data) };
    },
  },
  plan: {
    title: 'Plan parallel work',
    description:
      'The unmerged units in waves that can run side by side, the critical path, how many units each startable one ' +
      'unblocks, and branches in flight that change the same files.',
    answer(reading) {
      const data = plan(reading);
      return { data, text: renderPlan(data) };
    },
  },
  gate: {
    title: 'Test a gate',
    description:
      'Whether a unit is startable, merge-ready or merged, and if not, why. Call it before a merge or a deploy.',
    answer(reading, { unit, until }) {
      const data = gate(reading, unit.toString(), until);
      return { data, text: renderGate(data) };
    },
  },
  check: {
    title: 'Check the documents',
    description:
      'Problems in the roadmap and in the documents of its units, with file and line. Call it after editing them.',
    options: checkSenseOptions,
    answer(reading, { strict }) {
      const { text, ...data } = check(reading, { strict });
      return { data, text };
    },
  },
};

/** The tools as `tools/list` gives them. An agent pays for every word, so there are no output schemas. */
export function listTools(): (Tool & { name: ToolName })[] {
  return (Object.keys(TOOLS) as ToolName[]).map((name) => ({
    name,
    title: TOOLS[name].title,
    description: TOOLS[name].description,
    inputSchema: { ...(inputs.properties[name] as Tool['inputSchema']), additionalProperties: false },
    annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true },
  }));
}
