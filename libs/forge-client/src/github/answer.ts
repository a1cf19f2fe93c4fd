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

export function isRateLimit({ type = '', message = '' }: GraphqlError): boolean {
  return type.startsWith('RATE_LIMIT') || /\brate limit/i.test(message);
}

/** A lookup by number that found nothing. The field is null, and its reader knows whether that is a fault. */
function isAbsentNumber({ type, path = [] }: GraphqlError): boolean {
  return type === 'NOT_FOUND' && path.length === 2;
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

function failureOf(access: Access, { type, path, message = '' }: GraphqlError): ForgeError {
  if (type === 'NOT_FOUND') return notFound(access);
  if (type === 'FORBIDDEN' || type === 'INSUFFICIENT_SCOPES') return forbidden(access);
  const kind = type !== undefined && /^[A-Z_]{1,40}$/.test(type) ? type : 'a GraphQL error';
  if (type !== undefined || path !== undefined || message.startsWith('Something went wrong')) {
    return serverFault(access, kind);
  }
  return new ForgeError('malformed-answer', `${access.host} does not accept GitHub's GraphQL query; ${CHECK_ADDRESS}`);
}

/** The repository's fields. GraphQL sends errors beside partial data, and only two kinds leave it usable. */
export function repositoryOf(access: Access, { data, errors = [] }: GraphqlAnswer): Fields {
  for (const error of errors) {
    if (isInsideCommits(error)) forgetCommits(data, error);
    else if (!isAbsentNumber(error)) throw failureOf(access, error);
  }
  if (data?.repository) return data.repository;
  if (data?.repository === null) throw notFound(access);
  throw new ForgeError('malformed-answer', `${access.host} answered with no GraphQL data; ${CHECK_ADDRESS}`);
}
