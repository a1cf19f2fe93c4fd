import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { buildSync } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import * as tjs from 'typescript-json-schema';
import { WORKSPACE } from './workspace.js';

/** One entry of a package's `schemas.json`. The results go to that package's `generated/` folder. */
interface SchemaTarget {
  /** The file that declares the type, relative to the package. */
  source: string;
  type: string;
  /** Gives `<name>.schema.json`. */
  name: string;
  /** Also gives `<name>.validate.js`, a precompiled validator with no dependencies. */
  validator?: boolean;
}

const COMPILER_OPTIONS = {
  strict: true,
  skipLibCheck: true,
  target: 'es2023',
  // The generator visits every type in the program, and the defaults would add those of the DOM and of all `@types`.
  lib: ['es2023'],
  types: [],
  // Under `nodenext`, definitions are named after the absolute path of their file.
  module: 'esnext',
  moduleResolution: 'bundler',
  customConditions: ['@workflow-status/source'],
};

const VALIDATOR_TYPES = `export interface SchemaError {
  instancePath: string;
  keyword: string;
  params: { [key: string]: unknown };
  message?: string;
}
export declare const validate: { (data: unknown): boolean; errors?: SchemaError[] | null };
`;

/** A `number` becomes an integer, unless it is tagged `@TJS-type number`. */
function schemaOf(program: tjs.Program, type: string): tjs.Definition {
  // Type errors are tsc's to report. Here they would stop a validator from being made for the code that imports it.
  const settings = { required: true, noExtraProps: true, strictNullChecks: true, ignoreErrors: true };
  const schema = tjs.generateSchema(program, type, { ...settings, defaultNumberType: 'integer' });
  if (schema === null) throw new Error(`${program.getRootFileNames().join()} has no type ${type}`);
  return schema;
}

function validatorOf(schema: tjs.Definition): string {
  // Every run compiles the validator, which loops and shared functions keep small.
  const small = { loopRequired: 1, inlineRefs: false };
  const ajv = new Ajv({ allErrors: true, allowUnionTypes: true, ...small, code: { source: true, esm: true } });
  const contents = standalone.default(ajv, ajv.compile(schema));
  // Even with `esm`, ajv emits `require` calls for its helpers.
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: WORKSPACE },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return outputFiles.map((file) => file.text).join('');
}

/** Folders, relative to the workspace, of the packages that have a `schemas.json`. */
export function schemaPackages(): string[] {
  return ['libs', 'packages']
    .flatMap((group) => fs.readdirSync(path.join(WORKSPACE, group)).map((name) => `${group}/${name}`))
    .filter((dir) => fs.existsSync(path.join(WORKSPACE, dir, 'schemas.json')));
}

/** What a package's `generated/` folder should hold, by absolute path. */
export function generatedFiles(packageDir: string): Map<string, string> {
  const dir = path.join(WORKSPACE, packageDir);
  const targets = JSON.parse(fs.readFileSync(path.join(dir, 'schemas.json'), 'utf8')) as SchemaTarget[];
  const files = new Map<string, string>();
  const programs = new Map<string, tjs.Program>();
  for (const { source, type, name, validator } of targets) {
    const program = programs.get(source) ?? tjs.getProgramFromFiles([path.join(dir, source)], COMPILER_OPTIONS);
    programs.set(source, program);
    const schema = schemaOf(program, type);
    const base = path.join(dir, 'generated', name);
    files.set(`${base}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
    if (validator) files.set(`${base}.validate.js`, validatorOf(schema)).set(`${base}.validate.d.ts`, VALIDATOR_TYPES);
  }
  return files;
}
