import { GitError, type GitReader } from '@workflow-status/git-reader';
import { sanitize, type UnitRow } from '@workflow-status/roadmap-parser';
import { memoise } from '../collections.js';
import type { ConfigFile } from '../config-file.js';
import type { UnitDocuments } from '../facts.js';
import type { Settings } from '../settings.js';
import { branchLog } from './branch-log.js';
import { readConfig } from './config.js';
import type { DocumentSource } from './document-source.js';
import { indexReader } from './indexes.js';
import { Repository } from './repository.js';
import type { Survey, Vcs } from './survey.js';
import { readUnitDocuments } from './unit-documents.js';

export interface Opened {
  survey: Survey;
  /** The config file, under the flags. */
  choices: ConfigFile;
}

async function readChoices(
  { dialect, repositoryState, defaultBranch }: Settings,
  checkout: DocumentSource,
): Promise<ConfigFile> {
  const config = await readConfig(checkout);
  return {
    dialect: dialect ?? config.dialect,
    repositoryState: repositoryState ?? config.repositoryState,
    defaultBranch: defaultBranch ?? config.defaultBranch,
  };
}

function newSurvey(checkout: DocumentSource, vcs: Vcs | null): Survey {
  const cacheOf = memoise<DocumentSource, Map<string, Promise<UnitDocuments>>>(() => new Map());
  function documentsAt(source: DocumentSource, row: UnitRow) {
    const cache = cacheOf(source);
    const key = `${row.id} ${row.slug} ${row.folder} ${row.carriedBy}`;
    const documents = cache.get(key) ?? readUnitDocuments(source, row);
    cache.set(key, documents);
    return documents;
  }
  return { checkout, indexesAt: indexReader(), documentsAt, vcs };
}

export async function surveyFolder(settings: Settings, checkout: DocumentSource): Promise<Opened> {
  return { survey: newSurvey(checkout, null), choices: await readChoices(settings, checkout) };
}

export async function surveyRepository(settings: Settings, git: GitReader): Promise<Opened> {
  const repo = new Repository(git, ...(await Promise.all([git.refs(), git.worktrees()])));
  const checkout = repo.inWorktree(repo.current);
  const choices = await readChoices(settings, checkout);
  const base = await repo.findDefault(choices.defaultBranch);
  if (!base && choices.defaultBranch !== undefined && repo.current.head !== null) {
    const name = sanitize(choices.defaultBranch);
    throw new GitError(
      'failed',
      `the default branch '${name}' does not exist here: fetch it, or correct --default-branch or the config file`,
    );
  }
  return { survey: newSurvey(checkout, { repo, base, commitsOf: branchLog(git, base?.tips ?? []) }), choices };
}
