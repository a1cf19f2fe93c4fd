export type Surface = 'auth' | 'payments' | 'secrets' | 'CI config' | 'destructive migrations';

const PROSE_OR_IMAGE = /\.(?:md|mdx|txt|rst|png|jpg|svg)$/;

const hasWord = (...words: string[]) => {
  const wanted = new Set(words);
  return (path: string) => path.split(/[/._-]/).some((word) => wanted.has(word));
};

const namesSecret = hasWord('secret', 'secrets', 'credential', 'credentials');
const namesMigration = hasWord('migration', 'migrations', 'migrate');
const SECRET_FILE = /(?:^|\/)\.env[^/]*$|\.(?:pem|key)$/;
const CI_FILE = /(?:^|\/)(?:\.github\/(?:workflows|actions)\/|\.circleci\/|\.gitlab-ci\.yml$|jenkinsfile$)/;

/** Each test takes a lower-cased path. */
const BY_PATH: [Surface, (path: string) => boolean][] = [
  [
    'auth',
    hasWord(
      'auth',
      'authn',
      'authz',
      'authentication',
      'authorization',
      'oauth',
      'login',
      'permission',
      'permissions',
      'security',
    ),
  ],
  ['payments', hasWord('payment', 'payments', 'billing', 'checkout', 'invoice', 'invoices', 'stripe')],
  ['secrets', (path) => namesSecret(path) || SECRET_FILE.test(path)],
  ['CI config', (path) => CI_FILE.test(path)],
];

const codeMatches = (path: string, test: (path: string) => boolean) =>
  !PROSE_OR_IMAGE.test(path.toLowerCase()) && test(path.toLowerCase());

export const isMigration = (path: string): boolean => codeMatches(path, namesMigration);

/** `drop_table` and `dropColumn` count, and `dropdown` does not. */
export const isDestructive = (line: string): boolean =>
  /(?<![a-z])(?:drop|truncate|delete\s+from)(?![a-z])/i.test(line.replace(/(?<=[a-z])(?=[A-Z][a-z])/g, ' '));

/** The first sensitive surface among the paths. `destructive` lists the migrations that drop or delete. */
export function findSurface(
  paths: readonly string[],
  destructive: readonly string[],
): { surface: Surface; path: string } | null {
  for (const [surface, test] of BY_PATH) {
    const path = paths.find((candidate) => codeMatches(candidate, test));
    if (path !== undefined) return { surface, path };
  }
  const path = destructive.find((migration) => paths.includes(migration));
  return path === undefined ? null : { surface: 'destructive migrations', path };
}
