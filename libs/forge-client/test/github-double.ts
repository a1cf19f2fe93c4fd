import {
  buildClientSchema,
  execute,
  getNamedType,
  parse,
  TypeInfo,
  validate,
  valueFromASTUntyped,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import fs from 'node:fs';
import { rootOf } from './github-world.js';
import { send, serve } from './loopback.js';

export { faults } from './loopback.js';

const published = new URL('../../../node_modules/@octokit/graphql-schema/schema.json', import.meta.url);
const schema = buildClientSchema(JSON.parse(fs.readFileSync(published, 'utf8')));

const MAX_NODES = 500_000;

// Validation is most of the double's work, and the same texts recur, since values come as variables.
const compiled = new Map();
function compile(query) {
  if (!compiled.has(query)) {
    const document = parse(query);
    compiled.set(query, { document, invalid: validate(schema, document).map((error) => error.message) });
  }
  return compiled.get(query);
}

/** A query's nodes and points by GitHub's published formulas, and the rules that it breaks: GitHub's, and queries only. */
function weigh(document, variables) {
  const errors = [];
  const types = new TypeInfo(schema);
  const sizes = [1];
  let nodes = 0;
  let fetches = 0;
  const isConnection = () => getNamedType(types.getType()).name.endsWith('Connection');
  const visitor = {
    OperationDefinition({ operation }) {
      if (operation !== 'query') errors.push(`a ${operation} is refused`);
    },
    FragmentSpread() {
      errors.push('the double cannot count the nodes of a fragment');
    },
    Field: {
      enter(field) {
        if (!isConnection()) return;
        const bound = field.arguments.find(({ name }) => ['first', 'last'].includes(name.value));
        const size = bound && valueFromASTUntyped(bound.value, variables);
        if (!(size >= 1 && size <= 100)) errors.push(`${field.name.value} needs a first or last of 1 to 100`);
        fetches += sizes.at(-1);
        sizes.push(sizes.at(-1) * size);
        nodes += sizes.at(-1);
      },
      leave() {
        if (isConnection()) sizes.pop();
      },
    },
  };
  visit(document, visitWithTypeInfo(types, visitor));
  if (nodes > MAX_NODES) errors.push(`${nodes} nodes are more than ${MAX_NODES}`);
  return { errors, nodes, points: Math.max(1, Math.round(fetches / 100)) };
}

/** The `nodes` and `points` of a request that the double logged. */
export function costOf({ body }) {
  const { query, variables } = JSON.parse(body);
  return weigh(compile(query).document, variables);
}

/** The errors of an older server, whose schema lacks these fields. */
function unknownFields(document, lacks) {
  const errors = [];
  visit(document, {
    Field({ name: { value } }) {
      if (!lacks.includes(value)) return;
      errors.push({
        path: ['query', 'repository', 'commits', value],
        message: `Field '${value}' doesn't exist on type 'T'`,
      });
    },
  });
  return errors;
}

async function answer(repo, world, { query, variables }) {
  const { document, invalid } = compile(query);
  const unknown = unknownFields(document, world.lacks ?? []);
  if (unknown.length > 0) return { errors: unknown };
  const refused = invalid.length > 0 ? invalid : weigh(document, variables).errors;
  if (refused.length > 0) return { errors: refused.map((message) => ({ message })) };
  const { data, errors } = await execute({
    schema,
    document,
    variableValues: variables,
    rootValue: rootOf(repo, world),
  });
  return { data, errors: errors?.map(({ extensions, path, message }) => ({ type: extensions.type, path, message })) };
}

/**
 * GitHub Enterprise's GraphQL endpoint on loopback, executing against GitHub's published schema.
 *
 * `world` has the form of a snapshot file and may be changed at any time. Beyond that form, an entry may have
 * `updatedAt` or be `gone` (a null node), and a comment may have an `association`. A pull may have a `lastCommit`, a
 * `rollup` (GitHub's word, or `hidden`), `checkRuns` and `statuses` (counts by state), `checks` (`{ name, url }` with
 * a run's `conclusion` or a status's `state`), `reviews` (`{ state, commit, reader }`), `threads` (a comment with
 * `isResolved` and `commit`), a `mergeStatus` (GitHub's word), `inQueue` and `autoMerge`. `noCommits` and `hiddenChecks`
 * on a pull, and `noIssues` on the world, are for a token that may not read those. The world's `lacks` lists the fields
 * that an older server does not have.
 *
 * `script(a, b)` has the next requests answered by those `faults`, and `always(a)` all later ones. A step is given
 * the response and a function that answers properly.
 */
export async function startGitHub(
  world = {},
  { repo = 'acme/shop', token = 'ghp_doubleSecret', tls = undefined } = {},
) {
  const steps = [];
  let standing = null;
  const server = await serve((request, response) => {
    const proceed = async () => {
      if (request.method !== 'POST' || request.path !== '/api/graphql')
        return send(response, 404, { message: 'Not Found' });
      if (request.headers.authorization?.split(' ')[1] !== token)
        return send(response, 401, { message: 'Bad credentials' });
      return send(response, 200, await answer(repo, world, JSON.parse(request.body)));
    };
    const step = steps.shift() ?? standing;
    return step ? step(response, proceed) : proceed();
  }, tls);
  const url = `${server.origin}/api/v3`;
  return {
    ...server,
    world,
    token,
    target: { forge: 'github', url, repo },
    env: { GH_TOKEN: token },
    flags: ['--forge', 'github', '--forge-url', url, '--forge-repo', repo],
    script: (...next) => steps.push(...next),
    always: (step) => (standing = step),
  };
}
