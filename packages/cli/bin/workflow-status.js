#!/usr/bin/env node
// The manifest beside this file makes it CommonJS, which spares each run the start of Node's ES module loader.
// From version 22.8, Node can keep the compiled bundle in its own cache, in the temporary folder.
require('node:module').enableCompileCache?.();
require('../bundle/main.cjs');
