import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const NOBODY = 65534;

function giteaBinary() {
  const onPath = (process.env.PATH ?? '').split(path.delimiter).map((dir) => path.join(dir, 'gitea'));
  const found = (process.env.GITEA_BIN ? [process.env.GITEA_BIN] : onPath).find((file) => fs.existsSync(file));
  if (found) return path.resolve(found);
  throw new Error(
    'This suite needs Gitea: put `gitea` on PATH or name it in GITEA_BIN. ' +
      'To install it: micromamba create -y -p DIR -c conda-forge gitea=1.25.5',
  );
}

async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

const settings = (home, port) => `
WORK_PATH = ${home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[time]
DEFAULT_UI_LOCATION = Asia/Tokyo
[log]
LEVEL = Error
`;

/** Calls `attempt` until it stops throwing, for what Gitea does in the background. */
export async function eventually(attempt) {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === 240) throw error;
      await sleep(250);
    }
  }
}

/** A real Gitea on loopback, with a database of its own. Its times are not in UTC, as on many servers. */
export async function startGitea(moreSettings = '') {
  const binary = giteaBinary();
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'workflow-status-gitea-'));
  const port = await freePort();
  const config = path.join(home, 'app.ini');
  fs.writeFileSync(config, settings(home, port) + moreSettings);
  // Gitea refuses to run as root.
  const identity = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (identity.uid) for (const file of [home, config]) fs.chownSync(file, NOBODY, NOBODY);
  const user = identity.uid ? 'nobody' : os.userInfo().username;
  const options = { ...identity, cwd: home, env: { PATH: process.env.PATH, HOME: home, USER: user, TZ: 'Asia/Tokyo' } };
  const gitea = (...args) => promisify(execFile)(binary, ['--config', config, ...args], options);

  await gitea('migrate');
  const password = 'only-for-this-test';
  await gitea(
    ...`admin user create --admin --username site-admin --email admin@example.com --password ${password}`.split(' '),
  );
  const server = spawn(binary, ['--config', config, 'web'], { ...options, stdio: 'ignore' });
  const exited = once(server, 'exit');
  const stop = async () => {
    server.kill('SIGKILL');
    await exited;
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };

  const origin = `http://127.0.0.1:${port}`;
  const url = `${origin}/api/v1`;
  const client = (authorization) => async (route, body) => {
    const [method, resource] = route.split(' ');
    const headers = { authorization, 'content-type': 'application/json' };
    const response = await fetch(url + resource, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${route} gave ${response.status}: ${text}`);
    return text ? JSON.parse(text) : null;
  };
  const signedIn = (name) => client(`Basic ${btoa(`${name}:${password}`)}`);
  const admin = signedIn('site-admin');
  await eventually(() => admin('GET /version')).catch((error) => stop().then(() => Promise.reject(error)));

  /** A new account that is no administrator. `api('POST /path', body)` acts as that account. */
  async function addUser(name) {
    await admin('POST /admin/users', {
      username: name,
      email: `${name}@example.com`,
      password,
      must_change_password: false,
    });
    const tokenWith = async (...scopes) =>
      (await signedIn(name)(`POST /users/${name}/tokens`, { name: scopes.join(), scopes })).sha1;
    const token = await tokenWith('all');
    const pushUrl = (repo) => `http://${name}:${token}@127.0.0.1:${port}/${repo}.git`;
    return { name, token, tokenWith, pushUrl, api: client(`token ${token}`) };
  }

  return { origin, url, admin, addUser, stop };
}
