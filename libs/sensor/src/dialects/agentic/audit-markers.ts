import type { Pull } from '@workflow-status/forge-client';
import { present, unique } from '../../util/collections.js';
import { proseLines } from '../../util/comment-lines.js';

/** What a pull request's trusted comments say of its head. Null values are unknown, or there is no open one. */
export interface AuditSignals {
  mergeReady: boolean | null;
  blocked: boolean;
  /** The commit that the newest review marker passed. */
  passedSha: string | null;
  /** That marker names the scope that it reviewed. */
  passScoped: boolean;
  ignoredMarkers: number;
  ignoredAuthors: string[];
}

interface Marker {
  name: string;
  sha: string;
  /** What follows the sha. */
  rest: string;
}

const MARKER =
  /<!-- (audit-pr:(?:merge-ready|blocked)|review-change:(?:pass|fail|needs-decision)) sha=([0-9a-f]{40})((?: [^\s=<>]+=[^\s<>]+){0,8}) -->/g;

const NO_AUDIT: AuditSignals = {
  mergeReady: null,
  blocked: false,
  passedSha: null,
  passScoped: false,
  ignoredMarkers: 0,
  ignoredAuthors: [],
};

function markersIn(body: string): Marker[] {
  if (!body.includes('<!--')) return [];
  return proseLines(body).flatMap((line) =>
    [...line.matchAll(MARKER)].map(([, name = '', sha = '', rest = '']) => ({ name, sha, rest })),
  );
}

/** Anyone can comment, so a marker counts only from an author who may write to the repository. The last one wins. */
export function readAuditMarkers(pull: Pull | null | undefined): AuditSignals {
  if (pull?.state !== 'open') return NO_AUDIT;
  const all = pull.comments.flatMap(({ body, trusted, author }) =>
    markersIn(body).map((marker) => ({ ...marker, trusted, author })),
  );
  const markers = all.filter(({ trusted }) => trusted);
  const ignored = all.filter(({ trusted }) => !trusted);
  const audit = markers.findLast(
    ({ name, sha }) => name === 'audit-pr:merge-ready' || (name === 'audit-pr:blocked' && sha === pull.headSha),
  );
  const atHead = audit?.sha === pull.headSha ? audit.name : null;
  const review = markers.findLast(({ name }) => name.startsWith('review-change:'));
  return {
    mergeReady: audit && pull.headSha === null ? null : atHead === 'audit-pr:merge-ready',
    blocked: atHead === 'audit-pr:blocked',
    passedSha:
      review?.name === 'review-change:pass' && review.rest.split(' ').includes('contract=v1') ? review.sha : null,
    passScoped: review?.rest.includes(' scope=') ?? false,
    ignoredMarkers: ignored.length,
    ignoredAuthors: unique(ignored.map(({ author }) => author).filter(present)),
  };
}
