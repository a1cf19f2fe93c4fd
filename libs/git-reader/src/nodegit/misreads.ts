import fs from 'node:fs';
import path from 'node:path';
import type { ConfigEntry } from '../backend.js';
import { commonDirOf, hasGitFile, maybeSparse, readGitFile } from '../git-dir.js';
import { joinPath, splitPath } from '../paths.js';
import { configValue, isTrue } from '../refs.js';
import type { Opened } from './api.js';
import { parseConfig } from './config-file.js';
import { CONDITIONAL, readConfig, userRules, type UserSetup } from './config.js';

/** The settings that libgit2 applies to the work tree, and the others that can change an answer. */
const STATUS_SETTINGS =
  /^\W*(?:submodule\..*\.ignore|diff\.ignoresubmodules|core\.(?:(?:excludes|attributes)file|autocrlf|eol|filemode|ignorecase|symlinks|precomposeunicode|sparsecheckout))$/;
const OTHER_SETTINGS = /^\W*(?:(?:branch|filter|remote|url)\..*\.|(?:author|user)\.(?:name|email)$)/;

// Each function here names the first thing that libgit2 would read differently from git, or gives null.

export function misreadRepository(config: readonly ConfigEntry[], refNames: readonly string[]): string | null {
  const has = (key: RegExp) => config.some((entry) => key.test(entry[0]));
  if (has(/^remote\..*\.promisor$|^extensions\.partialclone$/)) return 'a partial clone';
  if (refNames.some((name) => name.startsWith('refs/replace/'))) return 'replace refs';
  const conditional = config.filter(([key]) => key.startsWith(CONDITIONAL));
  const matters = conditional.some(([key]) => STATUS_SETTINGS.test(key) || OTHER_SETTINGS.test(key));
  return matters ? 'settings for remotes, the author or the work tree that depend on `includeIf`' : null;
}

/** libgit2 reads the files of the process's own user, whatever environment the reader was given. */
export function misreadSetup(gitDir: string, wanted: UserSetup, actual: UserSetup): string | null {
  const [ours, theirs] = [wanted, actual].map((setup) => {
    const config = readConfig(gitDir, setup);
    const settings = config.filter(([key]) => STATUS_SETTINGS.test(key));
    return JSON.stringify([settings, userRules('ignore', config, setup), userRules('attributes', config, setup)]);
  });
  return ours === theirs ? null : 'the settings that the environment selects through HOME or GIT_CONFIG_*';
}

const linesOf = (folder: string, name: string): string[] => readGitFile(folder, name)?.split(/\r?\n/) ?? [];

/** libgit2 runs no filter program and converts no encoding, so it would call such files modified once touched. */
function misreadAttributes(lines: readonly string[], config: readonly ConfigEntry[]): string | null {
  const words = lines.filter((line) => !line.startsWith('#')).flatMap((line) => line.trim().split(/\s+/).slice(1));
  if (words.some((word) => word.startsWith('working-tree-encoding='))) return 'files with a `working-tree-encoding`';
  const isProgram = (name: string) => ['clean', 'process'].some((key) => configValue(config, `filter.${name}.${key}`));
  const filtered = words.some((word) => word.startsWith('filter=') && isProgram(word.slice('filter='.length)));
  return filtered ? 'files that go through a clean filter, such as Git LFS' : null;
}

/** libgit2 drops a plain `!name` rule unless the rule that it undoes is in the same file. */
async function misreadIgnores({ git, repo }: Opened, top: string, files: readonly string[]): Promise<string | null> {
  for (const file of files) {
    for (const rule of linesOf(top, file).filter((line) => /^![^*?]+$/.test(line))) {
      const kept = joinPath(splitPath(file)[0], rule.trimEnd().replace(/^!\/?/, ''));
      if (await git.Ignore.pathIsIgnored(repo, kept)) return 'a `!` rule that undoes a rule of another ignore file';
    }
  }
  return null;
}

async function trackedRuleFiles({ git, repo }: Opened): Promise<string[]> {
  const pathspec = ['*.gitattributes', '*.gitignore'];
  const diff = await git.Diff.treeToIndex(repo, null, await repo.index(), { pathspec });
  const tracked = Array.from({ length: diff.numDeltas() }, (_, index) => diff.getDelta(index).newFile().path());
  return [...new Set(['.gitattributes', '.gitignore', ...tracked])];
}

export interface WorktreeCheck {
  setup: UserSetup;
  open(top: string): Promise<Opened>;
}

async function misreadSubmodules(check: WorktreeCheck, top: string, config: ConfigEntry[]): Promise<string | null> {
  if (!hasGitFile(top, '.gitmodules')) return null;
  if (configValue(config, 'diff.ignoresubmodules')) return 'submodules under `diff.ignoreSubmodules`';
  const modules = parseConfig(readGitFile(top, '.gitmodules') ?? '');
  if ([...config, ...modules].some(([key]) => /^submodule\..*\.ignore$/.test(key))) return 'an ignored submodule';
  for (const [key, folder] of modules) {
    const inner = path.join(top, folder);
    if (!key.endsWith('.path') || !hasGitFile(inner, '.git')) continue;
    const real = fs.realpathSync.native(inner);
    const found = real.startsWith(top + path.sep) ? await misreadWorktree(check, real) : null;
    if (found) return found;
  }
  return null;
}

export async function misreadWorktree(check: WorktreeCheck, top: string): Promise<string | null> {
  const opened = await check.open(top);
  const gitDir = opened.repo.path();
  const config = readConfig(gitDir, check.setup);
  if (maybeSparse(gitDir) && isTrue(configValue(config, 'core.sparsecheckout'))) return 'a sparse checkout';
  if (fs.readdirSync(gitDir).some((name) => name.startsWith('sharedindex.'))) return 'a split index';

  const files = await trackedRuleFiles(opened);
  const named = (name: string) => files.filter((file) => splitPath(file)[1] === name);
  const lines = [
    ...named('.gitattributes').flatMap((file) => linesOf(top, file)),
    ...linesOf(commonDirOf(gitDir), 'info/attributes'),
    ...userRules('attributes', config, check.setup).split('\n'),
  ];
  return (
    misreadAttributes(lines, config) ??
    (await misreadIgnores(opened, top, named('.gitignore'))) ??
    misreadSubmodules(check, top, config)
  );
}
