import type { ExecutorContext } from '@nx/devkit';
import { check, checkSenseOptions } from '@workflow-status/sensor/check';
import type { CheckExecutorOptions } from '../options.js';
import { print, runTask, senseFor, senseOptions, type Outcome } from './task.js';

export default function checkExecutor(
  { strict, format, json, ...options }: CheckExecutorOptions,
  context: ExecutorContext,
): Promise<Outcome> {
  return runTask(context, async () => {
    const reading = await senseFor(context, checkSenseOptions(senseOptions(options)));
    const { passed, text } = check(reading, { strict, format: json ? 'json' : format });
    await print(text);
    return passed;
  });
}
