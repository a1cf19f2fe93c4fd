import { build, type BuildOptions, type Metafile, type OutputFile, type Plugin } from 'esbuild';
import path from 'node:path';

// Node starts one CommonJS file much faster than a dozen ES modules, but esbuild splits code only into ES modules.
// So its chunks are linked again: those that every run needs become one file, which lends them to the others.

const ENTRY = 'main.js';
const toCommonJs = (name: string) => name.replace(/\.js$/, '.cjs');

/** The entry and the chunks that it imports at once, by file name. */
function eagerChunks({ outputs }: Metafile): Set<string> {
  const importsOf = new Map(Object.entries(outputs).map(([file, { imports }]) => [path.basename(file), imports]));
  const eager = new Set([ENTRY]);
  for (const name of eager) {
    for (const { path: file, kind, external } of importsOf.get(name) ?? []) {
      if (kind === 'import-statement' && !external) eager.add(path.basename(file));
    }
  }
  return eager;
}

/** Serves `sources` by their import path, and leaves every other import to run time. */
function inMemory(sources: ReadonlyMap<string, string>): Plugin {
  return {
    name: 'in-memory',
    setup(plugin) {
      plugin.onResolve({ filter: /./ }, ({ path: name, importer }) =>
        sources.has(name) && name !== importer
          ? { path: name, namespace: 'chunk' }
          : { path: toCommonJs(name), external: true },
      );
      plugin.onLoad({ filter: /./, namespace: 'chunk' }, ({ path: name }) => ({ contents: sources.get(name) ?? '' }));
    },
  };
}

/** Large validators that a plain run seldom calls, by package. Each is an entry of its own, loaded on the first call. */
const VALIDATORS = { 'envelope-schema': 'envelope.validate', 'forge-client': 'forge-snapshot.validate' };

export const DEFERRED = Object.entries(VALIDATORS).map(([lib, name]) => ({
  entry: { in: `libs/${lib}/generated/${name}.js`, out: name },
  importPath: `../generated/${name}.js`,
  standIn: `export function validate(data) {
    const loaded = require('./${name}.cjs').validate;
    const valid = loaded(data);
    validate.errors = loaded.errors;
    return valid;
  }`,
}));

const STAND_INS: (readonly [string, string])[] = [
  ...DEFERRED.map(({ importPath, standIn }) => [importPath, standIn] as const),
  // Otherwise esbuild copies the module's properties once for each file that imports it.
  ['node:fs', "export default require('node:fs');"],
  ['node:path', "export default require('node:path');"],
  // These are slow to load, and most runs never call them.
  ['node:fs/promises', "export default new Proxy({}, { get: (_, name) => require('node:fs/promises')[name] });"],
  ['node:crypto', "export const createHash = (...args) => require('node:crypto').createHash(...args);"],
];

const OPTIONS = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  // `import()` would start Node's loader of ES modules.
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__moduleUrl' },
  banner: { js: "'use strict'; const __moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
  logLevel: 'warning',
  write: false,
} satisfies BuildOptions;

/** esbuild escapes all but regular expressions, and one wide character there makes V8 hold the whole file wide. */
function toAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** CommonJS files for esbuild's split output. `main.cjs` is all that a plain run loads. */
export async function linkChunks(chunks: OutputFile[], metafile: Metafile): Promise<{ path: string; text: string }[]> {
  const eager = eagerChunks(metafile);
  const shared = [...eager].filter((name) => name !== ENTRY);
  const own = chunks.map(({ path: file, text }) => [`./${path.basename(file)}`, text] as const);
  const eagerSources = own.filter(([name]) => eager.has(path.basename(name)));
  const borrowed = shared.map((name) => [`./${name}`, `module.exports = require('./main.cjs')['${name}'];`] as const);
  const lend = shared.map((name) => `export * as '${name}' from './${name}';`).join('\n');

  const link = async ({ path: file, text }: OutputFile) => {
    const isEntry = path.basename(file) === ENTRY;
    const { outputFiles } = await build({
      ...OPTIONS,
      stdin: { contents: isEntry ? `import './${ENTRY}';\n${lend}` : text },
      plugins: [inMemory(new Map([...STAND_INS, ...(isEntry ? eagerSources : borrowed)]))],
    });
    return { path: toCommonJs(file), text: toAscii(outputFiles.map((output) => output.text).join('')) };
  };
  return Promise.all(chunks.filter((chunk) => !shared.includes(path.basename(chunk.path))).map(link));
}
