/** `issue-42`, `claude/issue-42-login` and `issues/42`. */
const NAMED = /(?:^|[/_-])(?:issues?|gh)[/_-]?(\d{1,9})(?:$|[/_-])/i;
/** GitHub's own `42-add-login`. A date, as in `2026-03-cleanup`, is no issue. */
const NUMBERED = /(?:^|\/)(\d{1,9})-(?!\d+(?:$|[-.]))[^/]+$/;

/** The issue that a branch is named after. */
export function issueOfBranch(branch: string): number | null {
  const [, number] = NAMED.exec(branch) ?? NUMBERED.exec(branch) ?? [];
  return number === undefined ? null : Number(number);
}
