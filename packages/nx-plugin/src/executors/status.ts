import type { ExecutorContext } from '@nx/devkit';
import { OptionError, render, wantsColor, writeOutput, type State } from '@workflow-status/sensor';
import path from 'node:path';
import type { StatusExecutorOptions } from '../options.js';
import { print, runTask, senseFor, type Outcome } from './task.js';

/** The sensor checks the words, so that every front end refuses the same ones. */
const statesOf = (failOn: string | string[]) => [failOn].flat().flatMap((list) => list.split(',')) as State[];

export default function statusExecutor(
  { jsonOnly, summary, failOn = [], outputFile, ...options }: StatusExecutorOptions,
  context: ExecutorContext,
): Promise<Outcome> {
  return runTask(context, async () => {
    if (jsonOnly && summary) throw new OptionError('choose one of --json-only and --summary');
    const reading = await senseFor(context, { ...options, failOn: statesOf(failOn) }, outputFile);
    if (outputFile !== undefined)
      writeOutput(path.resolve(context.root, outputFile), render(reading, { format: 'json' }));
    const format = jsonOnly ? 'json' : summary ? 'summary' : 'full';
    await print(render(reading, { format, color: wantsColor(process.stdout, process.env) }));
    if (reading.failed)
      await print(`workflow-status: the state is ${reading.envelope.state}, which failOn lists\n`, process.stderr);
    return !reading.failed;
  });
}
