import type { ExecutorContext } from '@nx/devkit';
import { OptionError, render, sense, type State } from '@workflow-status/sensor';
import { renderSelfCheck, wantsColor, writeOutput } from '@workflow-status/sensor/output';
import { watch } from '@workflow-status/sensor/watch';
import path from 'node:path';
import type { StatusExecutorOptions } from '../options.js';
import { print, runTask, senseArguments, senseOptions, tell, type Outcome } from './task.js';

/** The sensor checks the words, so that every front end refuses the same ones. */
const statesOf = (failOn: string | string[]) => [failOn].flat().flatMap((list) => list.split(',')) as State[];

const onProblem = (problem: string | null) => void tell(problem ?? 'watching as usual again');

export default function statusExecutor(
  { jsonOnly, summary, failOn = [], outputFile, watch: watching, forgeInterval, ...options }: StatusExecutorOptions,
  context: ExecutorContext,
): Promise<Outcome> {
  return runTask(context, async () => {
    // A target's own `summary` is only its default.
    if (jsonOnly && summary && !context.target?.options?.summary)
      throw new OptionError('choose one of --json-only and --summary');
    if (forgeInterval !== undefined && !watching) throw new OptionError('--forge-interval needs --watch');
    const format = jsonOnly ? (watching ? 'line' : 'json') : summary ? 'summary' : 'full';
    const color = wantsColor(process.stdout, process.env);
    const args = senseArguments(context, { ...senseOptions(options), failOn: statesOf(failOn) }, { outputFile });
    const readings = watching ? watch(...args, { forgeInterval, onProblem }) : [await sense(...args)];

    for await (const reading of readings) {
      // The file comes first, so whoever acts on the printed answer finds the same one there.
      if (outputFile !== undefined) {
        writeOutput(path.resolve(context.root, outputFile), render(reading, { format: 'json' }));
      }
      await print(render(reading, { format, color }));
      if (format !== 'summary' || outputFile !== undefined) await print(renderSelfCheck(reading), process.stderr);
      if (reading.failed) {
        await tell(`the state is ${reading.envelope.state}, which failOn lists`);
        return false;
      }
    }
    return true;
  });
}
