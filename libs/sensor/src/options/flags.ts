import { DIALECTS } from '../dialects/list.js';
import type { SenseOptions } from './options.js';
import { normaliseOptions } from './settings.js';

/** The flags of every command that senses, for `parseArgs`. */
export const SENSE_FLAGS = {
  root: { type: 'string' },
  plans: { type: 'string', multiple: true },
  dialect: { type: 'string' },
  'repository-state': { type: 'string' },
  'default-branch': { type: 'string' },
  offline: { type: 'boolean' },
  'forge-file': { type: 'string' },
  forge: { type: 'string' },
  'forge-url': { type: 'string' },
  'forge-repo': { type: 'string' },
  'forge-timeout': { type: 'string' },
  'trust-author': { type: 'string', multiple: true },
  busy: { type: 'string', multiple: true },
  only: { type: 'string', multiple: true },
  skip: { type: 'string', multiple: true },
  stack: { type: 'boolean' },
  'git-backend': { type: 'string' },
} as const;

/** The part of a help text that describes `SENSE_FLAGS`. */
export const SENSE_FLAGS_HELP = `Repository
  --root DIR                    the folder that holds the plan (default: the top of the work tree)
  --plans DIR,…                 read the plans in these folders or globs as one (default: the root's, else those below it)
  --dialect NAME                the kind of plan: ${DIALECTS.map(({ name }) => name).join(', ')} (default: auto)
  --busy NAME,…                 units, branches or issues (#51) that an agent is working on now
  --only NAME,…                 offer only these units, or those of label:X, milestone:X, assignee:X, priority:X, plan:X, project:X
  --skip NAME,…                 offer none of these
  --stack                       start a unit on the branches of dependencies that are built and not yet merged
  --repository-state required|optional
                                whether a missing repository-state ledger blocks
  --default-branch NAME         (default: origin/HEAD, then main, then master)
  --git-backend auto|nodegit|binary

Forge
  --offline                     read no forge
  --forge-file PATH             read it from a snapshot that "workflow-status forge" printed
  --forge github|gitea          with --forge-url API_URL and --forge-repo OWNER/NAME where the remote does not tell
  --forge-timeout SECONDS       for all forge reads together (default: 10)
  --trust-author LOGIN,…        count these authors' comments, as of an app that reports no write access
`;

type Values = {
  [Flag in keyof typeof SENSE_FLAGS]?: (typeof SENSE_FLAGS)[Flag] extends { multiple: true }
    ? string[]
    : (typeof SENSE_FLAGS)[Flag]['type'] extends 'boolean'
      ? boolean
      : string;
};

/** The options that parsed flags stand for. `sense` checks the values, so that every front end refuses the same ones. */
export function senseOptions(values: Values): SenseOptions {
  const timeout = values['forge-timeout'];
  return {
    root: values.root,
    plans: values.plans,
    dialect: values.dialect as SenseOptions['dialect'],
    repositoryState: values['repository-state'] as SenseOptions['repositoryState'],
    defaultBranch: values['default-branch'],
    offline: values.offline,
    forgeFile: values['forge-file'],
    forge: values.forge as SenseOptions['forge'],
    forgeUrl: values['forge-url'],
    forgeRepo: values['forge-repo'],
    forgeTimeout: timeout === undefined ? undefined : Number(timeout),
    trustAuthor: values['trust-author'],
    busy: values.busy,
    only: values.only,
    skip: values.skip,
    stack: values.stack,
    gitBackend: values['git-backend'] as SenseOptions['gitBackend'],
  };
}

/** Refuses now what `sense` would refuse later, for a process that starts long before it senses. @throws OptionError */
export function assertOptions(options: SenseOptions): void {
  normaliseOptions(options, {});
}
