// What each folder of libs/sensor/src may not import, as ESLint configurations.

const folder = (name, message) => ({ regex: `^(\\.\\./)+${name}/`, message });
const typesOnly = (lib) => ({
  regex: `^@workflow-status/${lib}`,
  allowTypeImports: true,

  message: 'Only its types may be used here: read/ does the reading.',
});

const ONLY_UTIL = { regex: '^(\\.\\./)+(?!util/|\\.\\./)', message: 'The model depends on nothing but util/.' };
const READ = folder('read', 'What was read arrives as facts, or through the interfaces in model/readers.ts.');
const RESOLVE = folder('resolve', 'What resolve/ found arrives as facts.');
const DECIDE = folder('decide', 'Only the assessment carries what decide/ concluded.');
const PRESENT = folder('present', 'Nothing depends on how an answer is shown.');
const DIALECTS = folder('dialects', 'A rule holds for every dialect, and reaches one only through the model.');
const ONE_DIALECT = folder('dialects/[^/]+', 'Reach a dialect through its interface in model/.');
const IO = {
  regex: '^(node:)?(fs|child_process|https?|http2|net|tls|dgram|dns|os|process|module|worker_threads)(/|$)',
  message: 'Input and output belong in read/.',
};

const NO_READING = [READ, IO, typesOnly('git-reader'), typesOnly('forge-client')];

const FORBIDDEN = {
  model: [ONLY_UTIL, IO],
  read: [RESOLVE, DECIDE, PRESENT, ONE_DIALECT],
  resolve: [DECIDE, PRESENT, ONE_DIALECT, ...NO_READING],
  decide: [RESOLVE, PRESENT, DIALECTS, ...NO_READING],
  present: [RESOLVE, DECIDE, DIALECTS, ...NO_READING],
  dialects: [RESOLVE, DECIDE, PRESENT, ...NO_READING],
};

/** The rule on imports does not see `import()`. A selector's pattern cannot hold a slash. */
const whenLoadedLater = ({ regex, message }) => ({
  selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\x2f')}/]`,
  message,
});

export const sensorFolders = Object.entries(FORBIDDEN).map(([name, patterns]) => ({
  files: [`libs/sensor/src/${name}/**/*.ts`],
  ignores: ['**/*.test.ts'],
  rules: {
    'no-restricted-imports': ['error', { patterns }],
    'no-restricted-syntax': ['error', ...patterns.map(whenLoadedLater)],
  },
}));
