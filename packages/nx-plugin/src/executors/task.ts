import type { ExecutorContext } from '@nx/devkit';
import { OptionError, type Host, type Reading, type SenseOptions } from '@workflow-status/sensor';
import { assessRepository } from '@workflow-status/sensor/assess';
import type { SourceOptions } from '../options.js';
import { filesUnder, nearestPlan } from '../roadmaps.js';

export interface Outcome {
  success: boolean;
}

/** Resolves once the text is out, since Nx exits as soon as an executor returns. */
export function print(text: string, stream: NodeJS.WritableStream = process.stdout): Promise<void> {
  return new Promise((resolve) => stream.write(text, () => resolve()));
}

export const tell = (message: string): Promise<void> => print(`workflow-status: ${message}\n`, process.stderr);

/** Runs the body of an executor. A wrong option is a message and a failed task, with no stack trace. */
export async function runTask({ target }: ExecutorContext, body: () => Promise<boolean>): Promise<Outcome> {
  try {
    // Nx stores no failed task, so refusing keeps an old answer from ever being replayed.
    if (target?.cache) {
      throw new OptionError(
        'this target must not be cached, since a pull request can merge without a file changing: set "cache": false on it',
      );
    }
    return { success: await body() };
  } catch (error) {
    if (!(error instanceof OptionError)) throw error;
    await tell(error.message);
    return { success: false };
  }
}

/** Nx gives a lone name as it is, and a number for one that looks like a number. */
export function senseOptions<Options extends SourceOptions>({ busy, trustAuthor, only, skip, ...options }: Options) {
  const listOf = (names: SourceOptions['busy']) => (names === undefined ? undefined : [names].flat().map(String));
  return { ...options, busy: listOf(busy), trustAuthor: listOf(trustAuthor), only: listOf(only), skip: listOf(skip) };
}

/** The arguments of `sense` and of `watch`, for a task. */
export function senseArguments(
  { root, projectName = '', projectsConfigurations }: ExecutorContext,
  options: SenseOptions,
  outputFile?: string,
): [SenseOptions, Host] {
  const projectRoot = projectsConfigurations.projects[projectName]?.root ?? '.';
  const folder = options.root ?? nearestPlan(projectRoot, filesUnder(root));
  return [
    { ...options, root: folder },
    { cwd: root, longLived: true, ownFiles: outputFile === undefined ? [] : [outputFile] },
  ];
}

/** For an executor that prints no envelope. */
export const senseFor = (context: ExecutorContext, options: SenseOptions): Promise<Pick<Reading, 'assessment'>> =>
  assessRepository(...senseArguments(context, options));
