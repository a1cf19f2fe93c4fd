import type { ExecutorContext, ProjectGraph } from '@nx/devkit';
import {
  OptionError,
  reachesAcrossPlans,
  type Host,
  type Project,
  type Reading,
  type SenseOptions,
} from '@workflow-status/sensor';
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
export function senseOptions<Options extends SourceOptions>({
  plans,
  busy,
  trustAuthor,
  only,
  skip,
  ...options
}: Options) {
  const listOf = (names: SourceOptions['busy']) => (names === undefined ? undefined : [names].flat().map(String));
  return {
    ...options,
    plans: listOf(plans),
    busy: listOf(busy),
    trustAuthor: listOf(trustAuthor),
    only: listOf(only),
    skip: listOf(skip),
  };
}

/** The graph also has the npm packages that projects depend on, which are left out. */
const projectsOf = ({ nodes, dependencies }: ProjectGraph): Project[] =>
  Object.values(nodes).map(({ name, data }) => ({
    name,
    root: data.root,
    dependsOn: (dependencies[name] ?? []).map(({ target }) => target).filter((target) => target in nodes),
  }));

interface Scope {
  outputFile?: string;
  /** The task is about all the plans of the workspace, and not the nearest one. */
  everyPlan?: boolean;
}

/** The arguments of `sense` and of `watch`, for a task. */
export function senseArguments(
  { root, projectName = '', projectGraph }: ExecutorContext,
  options: SenseOptions,
  { outputFile, everyPlan = options.only?.some(reachesAcrossPlans) }: Scope = {},
): [SenseOptions, Host] {
  const projectRoot = projectGraph.nodes[projectName]?.data.root ?? '.';
  const folder = options.root ?? (everyPlan || options.plans ? '.' : nearestPlan(projectRoot, filesUnder(root)));
  const ownFiles = outputFile === undefined ? [] : [outputFile];
  return [
    { ...options, root: folder },
    { cwd: root, longLived: true, ownFiles, projects: projectsOf(projectGraph), everyPlan },
  ];
}

/** For an executor that prints no envelope. */
export const senseFor = (...args: Parameters<typeof senseArguments>): Promise<Pick<Reading, 'assessment'>> =>
  assessRepository(...senseArguments(...args));
