#!/usr/bin/env node
// The manifest beside this file makes it CommonJS, which spares each run the start of Node's ES module loader.
// eslint-disable-next-line @typescript-eslint/no-require-imports, no-undef
require('../bundle/main.cjs');
