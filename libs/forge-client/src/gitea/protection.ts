import { pathOf, type GiteaClient } from './client.js';
import type { BranchRecord, ProtectionRecord } from './records.js';

/** The rules for merging into a branch. Those of `ProtectionRecord` are absent when there are none, or `isHidden`. */
export interface Rules extends BranchRecord, Partial<ProtectionRecord> {
  isHidden: boolean;
}

const NO_RULES = { required_approvals: 0, enable_status_check: false, status_check_contexts: null };

/** Any reader sees whether a branch is protected. Only an administrator of the repository sees every rule. */
export async function readRules(client: GiteaClient, name: string): Promise<Rules> {
  const branch = await client.getUnless<BranchRecord, 404>(`${client.repoPath}/branches/${pathOf(name)}`, [404]);
  if (branch === 404) return { ...NO_RULES, isHidden: true };
  const ruleName = branch.effective_branch_protection_name;
  if (!branch.protected || !ruleName) return { ...branch, isHidden: branch.protected === true };
  const path = `${client.repoPath}/branch_protections/${encodeURIComponent(ruleName)}`;
  const rule = await client.getUnless<ProtectionRecord, number>(path, [401, 403, 404]);
  return typeof rule === 'number' ? { ...branch, isHidden: true } : { ...branch, ...rule, isHidden: false };
}
