/** What to read beyond the open pull requests and open issues, which are always read whole. */
export interface ForgeQuery {
  /** Pull requests to read however old they are. A number that is no pull request is left out of the snapshot. */
  pulls: number[];
  /** Head branches whose pull requests to read, in any state and however old. */
  branches: string[];
  /** Also read the closed issues created at or after this ISO day or time. Null reads none. */
  closedIssuesSince: string | null;
  /** Also read the pull requests merged on or after this ISO day, in UTC. Null reads every merged one. */
  mergedSince: string | null;
}
