// Compiling the bundle is a third of a small run. Node 20 has no cache for that, so the build stores V8's compiled form
// beside each file. V8 ignores one that another version of it has made.
const fs = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

const compile = (source, options) =>
  new Script(`(function (exports, require, module, __filename) {${source}\n})`, options);

const modules = new Map();

/** `require` for the files of the bundle, which name each other as `./NAME`. */
function load(name) {
  if (!name.startsWith('./')) return require(name);
  if (!modules.has(name)) {
    const filename = path.join(__dirname, '../bundle', name);
    const cachedData = fs.existsSync(`${filename}.v8`) ? fs.readFileSync(`${filename}.v8`) : undefined;
    const loaded = { exports: {} };
    modules.set(name, loaded);
    const run = compile(fs.readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext();
    run(loaded.exports, load, loaded, filename);
  }
  return modules.get(name).exports;
}

module.exports = { compile, load };
