/** `.workflow-status.json`, at the root. A flag wins over it. */
export interface ConfigFile {
  $schema?: string;
  /** Which commands to recommend. `auto`, the default, detects them. */
  dialect?: 'auto' | 'staged' | 'lane';
  /** Whether a missing repository-state ledger blocks. By default it does in staged and not in lane. */
  repositoryState?: 'required' | 'optional';
  /**
   * The branch that units merge into.
   * @minLength 1
   */
  defaultBranch?: string;
}
