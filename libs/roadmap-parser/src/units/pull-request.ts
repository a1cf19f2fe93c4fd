import { firstNumber, links, pullInUrl, type Link } from '../markdown/links.js';
import { flatten, plain } from '../text.js';

/** The pull request that a row links. */
export interface PullRequestLink {
  number: number;
  /** Null unless the row gives an absolute `http` or `https` address. */
  url: string | null;
}

export interface PullRequestCells {
  status: string;
  pr: string;
  issue: string;
  summary: string;
}

function toPullRequest(number: number | null, url = ''): PullRequestLink | null {
  if (number === null) return null;
  return { number, url: /^https?:\/\/[^\s<>"]+$/.test(url) && flatten(url) === url ? url : null };
}

const byUrl = ({ url }: Link) => toPullRequest(pullInUrl(url), url);

function byTextOrUrl(link: Link): PullRequestLink | null {
  if (link.url.includes('/issues/')) return null;
  return toPullRequest(firstNumber(plain(link.text), /^(?:PR ?)?#(\d{1,15})\b/i), link.url) ?? byUrl(link);
}

function firstLinked(cell: string, read: (link: Link) => PullRequestLink | null): PullRequestLink | null {
  return links(cell).map(read).find(Boolean) ?? null;
}

function bare(cell: string, pattern: RegExp): PullRequestLink | null {
  if (!/\d/.test(cell)) return null;
  const text = plain(cell);
  const url = text.split(/[ <>()]/).find((word) => pullInUrl(word) !== null);
  return url === undefined ? toPullRequest(firstNumber(text, pattern)) : toPullRequest(pullInUrl(url), url);
}

/** `PR: [#31](…)`, wherever it stands. */
function labelledLink(summary: string): PullRequestLink | null {
  const label = /\bPR[*_]{0,2}:[*_]{0,2} ?(?=\[)/.exec(summary);
  const [link] = label ? links(summary.slice(label.index)) : [];
  return link ? byTextOrUrl(link) : null;
}

/** Any other link in the middle of a summary is prose. */
function endingLink(summary: string): PullRequestLink | null {
  const last = links(summary).at(-1);
  return last && !/[^\s.`*)]/.test(summary.slice(last.end)) ? byUrl(last) : null;
}

export function readPullRequest({ status, pr, issue, summary }: PullRequestCells): PullRequestLink | null {
  // Without a PR cell, only a link, an address or a `#` can name one.
  if (pr === '' && !/[[/#]/.test(status + issue + summary)) return null;
  return (
    firstLinked(status, byTextOrUrl) ??
    firstLinked(pr, byTextOrUrl) ??
    bare(pr, /^(?:PR ?)?#?(\d{1,15})\b/i) ??
    firstLinked(issue, byUrl) ??
    labelledLink(summary) ??
    endingLink(summary) ??
    bare(status, /· PR #(\d{1,15})\b/i)
  );
}
