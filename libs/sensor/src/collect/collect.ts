import { directoryFiles, GitError, openRepository, type GitReader } from '@workflow-status/git-reader';
import fs from 'node:fs';
import { DIALECTS } from '../dialects.js';
import type { Facts, GitFacts } from '../facts.js';
import { isUnitBranchName } from '../layout.js';
import { OptionError } from '../options.js';
import type { Settings } from '../settings.js';
import { collectGit } from './collect-git.js';
import { detectDialect } from './detect-dialect.js';
import { DocumentSource } from './document-source.js';
import { findUnits } from './find-units.js';
import { collectForge } from './forge.js';
import { readHint } from './hint.js';
import { indexDiagnostics } from './index-diagnostics.js';
import type { Indexes } from './indexes.js';
import { findLastReport } from './last-report.js';
import { locateUnits } from './locate-units.js';
import { surveyFolder, surveyRepository, type Opened } from './open-survey.js';
import { readReviewKit } from './review-kit.js';
import { readStateLedger } from './state-ledger.js';
import type { Survey, Vcs } from './survey.js';

/** The checkout's indexes; the default branch's when the checkout predates them. */
async function governingIndexes({ checkout, indexesAt, vcs }: Survey): Promise<Indexes> {
  const here = await indexesAt(checkout);
  return here.exists || !vcs?.base ? here : indexesAt(vcs.base.source);
}

/** Starts `git status` wherever it is likely to be needed. A failure is for whoever asks for the result. */
function startStatuses({ repo }: Vcs): void {
  const likely = repo.worktrees.filter(
    ({ current, present, branch }) => current || (present && isUnitBranchName(branch ?? '')),
  );
  void Promise.allSettled(likely.map(repo.status));
}

async function gather(
  settings: Settings,
  { survey, choices }: Opened,
  gitProblem: GitFacts['problem'],
): Promise<Facts> {
  const { checkout, vcs } = survey;
  if (vcs) startStatuses(vcs);
  const [stateLedger, { entries, leftovers }, indexes, lastReport, reviewKit] = await Promise.all([
    readStateLedger(survey, choices),
    findUnits(survey),
    governingIndexes(survey),
    settings.forge.kind === 'offline' ? null : findLastReport(survey),
    vcs && readReviewKit(vcs.repo.git.location, settings.env),
  ]);

  const forge = await collectForge(settings, survey, entries, lastReport);

  const located = await locateUnits(survey, entries, forge);
  const bare = located.map(({ unit }) => unit);
  const dialect =
    !choices.dialect || choices.dialect === 'auto' ? await detectDialect(checkout, indexes, bare) : choices.dialect;
  const { units, git } = vcs
    ? await collectGit(settings, survey, vcs, { located, leftovers, receipts: DIALECTS[dialect].receipts })
    : {
        units: bare,
        git: {
          problem: gitProblem,
          prefix: '',
          defaultBranch: null,
          branch: null,
          sites: [],
          leftovers: [],
          notes: [],
        },
      };

  return {
    dialect,
    stateLedger,
    roadmapProblem: indexes.problem?.message ?? null,
    combinedIndex: indexes.combined,
    units,
    git,
    forge,
    lastReport,
    hint: readHint(settings.hint),
    reviewKit,
    diagnostics: [
      ...(await indexDiagnostics(survey, indexes, entries)),
      ...(stateLedger.ledger?.diagnostics ?? []).map((item) => ({ branch: null, item })),
    ],
  };
}

/** @throws GitError */
export function openReader({ root, cwd, env, gitBackend, host }: Settings): Promise<GitReader> {
  return openRepository({
    cwd: root ?? cwd,
    root: root === null ? 'top' : 'cwd',
    backend: gitBackend,
    prefer: host.longLived ? 'nodegit' : 'binary',
    env,
  });
}

/** All the I/O of a run. When git cannot be read, the checkout's documents still are. @throws OptionError */
export async function collect(settings: Settings): Promise<Facts> {
  const { root, cwd } = settings;
  if (root !== null && !fs.existsSync(`${root}/.`)) throw new OptionError(`--root names no folder: ${root}`);
  let git: GitReader | undefined;
  try {
    git = await openReader(settings);
    return await gather(settings, await surveyRepository(settings, git), null);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (error.code === 'backend-unusable') throw new OptionError(error.message, { cause: error });
    const checkout = new DocumentSource(directoryFiles(git?.location.root ?? root ?? cwd), null);
    return await gather(settings, await surveyFolder(settings, checkout), {
      missingBinary: error.code === 'git-missing',
      detail: error.message,
    });
  } finally {
    git?.close();
  }
}
