// Usage: node e2e/released/surface.js BUILT_CHECKOUT [--documented] > e2e/released/RELEASE/surface.json
// Describes what the packages of a built checkout export, as plain data that outlives that checkout.
// With `--documented` it keeps only what each package's README shows, which is all that a release promises.
//
// A shape is the text of a simple type, `{ref}` into the table of named types, `{or}`, a generic of TypeScript's or
// Node's as `{generic, of}`, or an object as `{fields, index, call, new}`. An optional field's name ends in `?`.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

/** The field of a reading whose shape is documented as no part of the API. */
const OPAQUE_FIELD = 'assessment';

/** Fields, and types of parameters, that a documented export reaches but no page shows. */
const UNDOCUMENTED = ['Reading.conclusion', 'Host.longLived', 'Host.ownFiles', 'Host.readForge', 'Purpose'];

/** A test for whether a package's README names an export or a subpath, in its code. */
function shownBy(dir) {
  const code = fs.readFileSync(path.join(dir, 'README.md'), 'utf8').match(/```[^]*?```|`[^`\n]+`/g);
  return (name) => code.some((text) => new RegExp(`\\b${name}\\b`).test(text));
}

function manifestsOf(checkout) {
  return ['libs', 'packages']
    .flatMap((group) => fs.readdirSync(path.join(checkout, group)).map((name) => path.join(checkout, group, name)))
    .map((dir) => ({ dir, ...JSON.parse(fs.readFileSync(path.join(dir, 'package.json'), 'utf8')) }));
}

class Shapes {
  /** The named types met so far. Two of one name are told apart by a number. */
  table = {};
  #ids = new Map();

  constructor(checker) {
    this.checker = checker;
  }

  of(type) {
    const { checker } = this;
    if (type.isUnion()) return this.#union(type.types);
    // A list with more fields on it is still that list.
    const list = type.isIntersection() && type.types.find((part) => checker.isArrayType(part));
    if (list) return this.of(list);
    if (checker.isTupleType(type)) {
      return { generic: 'ReadonlyArray', of: [this.#union(checker.getTypeArguments(type))] };
    }
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
    const name = type.symbol?.name.startsWith('__') ? undefined : type.symbol?.name;
    if (name && type.symbol.declarations?.[0].getSourceFile().fileName.includes('/node_modules/')) {
      return { generic: name, of: checker.getTypeArguments(type).map((argument) => this.of(argument)) };
    }
    const typeName = type.getCallSignatures().length > 0 ? undefined : (type.aliasSymbol?.name ?? name);
    return typeName ? this.#named(type, typeName) : this.#object(type);
  }

  #union(types) {
    const members = types.flatMap((type) => (type.isUnion() ? type.types : [type]));
    const or = [...new Set(members)].map((member) => this.of(member));
    return or.length === 1 ? or[0] : { or };
  }

  #named(type, name) {
    if (!this.#ids.has(type)) {
      const id = name in this.table ? `${name} ${this.#ids.size}` : name;
      this.#ids.set(type, id);
      this.table[id] = null;
      this.table[id] = this.#object(type, name);
    }
    return { ref: this.#ids.get(type) };
  }

  #object(type, name) {
    const signatures = (found) => (found.length > 0 ? this.#signature(found[0]) : undefined);
    const isPublic = (field) => !/^(?:#|__[#@]|prototype$)/.test(field.name);
    const fields = type
      .getProperties()
      .filter((field) => isPublic(field) && !UNDOCUMENTED.includes(`${name}.${field.name}`))
      // What a class has from `Error` is not ours to keep.
      .filter((field) => !field.declarations?.[0]?.getSourceFile().fileName.includes('/node_modules/'))
      .map((field) => [
        field.flags & ts.SymbolFlags.Optional ? `${field.name}?` : field.name,
        field.name === OPAQUE_FIELD ? 'unknown' : this.of(this.checker.getTypeOfSymbol(field)),
      ]);
    const index = type.getStringIndexType() ?? type.getNumberIndexType();
    return {
      fields: fields.length > 0 ? Object.fromEntries(fields) : undefined,
      index: index && this.of(index),
      call: signatures(type.getCallSignatures()),
      new: signatures(type.getConstructSignatures()),
    };
  }

  #signature(signature) {
    const typeName = (parameter) => parameter.valueDeclaration?.type?.getText();
    const parameters = signature.parameters.filter((parameter) => !UNDOCUMENTED.includes(typeName(parameter)));
    const isOptional = ({ valueDeclaration: node }) => node.dotDotDotToken || this.checker.isOptionalParameter(node);
    return {
      takes: parameters.map((parameter) => this.of(this.checker.getTypeOfSymbol(parameter))),
      needs: parameters.filter((parameter) => !isOptional(parameter)).length,
      gives: this.of(signature.getReturnType()),
    };
  }

  /** One export, under `value NAME`, `type NAME` or both. The value of a constant may change; its kind may not. */
  ofExport(exported) {
    const { checker } = this;
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const sides = [];
    if (symbol.flags & ts.SymbolFlags.Value) {
      sides.push(['value', checker.getBaseTypeOfLiteralType(checker.getTypeOfSymbol(symbol))]);
    }
    if (symbol.flags & ts.SymbolFlags.Type) sides.push(['type', checker.getDeclaredTypeOfSymbol(symbol)]);
    return sides.map(([side, type]) => [`${side} ${exported.name}`, this.of(type)]);
  }
}

/** `files` are the programs and the exported JSON files that exist. `exports` is keyed `ENTRY value|type NAME`. */
export function surfaceOf(checkout, onlyDocumented) {
  const manifests = manifestsOf(checkout);
  const entries = manifests.flatMap(({ dir, name, exports }) => {
    const keeps = onlyDocumented ? shownBy(dir) : () => true;
    return Object.entries(exports)
      .filter(([subpath]) => subpath === '.' || keeps(path.basename(subpath)))
      .map(([subpath, target]) => ({
        name: name + subpath.slice(1),
        file: path.join(dir, target.types ?? target),
        keeps,
      }));
  });
  const programs = manifests.flatMap(({ dir, name, bin = {} }) =>
    Object.entries(bin).map(([command, file]) => ({ name: `${name} runs ${command}`, file: path.join(dir, file) })),
  );
  const modules = entries.filter(({ file }) => file.endsWith('.d.ts'));
  const program = ts.createProgram(
    modules.map(({ file }) => file),
    { strict: true, module: ts.ModuleKind.NodeNext, lib: ['lib.es2023.d.ts'], types: ['node'] },
  );
  const checker = program.getTypeChecker();
  const shapes = new Shapes(checker);
  const exports = modules.flatMap(({ name, file, keeps }) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
      .filter((exported) => keeps(exported.name))
      .flatMap((exported) => shapes.ofExport(exported))
      .map(([key, shape]) => [`${name} ${key}`, shape]),
  );
  const files = [...entries, ...programs].filter(({ file }) => fs.existsSync(file)).map(({ name }) => name);
  return { files, exports: Object.fromEntries(exports), types: shapes.table };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { files, exports, types } = surfaceOf(path.resolve(process.argv[2]), process.argv.includes('--documented'));
  const lines = (table) => Object.entries(table).map((entry) => entry.map((part) => JSON.stringify(part)).join(': '));
  const parts = [
    `"files": ${JSON.stringify(files, null, 2)}`,
    `"exports": {\n${lines(exports).join(',\n')}\n}`,
    `"types": {\n${lines(types).join(',\n')}\n}`,
  ];
  console.log(`{\n${parts.join(',\n')}\n}`);
}
