/** The part of JSON Schema that our types give rise to. */
export interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  minLength?: number;
  pattern?: string;
  items?: Schema | Schema[];
  minItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  definitions?: Record<string, Schema>;
}

const literal = (value: unknown) => JSON.stringify(value);
const all = (tests: string[]) => `(${tests.join(' && ') || 'true'})`;
const any = (tests: string[]) => `(${tests.join(' || ') || 'false'})`;

// Keywords that test nothing, or that `typeTest` and `test` read. Any other makes the predicate say no.
const KNOWN = new Set([
  ...['$schema', 'description', 'definitions', '$ref', 'anyOf', 'enum', 'const', 'type'],
  ...['minLength', 'pattern', 'items', 'minItems', 'properties', 'required', 'additionalProperties'],
]);

function objectTest({ properties = {}, required = [], additionalProperties: others = true }: Schema, value: string) {
  const at = (key: string) => `${value}[${literal(key)}]`;
  const tests = [`isObject(${value})`];
  for (const key of required) tests.push(`${at(key)} !== undefined`);
  for (const [key, schema] of Object.entries(properties)) {
    tests.push(any([...(required.includes(key) ? [] : [`${at(key)} === undefined`]), test(schema, at(key))]));
  }
  if (others === false) {
    const optional = Object.keys(properties).filter((key) => !required.includes(key));
    const counts = optional.map((key) => `(${at(key)} !== undefined)`);
    tests.push(`Object.keys(${value}).length === ${[required.length, ...counts].join(' + ')}`);
  } else if (others !== true) {
    tests.push(`Object.values(${value}).every((item) => ${test(others, 'item')})`);
  }
  return all(tests);
}

function arrayTest({ items = {}, minItems }: Schema, value: string): string {
  const tests = [`Array.isArray(${value})`];
  if (minItems) tests.push(`${value}.length >= ${minItems}`);
  if (Array.isArray(items)) tests.push(...items.map((item, index) => test(item, `${value}[${index}]`)));
  // Unlike `every`, `findIndex` visits the holes of an array.
  else tests.push(`${value}.findIndex((item) => !${test(items, 'item')}) < 0`);
  return all(tests);
}

function stringTest({ minLength, pattern }: Schema, value: string): string {
  const tests = [`typeof ${value} === 'string'`];
  // The schema counts code points, each of which may take two units.
  if (minLength) tests.push(`${value}.length >= ${2 * minLength - 1}`);
  if (pattern) tests.push(`${String(new RegExp(pattern, 'u'))}.test(${value})`);
  return all(tests);
}

function typeTest(type: string, schema: Schema, value: string): string {
  if (type === 'object') return objectTest(schema, value);
  if (type === 'array') return arrayTest(schema, value);
  if (type === 'string') return stringTest(schema, value);
  if (type === 'null') return `${value} === null`;
  if (type === 'boolean') return `typeof ${value} === 'boolean'`;
  return `Number.${type === 'integer' ? 'isInteger' : 'isFinite'}(${value})`;
}

function test(schema: Schema, value: string): string {
  const { $ref, anyOf, type, enum: choices, const: only } = schema;
  if (Object.keys(schema).some((keyword) => !KNOWN.has(keyword))) return 'false';
  const tests = [];
  if ($ref) tests.push(`definitions[${literal(decodeURIComponent($ref.replace('#/definitions/', '')))}](${value})`);
  if (anyOf) tests.push(any(anyOf.map((choice) => test(choice, value))));
  if (type) tests.push(any([type].flat().map((name) => typeTest(name, schema, value))));
  if (choices) tests.push(any(choices.map((choice) => `${value} === ${literal(choice)}`)));
  if (only !== undefined) tests.push(`${value} === ${literal(only)}`);
  return all(tests);
}

/**
 * A module that exports `surelyValid(data)`. It has no errors to word, so it is a fraction of the size of ajv's code,
 * and in a short run compiling is the main cost. It may say no to valid data, but never yes to invalid data.
 */
export function predicateSource(schema: Schema): string {
  const definitions = Object.entries(schema.definitions ?? {}).map(
    ([name, definition]) => `${literal(name)}: (data) => ${test(definition, 'data')}`,
  );
  return `
    const isObject = (data) => typeof data === 'object' && data !== null && !Array.isArray(data);
    const definitions = { ${definitions.join(',')} };
    export const surelyValid = (data) => ${test(schema, 'data')};`;
}
