import type { ExecutorContext } from '@nx/devkit';
import { next, renderNext } from '@workflow-status/sensor/next';
import { wantsColor, writeOutput } from '@workflow-status/sensor/output';
import path from 'node:path';
import type { NextExecutorOptions } from '../options.js';
import { print, runTask, senseFor, senseOptions, type Outcome } from './task.js';

export default function nextExecutor(
  { unit, here, count, json, outputFile, ...options }: NextExecutorOptions,
  context: ExecutorContext,
): Promise<Outcome> {
  return runTask(context, async () => {
    const reading = await senseFor(context, senseOptions(options), { outputFile, everyPlan: true });
    const limit = count === undefined || count === 'all' ? count : Number(count);
    const answer = next(reading, { unit: unit?.toString(), here, count: limit });
    if (outputFile !== undefined)
      writeOutput(path.resolve(context.root, outputFile), renderNext(answer, { format: 'json' }));
    await print(renderNext(answer, { format: json ? 'json' : 'text', color: wantsColor(process.stdout, process.env) }));
    return true;
  });
}
