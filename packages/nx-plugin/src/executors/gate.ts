import type { ExecutorContext } from '@nx/devkit';
import { reachesAcrossPlans } from '@workflow-status/sensor';
import { toJson } from '@workflow-status/sensor/output';
import { gate, renderGate } from '@workflow-status/sensor/gate';
import type { GateExecutorOptions } from '../options.js';
import { print, runTask, senseFor, senseOptions, type Outcome } from './task.js';

export default function gateExecutor(
  { unit, until, json, ...options }: GateExecutorOptions,
  context: ExecutorContext,
): Promise<Outcome> {
  return runTask(context, async () => {
    // Nx reads `--unit=12` as a number.
    const names = String(unit);
    const result = gate(
      await senseFor(context, senseOptions(options), { everyPlan: reachesAcrossPlans(names) }),
      names,
      until,
    );
    await print(json ? `${toJson(result)}\n` : renderGate(result));
    return result.passed;
  });
}
