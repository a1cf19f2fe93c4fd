// What each folder of libs/sensor/src may not import, as ESLint configurations.

const folder = (name, message) => ({ regex: `^(\\.\\./)+${name}/`, message });
const typesOnly = (lib, ...allowImportNames) => ({
  regex: `^@workflow-status/${lib}`,
  allowTypeImports: true,
  ...(allowImportNames.length > 0 && { allowImportNames }),
  message: 'Only its types may be used here: collect/ does the reading.',
});

const ONLY_UTIL = { regex: '^(\\.\\./)+(?!util/|\\.\\./)', message: 'The model depends on nothing but util/.' };
const COLLECT = folder('collect', 'What was read arrives as facts, or through the readers that are handed in.');
const PRESENT = folder('present', 'Nothing depends on how an answer is shown.');
const DIALECTS = folder('dialects', 'A rule holds for every dialect, and reaches one only through the model.');
const ONE_DIALECT = folder('dialects/[^/]+', 'Reach a dialect through its interface in model/.');
const IO = {
  regex: '^(node:)?(fs|child_process|https?|http2|net|tls|dgram|dns|os|process|module|worker_threads)(/|$)',
  message: 'Input and output belong in collect/.',
};

const FORBIDDEN = {
  model: [ONLY_UTIL, IO],
  decide: [COLLECT, PRESENT, DIALECTS, IO, typesOnly('git-reader'), typesOnly('forge-client')],
  // The readers that a dialect is handed reject with a `GitError`.
  dialects: [COLLECT, PRESENT, IO, typesOnly('git-reader', 'GitError')],
  collect: [PRESENT, ONE_DIALECT],
  present: [COLLECT, ONE_DIALECT],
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
