import type { IncomingHttpHeaders } from 'node:http';
import { CHECK_ADDRESS, ForgeError } from '../failure.js';
import { forbidden, notFound, serverFault, type Access } from '../http/replies.js';

interface GraphqlError {
  type?: string;
  message?: string;
  path?: (string | number)[];
}

type Fields = Record<string, unknown>;

export interface GraphqlAnswer {
  data?: { repository?: Fields | null } | null;
  errors?: GraphqlError[];
}

/** A query that GitHub gave up on. Only a smaller one is worth sending. */
export class TooHeavy extends ForgeError {
  constructor(access: Access, sign: string) {
    super('no-network', serverFault(access, sign).message);
  }
}

/** A rate limit in a 200 has the type `RATE_LIMITED` or `RATE_LIMIT`, or no type, or shows only in the headers. */
export function isRateLimit({ data, errors = [] }: GraphqlAnswer, headers: IncomingHttpHeaders): boolean {
  if ('retry-after' in headers && (errors.length > 0 || !data?.repository)) return true;
  // The request that spends the last point is still answered.
  if (headers['x-ratelimit-remaining'] === '0' && !data) return true;
  return errors.some(({ type = '', message = '' }) => type.startsWith('RATE_LIMIT') || /\brate limit/i.test(message));
}

/** The sign in a 200 that its query was too heavy, if there is one. Any data beside it has holes. */
export function overloadOf({ errors = [] }: GraphqlAnswer): string | undefined {
  const type = ['RESOURCE_LIMITS_EXCEEDED', 'MAX_NODE_LIMIT_EXCEEDED'].find((limit) =>
    errors.some((error) => error.type === limit),
  );
  const timedOut = errors.some(({ message = '' }) => /^Something went wrong|your request in time/.test(message));
  return type ?? (timedOut ? 'a GraphQL error' : undefined);
}

/** The fields of the query that the server's schema lacks. */
export function unknownFields({ errors = [] }: GraphqlAnswer): string[] {
  return errors.flatMap(({ message = '' }) => /^Field '(\w+)' doesn't exist on type/.exec(message)?.[1] ?? []);
}

/** A lookup by number that found nothing, or a node of a list that is gone. Its reader knows what the null means. */
function isAbsent({ type, path = [] }: GraphqlError): boolean {
  return type === 'NOT_FOUND' && (path.length === 2 || path.at(-2) === 'nodes');
}

/** Fields that lead to a commit, an issue or a repository. Each is null for a token that may not read its target. */
const LINKS = ['mergeCommit', 'commit', 'originalCommit', 'headRepository', 'closingIssuesReferences', 'parent'];

function isHiddenLink({ path = [] }: GraphqlError): boolean {
  // An error in the list itself would make the whole issue null, so only one in a blocker is let through.
  const isInBlocker = path.slice(0, -2).includes('blockedBy');
  return isInBlocker || LINKS.some((link) => path.includes(link));
}

/** A token may read pull requests and not their commits or checks. That leaves only CI unknown. */
function isInsideCommits({ path = [] }: GraphqlError): boolean {
  return path.slice(0, -1).includes('commits');
}

/** A hidden rollup is null, as is that of a commit with no checks, so the commits themselves have to go. */
function forgetCommits(data: unknown, { path = [] }: GraphqlError): void {
  const own = (value: unknown, key: string | number) =>
    value && Object.hasOwn(value, key) ? (value as Fields)[key] : null;
  const pull = path.slice(0, path.indexOf('commits')).reduce(own, data);
  if (pull) (pull as Fields)['commits'] = null;
}

function failureOf(access: Access, { type, path, message }: GraphqlError): ForgeError {
  if (type === 'NOT_FOUND') return notFound(access);
  if (type === 'FORBIDDEN' || type === 'INSUFFICIENT_SCOPES') return forbidden(access, message);
  const kind = type !== undefined && /^[A-Z_]{1,40}$/.test(type) ? type : 'a GraphQL error';
  // The path of an error in the query's own text starts with `query`.
  if (type !== undefined || path?.[0] === 'repository') return serverFault(access, kind);
  return new ForgeError(
    'malformed-answer',
    `${access.host} does not accept GitHub's GraphQL query; upgrade it if it is an old Enterprise server, or ${CHECK_ADDRESS}`,
  );
}

/** The repository's fields. GraphQL sends errors beside partial data, and only a few leave it usable. */
export function repositoryOf(access: Access, { data, errors = [] }: GraphqlAnswer): Fields {
  for (const error of errors) {
    if (!data) throw failureOf(access, error);
    if (isInsideCommits(error)) forgetCommits(data, error);
    else if (!isAbsent(error) && !isHiddenLink(error)) throw failureOf(access, error);
  }
  if (data?.repository) return data.repository;
  if (data?.repository === null) throw notFound(access);
  throw new ForgeError('malformed-answer', `${access.host} answered with no GraphQL data; ${CHECK_ADDRESS}`);
}
