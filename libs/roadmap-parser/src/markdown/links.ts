export interface Link {
  text: string;
  /** Empty for `[text]` alone. */
  url: string;
  /** The offset just after the link. */
  end: number;
}

// Neither part can run past the next link's opening bracket or parenthesis, which keeps the search linear.
const LINK = /\[([^[\]]*)\](?:\(([^()]*)\))?/g;
const PULL_URL = /\/pulls?\/(\d{1,15})(?!\d)/;
const ISSUE_URL = /\/issues\/(\d{1,15})(?!\d)/;

export function links(text: string): Link[] {
  if (!text.includes('[')) return [];
  return Array.from(text.matchAll(LINK), (match) => ({
    text: match[1] ?? '',
    url: match[2]?.trim().split(' ', 1)[0] ?? '',
    end: match.index + match[0].length,
  }));
}

/** The text with each `[text](url)` replaced, by its text unless `replace` says otherwise. */
export function reduceLinks(text: string, replace: (label: string, url: string) => string = (label) => label): string {
  if (!text.includes('](')) return text;
  return text.replace(LINK, (whole, label: string, url?: string) => (url === undefined ? whole : replace(label, url)));
}

/** The address of a link to a unit of another plan, which the caller has recognised: `[5](plan:libs/ui)`. */
export const planAddress = (plan: string): string => `plan:${plan}`;

/** The full id that such a link stands for in a dependency, such as `libs/ui:5`. Null for any other link. */
export function fullIdInLink(label: string, url: string): string | null {
  const plan = /^plan:(.+)/.exec(url)?.[1];
  const unit = label
    .replace(/[`*]/g, '')
    .trim()
    .replace(/^\S+: ?/, '');
  return plan === undefined ? null : `${plan}:${unit.replace(/\s+/g, '-')}`;
}

export function firstNumber(text: string, pattern: RegExp): number | null {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? null : Number(digits);
}

export const pullInUrl = (url: string) => firstNumber(url, PULL_URL);
export const issueInUrl = (url: string) => firstNumber(url, ISSUE_URL);

const REPO_URL =
  /\/([\w-][\w.-]{0,99})\/([\w.-]{1,100})\/(?:-\/)?(?:(?:issues|pulls?|merge_requests|discussions)\/\d+(?![\w.-])|(?:blob|tree|commit)\/)/;

/** The `owner/name`, in lower case, that the address of an issue, a pull request or a file on a forge names. */
export function repoInUrl(url: string): string | null {
  const path = url.trim().replace(/^https?:\/\/[^/]*/i, '');
  const [found, owner, name = ''] = REPO_URL.exec(path) ?? [];
  // A relative path stays in this repository, unless it climbs out to another's issues.
  const leavesRepository = path !== url.trim() || (/^(?:\.\.)?\//.test(path) && /\d$/.test(found ?? ''));
  return owner && leavesRepository && /[^.]/.test(name) ? `${owner}/${name}`.toLowerCase() : null;
}

/** The issues that a text names as `#12` or by URL. `PR #12` and links to pull requests name none. */
export function mentionedIssues(text: string): number[] {
  const withoutPulls = reduceLinks(text, (label, url) => (pullInUrl(url) === null ? `${label} ${url}` : ''));
  const mentions = withoutPulls.replace(/[`*]/g, '').matchAll(/(?:(?<!\bPR |&)#|\/issues\/)(\d{1,15})(?!\w)/gi);
  return [...new Set(Array.from(mentions, (match) => Number(match[1])))];
}
