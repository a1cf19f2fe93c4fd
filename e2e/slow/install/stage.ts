import { Repo, scratchDir } from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';
import { WORKSPACE } from '../../support/cli.js';
import { binOf, run } from './shell.js';

const checkout = new Repo(WORKSPACE);
const HEAD = checkout.head;

/** Every package to be released, as committed. */
export const PACKAGES = checkout
  .git('ls-tree', '--name-only', HEAD, 'libs/', 'packages/')
  .split('\n')
  .map((dir) => {
    const manifest = JSON.parse(checkout.git('show', `${HEAD}:${dir}/package.json`));
    return { dir, project: path.basename(dir), name: manifest.name, manifest };
  });

export const CLI_PACKAGE = PACKAGES.find(({ project }) => project === 'cli');

export const LIBRARIES = PACKAGES.filter(({ dir }) => dir.startsWith('libs/'));

/** The version of Nx that this repository uses. */
export const NX = `nx@${JSON.parse(checkout.git('show', `${HEAD}:package.json`)).devDependencies.nx}`;

export const readJson = (...parts) => JSON.parse(fs.readFileSync(path.join(...parts), 'utf8'));

/** What the suites share: a clone of the committed state, its tarballs, and a registry. */
export class Stage {
  clone = Repo.init();
  tarballs = scratchDir();
  registry;

  /** The clone has no remote and no tags, so a release can neither leave it nor depend on an earlier one. */
  build(registry) {
    this.registry = registry;
    this.clone.git('fetch', '-q', '--no-tags', '--update-shallow', WORKSPACE, HEAD);
    this.clone.git('reset', '-q', '--hard', HEAD);
    run(this.clone.dir, 'npm', 'ci');
    run(this.clone.dir, 'npm', 'pack', '-w', 'libs', '-w', 'packages', '--pack-destination', this.tarballs);
  }

  tarballOf({ project, manifest }) {
    return path.join(this.tarballs, `workflow-status-${project}-${manifest.version}.tgz`);
  }

  /** A development tool of the clone. */
  tool(name) {
    return binOf(this.clone.dir, name);
  }

  /** The code block of a page that holds `text`. */
  recipe(page, text) {
    const blocks = [...this.clone.read(page).matchAll(/^```\w*\n([^]*?)^```$/gm)].map(([, code]) => code);
    const found = blocks.find((code) => code.includes(text));
    if (found === undefined) throw new Error(`${page} has no code block with ${text}`);
    return found;
  }

  /** Someone else's repository, with one commit on `main`, in which `specs` are installed. */
  consumer(specs, files = {}) {
    const repo = Repo.init().write({
      'package.json': '{ "name": "consumer", "private": true, "type": "module" }\n',
      '.npmrc': this.registry.npmrc,
      '.gitignore': 'node_modules\n.nx\ntmp\n',
      ...files,
    });
    if (specs.length > 0) run(repo.dir, 'npm', 'install', '--save-dev', ...specs);
    return repo.commit();
  }
}

/** The name of every package installed in a folder. */
export function installedIn({ dir }) {
  const paths = Object.keys(readJson(dir, 'node_modules/.package-lock.json').packages);
  return paths.map((file) => file.split('node_modules/').at(-1)).sort();
}
