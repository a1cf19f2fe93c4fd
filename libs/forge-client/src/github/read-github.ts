import type { Transport } from '../http/transport.js';
import type { Wanted } from '../query.js';
import type { ReadOptions } from '../read-options.js';
import type { SnapshotFile } from '../snapshot-file.js';
import type { ForgeTarget } from '../target.js';
import { githubClient } from './client.js';
import { Collector } from './collector.js';
import { findToken } from './find-token.js';
import { hostOf } from './hosts.js';
import { lookupRunner } from './lookups.js';

const NEEDS = 'the repo scope, or read access to issues and pull requests, and any single sign-on approval';

export async function readGitHub(
  target: ForgeTarget,
  wanted: Wanted,
  transport: Transport,
  options: ReadOptions,
): Promise<SnapshotFile> {
  const token = await findToken(hostOf(target.url), options, transport.signal);
  const access = { host: transport.host, repo: target.repo, token, needs: NEEDS };
  const { run, lacks } = lookupRunner(githubClient(target.url, access, transport), access);
  const collector = new Collector(wanted);
  await run(collector.lookups());
  await run(collector.references());
  await run(collector.stragglers());
  const unsupportedLinks = (['blockedBy', 'parent'] as const).filter((link) => lacks.has(link));
  return { ...collector.snapshot, ...(unsupportedLinks.length > 0 && { unsupportedLinks }) };
}
