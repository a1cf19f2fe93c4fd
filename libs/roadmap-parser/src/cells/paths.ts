const PATH = /^(?:[\w.@[\]-]+\/)*[\w.@[\]-]*$/;
const EXTENSION = /[\w\]]\.[a-z][a-z\d]{0,9}$/;
/** With no folder and no backticks, a dot is as likely in `Node.js`, `e.g` or `example.com`. */
const BARE_FILE = /^[\w.-]{2,}\.(?:md|json|ya?ml|toml|tsx?|py|rs|go|rb|java|sql|sh|css|html)$/;
const LONGEST_PATH = 300;

/** The files that a task's text names, such as `src/cart.ts`, and the folders, which end in `/`. Each is listed once. */
export function pathsIn(text: string): string[] {
  const words = text.split(/[\s,;()<>"'*|]+/).filter((word) => word.length <= LONGEST_PATH && /\.\w|[/\\]/.test(word));
  const paths = words.flatMap((word) => {
    const path = word
      .replace(/`|(?::\d+(?:-\d+)?|#L\d+)?`?[.:!?]*$/g, '')
      .replaceAll('\\', '/')
      .replace(/^\.\//, '')
      .replace(/^\[(.*)\]$/, '$1');
    if (!PATH.test(path) || path.startsWith('../') || /^[\w.-]+\.(?:com|org|io|net|dev)\//.test(path)) return [];
    if (!path.includes('/'))
      return BARE_FILE.test(path) || (word.startsWith('`') && /\.[cm]?jsx?$/.test(path)) ? path : [];
    return EXTENSION.test(path) || /[a-z]\/$/i.test(path) ? path : [];
  });
  return [...new Set(paths)];
}
