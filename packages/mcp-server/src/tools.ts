import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { render, type Envelope, type Reading, type SenseOptions } from '@workflow-status/sensor';
import { renderSelfCheck } from '@workflow-status/sensor/output';
import { check, checkSenseOptions } from '@workflow-status/sensor/check';
import { explain, renderExplanation } from '@workflow-status/sensor/explain';
import { next, renderNext, type NextAnswer } from '@workflow-status/sensor/next';
import { plan, renderPlan } from '@workflow-status/sensor/plan';
import { createRequire } from 'node:module';
import type { CheckOutput, ExplainOutput, Inputs, PlanOutput } from './shapes.js';

export type ToolName = keyof Inputs;

interface Outputs {
  next: NextAnswer;
  status: Envelope;
  explain: ExplainOutput;
  plan: PlanOutput;
  check: CheckOutput;
}

interface Definition<Name extends ToolName> {
  title: string;
  description: string;
  /** Where its generated output schema is. */
  schema: string;
  /** The server's options, as this call needs them. */
  options?(options: SenseOptions, input: Inputs[Name]): SenseOptions;
  answer(reading: Reading, input: Inputs[Name]): { data: Outputs[Name]; text: string };
}

export const TOOLS: { [Name in ToolName]: Definition<Name> } = {
  next: {
    title: 'What to do next',
    description:
      'Start here: call this before choosing work and after finishing a step. A short answer with what can run now ' +
      'and side by side (work[0] is best: its command, and the branch to run it on), what waits for a person, and ' +
      'who is working. Stop when outlook is person, blocked or done; ask again later when it is wait. It claims nothing.',
    schema: '@workflow-status/sensor/next.schema.json',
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
    schema: '@workflow-status/envelope-schema/envelope.schema.json',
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
    schema: '../generated/explain.schema.json',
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
    schema: '../generated/plan.schema.json',
    answer(reading) {
      const data = plan(reading);
      return { data, text: renderPlan(data) };
    },
  },
  check: {
    title: 'Check the documents',
    description:
      'Problems in the roadmap and in the documents of its units, with file and line. Call it after editing them.',
    schema: '../generated/check.schema.json',
    options: checkSenseOptions,
    answer(reading, { strict }) {
      const { text, ...data } = check(reading, { strict });
      return { data, text };
    },
  },
};

const load = createRequire(import.meta.url);

type Schema = NonNullable<Tool['outputSchema']>;

/** Some clients refuse a schema that names a draft. Ours mean the same in every draft since 7. */
function withoutDraft(file: string): Schema {
  const schema = { ...(load(file) as Schema) };
  delete schema['$schema'];
  return schema;
}

function outputSchemaOf(name: ToolName): Schema {
  const schema = withoutDraft(TOOLS[name].schema);
  return { ...schema, properties: { ...schema.properties, omitted: withoutDraft('../generated/omitted.schema.json') } };
}

/** The tools as `tools/list` gives them. */
export function listTools(): (Tool & { name: ToolName })[] {
  const inputs = load('../generated/inputs.schema.json') as { properties: Record<ToolName, Tool['inputSchema']> };
  return (Object.keys(TOOLS) as ToolName[]).map((name) => ({
    name,
    title: TOOLS[name].title,
    description: TOOLS[name].description,
    inputSchema: { ...inputs.properties[name], additionalProperties: false },
    outputSchema: outputSchemaOf(name),
    annotations: { readOnlyHint: true, destructiveHint: false, idempotentHint: true },
  }));
}
