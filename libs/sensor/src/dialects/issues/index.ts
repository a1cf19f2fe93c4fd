// The forge's issues as the plan.
import type { DialectModule } from '../../model/dialect.js';
import { issueOfBranch } from './branches.js';

/** An issue that is still open after its pull request merged is nearly always a recent one. */
const RECENT_MERGES = 100;

export const issues: DialectModule = {
  name: 'issues',
  markers: [],
  detect: async () => false,
  forgeQuery: ({ readyLabel }, branches) => ({
    planLabel: readyLabel,
    openIssues: false,
    pulls: [],
    branches: branches.filter((name) => issueOfBranch(name) !== null),
    closedIssuesSince: null,
    mergedSince: null,
    mergedLimit: RECENT_MERGES,
  }),
  open: async (documents, conventions, forge) =>
    (await import('./dialect.js')).openIssues(documents, conventions, forge),
};
