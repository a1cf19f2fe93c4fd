import fs from 'node:fs';

/** The sources and the bundle both sit one folder below the manifest. */
export function version(): string {
  return (JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url), 'utf8')) as { version: string })
    .version;
}
