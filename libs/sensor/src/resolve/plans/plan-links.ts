// A dialect reads a link as its label, so `[5](../ui/ROADMAP.md)` would be this plan's own unit 5. Before any dialect
// sees a document, each link into another plan gets an address that the parser knows. In a dependency it then means
// `libs/ui:5`, and anywhere else it is still its label.
import { planAddress, repoInUrl } from '@workflow-status/roadmap-parser';
import { posix } from 'node:path';
import { isInFolder, isWithin, joinPath } from '../../model/paths.js';
import { fullFolderName } from '../../model/plan-names.js';
import type { Document, Documents, Sources } from '../../model/readers.js';
import { memoize } from '../../util/collections.js';
import { folderOf, type PlanHome } from './survey.js';

/** An inline link, a link by reference, and one in HTML. */
const LINK = /\[([^[\]\n]*)\](?:\(<?([^()\s<>]*)[^()\n]*\)|\[([^[\]\n]+)\])|<a href="([^"<>]*)"[^<>]*>([^<]*)<\/a>/g;
const DEFINITION = /^ {0,3}\[([^[\]\n]+)\]: *<?([^\s<>]+)/gm;

/** Where a link leads, from the top. Null when that is not in this repository. @param file From the top. */
function targetOf(url: string, file: string, repos: readonly string[]): string | null {
  const [path = ''] = url.split(/[#?]/);
  if (repos.includes(repoInUrl(url) ?? '')) return /\/(?:blob|tree)\/[^/]+\/(.+)/.exec(path)?.[1] ?? null;
  if (path === '' || /^[a-z]+:/i.test(path)) return null;
  return posix.join(path.startsWith('/') ? '.' : posix.dirname(file), path);
}

/** The folder of the plan that a path is part of, unless that is our own or there is none. */
function otherPlanAt(target: string, own: string, homes: readonly PlanHome[]): string | null {
  const home = homes.findLast(({ planPaths }) => planPaths.some((path) => isWithin(target, path)));
  if (home) return home.folder === own ? null : home.folder;
  // The search for plans goes only so deep.
  const unsurveyed = /^(?:(.*?)\/)??(?:docs\/)?roadmap\.md$/i.exec(target);
  return unsurveyed && !isInFolder(target, own) ? (unsurveyed[1] ?? '.') : null;
}

/** @param planAt Gives the folder of the other plan that an address leads to. */
function markLinks(text: string, planAt: (url: string) => string | null): string {
  if (!/\][([]|<a /.test(text)) return text;
  const defined = new Map(Array.from(text.matchAll(DEFINITION), ([, name = '', url]) => [name.toLowerCase(), url]));
  return text.replace(
    LINK,
    (whole, label?: string, url?: string, reference?: string, href?: string, inner?: string) => {
      const folder = planAt(url ?? href ?? defined.get(reference?.toLowerCase() ?? '') ?? '');
      return folder === null ? whole : `[${label ?? inner}](${planAddress(fullFolderName(folder))})`;
    },
  );
}

export function withLinksMarked(sources: Sources, homes: readonly PlanHome[]): Sources {
  const { checkout, history, branches, repos } = sources;
  const own = folderOf(sources);
  const marked = ({ file, text }: Document): Document => {
    const planAt = (url: string) => {
      const target = targetOf(url, joinPath(own, file), repos);
      return target === null ? null : otherPlanAt(target, own, homes);
    };
    return { file, text: markLinks(text, planAt) };
  };
  const wrap = memoize((documents: Documents): Documents => {
    const readAll = async (files: readonly string[]) =>
      (await documents.readAll(files)).map((found) => found && marked(found));
    return {
      place: documents.place,
      list: documents.list,
      folders: documents.folders,
      read: async (file) => (await readAll([file]))[0] ?? null,
      readAll,
      problem: (path) => documents.problem(path),
      readUnder: (path) => documents.readUnder(path),
    };
  });
  const wrapped = branches.then((all) => all.map(({ state, documents }) => ({ state, documents: wrap(documents) })));
  // A failure is thrown where the result is awaited.
  void Promise.allSettled([wrapped]);
  return {
    ...sources,
    checkout: wrap(checkout),
    history: history && { ...history, documentsAt: (commit) => wrap(history.documentsAt(commit)) },
    branches: wrapped,
  };
}
