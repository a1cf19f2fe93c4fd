import { execFile } from 'node:child_process';
import { ForgeError } from '../failure.js';
import type { ReadOptions } from '../read-options.js';
import type { Env } from '../target.js';
import { tokenFromEnv, tokenOf, type Token } from '../token.js';
import { findGh } from './find-gh.js';
import { configuredHost, isCloudHost } from './hosts.js';

const CLOUD = ['GH_TOKEN', 'GITHUB_TOKEN'];
const ENTERPRISE = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];

/** The variables whose token a host may get, in order. */
export function tokenVariables(host: string, env: Env): string[] {
  if (isCloudHost(host)) return CLOUD;
  const configured = configuredHost(env);
  if (host === configured) return ENTERPRISE;
  // Only --forge-url leads here. The enterprise token is not for this host if GH_HOST names another.
  return configured === null ? [...ENTERPRISE, ...CLOUD] : CLOUD;
}

/** Empty when `gh` is absent or has no login for the host. */
async function askGh(host: string, reading: ReadOptions, signal: AbortSignal): Promise<string> {
  const gh = findGh(reading);
  if (gh === undefined) return '';
  // Given the variables, `gh` would hand back a token that `tokenVariables` kept from this host.
  const kept = Object.entries(reading.env).filter(([name]) => !CLOUD.includes(name) && !ENTERPRISE.includes(name));
  const options = { env: Object.fromEntries(kept), windowsHide: true };
  return new Promise((resolve) => {
    const child = execFile(gh, ['auth', 'token', `--hostname=${host}`], options, (error, stdout) => {
      resolve(error ? '' : stdout);
    });
    // The `signal` option of execFile only asks with SIGTERM, and a locked key ring can ignore that.
    signal.addEventListener('abort', () => {
      child.kill('SIGKILL');
      child.stdout?.destroy();
      child.stderr?.destroy();
    });
  });
}

/** Finds the token for a host as the `gh` CLI does. */
export async function findToken(host: string, options: ReadOptions, signal: AbortSignal): Promise<Token> {
  const { env } = options;
  const variables = tokenVariables(host, env);
  const token = tokenFromEnv(env, variables) ?? tokenOf(await askGh(host, options, signal), '`gh auth token`');
  if (token !== null) return token;
  if (signal.aborted) throw new ForgeError('timeout', `\`gh auth token\` did not answer in time; set ${variables[0]}`);
  throw new ForgeError(
    'auth',
    `there is no token for ${host}; set ${variables[0]}, run \`gh auth login\`, or use --offline`,
  );
}
