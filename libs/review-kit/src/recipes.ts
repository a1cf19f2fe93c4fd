import path from 'node:path';
import { ACTIVITIES, loadConfig, slotKey, SLOTS, type Activity, type Setting, type Slot } from './config.js';
import { AGENTS_DIR, checkExecutor, type Executor } from './executor.js';
import { rosterObligation } from './obligation.js';
import { findTop, startDir, type ProjectOptions } from './project.js';
import { checkReadiness, isFile, type Readiness } from './readiness.js';
import type { Member } from './roster.js';
import { BACKENDS, choose, ReviewKitError, type Backend } from './vocabulary.js';

/** Which slots to resolve, and how. */
export interface RecipeOptions extends ProjectOptions {
  /** Defaults to all three. */
  activity?: string;
  /** Each is `<slot>=<value>`, for every activity that has the slot, or `<activity>.<slot>=<value>`. */
  overrides?: readonly string[];
}

/** What one slot would run on this machine. */
export interface SlotRecipe {
  activity: Activity;
  slot: string;
  recipe: string;
  source: 'override' | 'config' | 'default';
  /** The recipe that was asked for, when its need is unmet. */
  degradedFrom: string | null;
  /** Why it degraded, or why it has no effect. */
  note: string | null;
  /** For a roster. `skipped` says why a member cannot run; a skipped bridge is still owed at the gate. */
  roster: { member: string; skipped: string | null }[] | null;
}

/** The effective configuration. */
export interface Recipes {
  slots: SlotRecipe[];
  backends: Record<Backend, Readiness>;
  executor: Executor;
  /** One for each override that degraded. */
  warnings: string[];
}

type Machine = Pick<Recipes, 'backends' | 'executor'> & { top: string };

function parseOverrides(overrides: readonly string[], slots: readonly Slot[]): Map<string, string> {
  const parsed = new Map<string, string>();
  for (const override of overrides) {
    const refuse = (problem: string) => new ReviewKitError('usage', `override ${JSON.stringify(override)} ${problem}`);
    const [, name, value] = /^([^=]+)=(.+)$/.exec(override) ?? [];
    if (name === undefined || value === undefined) throw refuse('must be <slot>=<value>, such as review=council');
    const named = slots.filter((slot) => name === slot.slot || name === slotKey(slot));
    if (named.length === 0) throw refuse(`names no slot (known: ${slots.map(slotKey).join(', ')})`);
    for (const slot of named) {
      if (parsed.has(slotKey(slot))) throw refuse(`sets ${slotKey(slot)} a second time`);
      parsed.set(slotKey(slot), choose(`override ${name}`, value, slot.values));
    }
  }
  return parsed;
}

/** The recipe that can run in place of `wanted`, and what `wanted` lacks. */
function stepDown(wanted: string, { backends, executor }: Machine): { recipe: string; lacks: string | null } {
  const unready = BACKENDS.filter((backend) => backends[backend] !== 'ready');
  const lacking = (names: readonly Backend[]) => names.map((name) => `${name}: ${backends[name]}`).join(', ');
  const isReview = wanted === 'council' || wanted === 'reviewed';
  if (isReview && unready.length === BACKENDS.length) return { recipe: 'solo', lacks: lacking(unready) };
  if (wanted === 'council' && unready.length > 0) return { recipe: 'reviewed', lacks: lacking(unready) };
  if (wanted === 'delegated' && unready.includes('codex')) return { recipe: 'solo', lacks: lacking(['codex']) };
  if (wanted === 'subagent' && executor.state !== 'usable') return { recipe: 'solo', lacks: executor.reason };
  return { recipe: wanted, lacks: null };
}

function whySkipped({ backend, stem }: Member, { backends, top }: Machine): string | null {
  if (backend !== null) return backends[backend] === 'ready' ? null : backends[backend];
  const file = `${AGENTS_DIR}/${stem}.md`;
  return isFile(path.join(top, file)) ? null : `${file} does not exist`;
}

function resolveSlot(slot: Slot, setting: Setting | undefined, overridden: boolean, machine: Machine): SlotRecipe {
  const chosen = setting === undefined ? 'default' : 'config';
  const resolved = (recipe: string, rest: Partial<SlotRecipe> = {}): SlotRecipe => ({
    activity: slot.activity,
    slot: slot.slot,
    recipe,
    source: overridden ? 'override' : chosen,
    degradedFrom: null,
    note: null,
    roster: null,
    ...rest,
  });
  if (setting === undefined) {
    return resolved(slot.slot === 'review' ? stepDown('reviewed', machine).recipe : slot.values[0]);
  }
  if (typeof setting !== 'string') {
    const roster = setting.map((member) => ({ member: member.name, skipped: whySkipped(member, machine) }));
    return resolved(rosterObligation(setting).recipe, { roster });
  }
  const { recipe, lacks } = stepDown(setting, machine);
  return resolved(recipe, recipe === setting ? {} : { degradedFrom: setting, note: lacks });
}

/**
 * Validates `docs/ai/orchestration.json`, and resolves each slot against what is installed. Works outside a
 * repository too. Rejects with a `ReviewKitError` of code `usage` or `config`.
 */
export async function resolveRecipes(options: RecipeOptions = {}): Promise<Recipes> {
  const only = options.activity === undefined ? null : choose('the activity', options.activity, ACTIVITIES);
  const shown = SLOTS.filter(({ activity }) => only === null || activity === only);
  const overrides = parseOverrides(options.overrides ?? [], shown);
  const top = (await findTop(options)) ?? startDir(options);
  const config = loadConfig(top);
  const env = options.env ?? process.env;
  const backends = { codex: checkReadiness('codex', env), agy: checkReadiness('agy', env) };
  const executor = checkExecutor(top);

  const resolved = shown.map((slot) => {
    const key = slotKey(slot);
    return resolveSlot(slot, overrides.get(key) ?? config.get(key), overrides.has(key), { backends, executor, top });
  });
  const carriedSolo = resolved.some(({ slot, recipe }) => slot === 'carrier' && recipe === 'solo');
  const slots = resolved.map((slot) =>
    slot.slot === 'parallel' && carriedSolo ? { ...slot, note: 'no effect while the carrier is solo' } : slot,
  );
  const warnings = slots
    .filter(({ source, degradedFrom }) => source === 'override' && degradedFrom !== null)
    .map((slot) => `the override ${slotKey(slot)}=${slot.degradedFrom} runs as ${slot.recipe} (${slot.note})`);
  return { slots, backends, executor, warnings };
}
