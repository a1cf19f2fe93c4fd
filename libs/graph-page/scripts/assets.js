import { buildSync } from 'esbuild';
import { fileURLToPath } from 'node:url';

export const ASSETS_FILE = new URL('../generated/assets.js', import.meta.url);

function bundled(name) {
  const entryPoints = [fileURLToPath(new URL(`../browser/${name}`, import.meta.url))];
  const { outputFiles } = buildSync({ entryPoints, bundle: true, minify: true, target: 'es2023', write: false });
  return JSON.stringify(outputFiles[0].text);
}

/** The page's script and style sheet as strings, so that they are the same bytes from source, `dist` and any bundle. */
export const assetsModule = () => `// Made from ../browser by \`npm run generate\`.
export const SCRIPT = ${bundled('main.ts')};
export const STYLES = ${bundled('styles/index.css')};
`;
