import { parseArgs } from 'node:util';
import { resolveRecipes, type Recipes, type SlotRecipe } from '@workflow-status/review-kit';
import type { Shell } from '../../command.js';
import { asJson, asLines, columns } from './output.js';

export const help = `Usage: workflow-status reviews config [--activity NAME] [--override SLOT=VALUE]… [--json] [--root DIR]

Validates docs/ai/orchestration.json, and shows what each slot would run on this machine.

  --activity NAME         only plan-authoring, plan-execution or routine
  --override SLOT=VALUE   try a value; write ACTIVITY.SLOT to leave the other activities alone
  --json                  print the answer as JSON
  --root DIR              a folder of the repository (default: the current one)

Exit: 0 valid, even when a recipe degrades; 1 invalid; 2 bad usage.

Examples:
  workflow-status reviews config
  workflow-status reviews config --activity plan-execution --override review=council
`;

export const unreadable = 1;

function describe({ activity, slot, recipe, source, degradedFrom, note, roster }: SlotRecipe): string[] {
  const members = roster?.map(({ member, skipped }) => (skipped ? `${member} (skipped: ${skipped})` : member));
  const remark = degradedFrom ? `degraded from ${degradedFrom} (${note})` : (members?.join(', ') ?? note);
  return [`${activity}.${slot}`, recipe, source, remark ?? ''];
}

function render({ slots, backends, executor, warnings }: Recipes): string[] {
  const carriers = [...Object.entries(backends), ['executor', executor.state, executor.reason ?? '']];
  const cautions = warnings.map((warning) => `warning: ${warning}`);
  return [...columns(slots.map(describe)), '', ...columns(carriers), ...cautions];
}

export async function run(args: string[], { cwd, env, stdout }: Shell): Promise<number> {
  const text = { type: 'string' } as const;
  const options = {
    activity: text,
    override: { ...text, multiple: true },
    root: text,
    json: { type: 'boolean' },
  } as const;
  const { activity, override, root, json } = parseArgs({ args, options }).values;
  const recipes = await resolveRecipes({ activity, overrides: override, root, cwd, env });
  stdout.write(json ? asJson(recipes) : asLines(render(recipes)));
  return 0;
}
