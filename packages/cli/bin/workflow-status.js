#!/usr/bin/env node
// The manifest beside this file makes it CommonJS, which spares each run the start of Node's ES module loader.
const { enableCompileCache } = require('node:module');

// From version 22.8, Node keeps the compiled bundle in a cache of its own, in the temporary folder.
if (enableCompileCache) {
  enableCompileCache();
  require('../bundle/main.cjs');
} else {
  require('./precompiled.js').load('./main.cjs');
}
