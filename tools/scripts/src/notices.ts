import fs from 'node:fs';
import path from 'node:path';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
}

const MODULES = 'node_modules/';

/** The folder of the installed package that a file belongs to, or null for a file of ours. */
function packageDirOf(file: string): string | null {
  const at = file.lastIndexOf(MODULES);
  if (at === -1) return null;
  const [first = '', second] = file.slice(at + MODULES.length).split('/');
  return `${file.slice(0, at)}${MODULES}${first.startsWith('@') ? `${first}/${second}` : first}`;
}

function noticeOf(dir: string): string {
  const { name, version, license, author } = JSON.parse(
    fs.readFileSync(path.join(dir, 'package.json'), 'utf8'),
  ) as Manifest;
  const texts = fs
    .readdirSync(dir)
    .filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file))
    .sort()
    .map((file) => fs.readFileSync(path.join(dir, file), 'utf8').trim());
  const heading = `${name} ${version} (${license})`;
  if (texts.length > 0) return [heading, ...texts].join('\n\n');
  if (license !== 'MIT' || !author) throw new Error(`${name} has no licence file, so it cannot be bundled`);
  const holder = typeof author === 'string' ? author : author.name;
  return `${heading}\n\nBy ${holder}. It comes with no licence file; the MIT terms are in this package's LICENSE.`;
}

/** The licence of each third-party package that one of `inputs`, relative to `workspace`, comes from. */
export function thirdPartyNotices(workspace: string, inputs: readonly string[]): string {
  const dirs = [...new Set(inputs.map(packageDirOf))].filter((dir) => dir !== null).sort();
  const notices = dirs.map((dir) => noticeOf(path.join(workspace, dir)));
  return `${['This bundle contains code from the packages below.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
