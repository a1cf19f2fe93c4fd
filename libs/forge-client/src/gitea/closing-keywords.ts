const CODE = /```[^]*?(?:```|$)|~~~[^]*?(?:~~~|$)|`[^`\n]*`/g;
// These are Gitea's default keywords. The issue is `#4` or `owner/name#4`; a link closes nothing.
const CLOSING = /(?<![^\s([])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +([\w.-]+\/[\w.-]+)?#(\d{1,9})\b/gi;

/** The issues of `repo` that a pull request's title or description closes. Gitea's API does not list them. */
export function closedBy(text: string, repo: string): number[] {
  return [...text.replace(CODE, '\n').matchAll(CLOSING)]
    .filter(([, name = repo]) => name.toLowerCase() === repo.toLowerCase())
    .map(([, , number]) => Number(number));
}
