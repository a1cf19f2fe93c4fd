import { GraphQLError } from 'graphql';

const DAY_ONE = '2026-01-01T00:00:00Z';
const ROLLUP = { green: 'SUCCESS', red: 'FAILURE', pending: 'PENDING' };

const DECISION = { approved: 'APPROVED', 'changes-requested': 'CHANGES_REQUESTED', required: 'REVIEW_REQUIRED' };
const MERGEABLE = { true: 'MERGEABLE', false: 'CONFLICTING' };

const MERGE_STATUS = { true: 'CLEAN', false: 'DIRTY' };

const failure = (type, message) => new GraphQLError(message, { extensions: { type } });

const hidden = () => failure('FORBIDDEN', 'Resource not accessible by personal access token');

function only(args, ...known) {
  const unknown = Object.keys(args).filter((name) => !known.includes(name));
  if (unknown.length > 0) throw new Error(`the double does not implement ${unknown.join(', ')}`);
}

/** As on GitHub, a cursor names an item and not a position, so it holds while the list changes. */
function connection(all, { first, last, after }, matches = () => true) {
  const rest = all.slice(after ? all.findIndex((item) => item.cursor === after) + 1 : 0).filter(matches);
  const nodes = last ? rest.slice(-last) : rest.slice(0, first);
  return {
    totalCount: all.filter(matches).length,
    nodes: nodes.map((node) => (node.gone ? null : node.forbidden ? hidden() : node)),
    pageInfo: { hasNextPage: !last && rest.length > first, endCursor: nodes.at(-1)?.cursor ?? null },
  };
}

const thread = (items) => (args) => {
  // The schema has defaults for the last three.
  only(args, 'first', 'last', 'after', 'orderBy', 'userLinkedOnly', 'excludeUserLinked');
  return connection(
    items.map((item, index) => ({ ...item, cursor: `at-${index}` })),
    args,
  );
};

function sorted(nodes, { field, direction } = { field: 'CREATED_AT', direction: 'ASC' }) {
  const key = { CREATED_AT: 'createdAt', UPDATED_AT: 'updatedAt' }[field];
  const ascending = nodes.toSorted((a, b) => Date.parse(a[key]) - Date.parse(b[key]) || a.number - b.number);
  return direction === 'ASC' ? ascending : ascending.reverse();
}

function actor(author) {
  if (!author) return null;
  const login = author.replace('[bot]', '');
  return { __typename: login === author ? 'User' : 'Bot', login };
}

function commentNode({ body = '', trusted, author, association, createdAt, gone }) {
  return {
    gone,
    body,
    author: actor(author),
    authorAssociation: association ?? (trusted ? 'MEMBER' : 'NONE'),
    createdAt: createdAt ?? DAY_ONE,
  };
}

function entryNode({ number, state, title = '', createdAt, updatedAt, mergedAt, comments = [], gone }) {
  return {
    gone,
    cursor: `number-${number}`,
    number,
    title,
    state: state.toUpperCase(),
    createdAt: createdAt ?? DAY_ONE,
    updatedAt: updatedAt ?? mergedAt ?? createdAt ?? DAY_ONE,
    comments: thread(comments.map(commentNode)),
  };
}

const repositoryNode = (nameWithOwner) => ({ nameWithOwner });

/** A link is the number of an issue here, or `{ repo, number }`. */
const linkNode = (repo, link) => ({ number: link.number ?? link, repository: repositoryNode(link.repo ?? repo) });

function contextsOf({ checkRuns, statuses, checks = [], ci, rollup = ROLLUP[ci], hiddenChecks }) {
  const counted = (counts) => Object.entries(counts).map(([state, count]) => ({ state, count }));
  const nodes = checks.map(({ name, url, conclusion, state }) =>
    state
      ? { __typename: 'StatusContext', context: name, targetUrl: url, state }
      : { __typename: 'CheckRun', name, detailsUrl: url, conclusion },
  );
  const runs = checkRuns ?? { [rollup === 'FAILURE' ? 'FAILURE' : 'SUCCESS']: 1 };
  return (args) => ({
    ...thread(nodes)(args),
    ...(hiddenChecks && { nodes: hidden }),
    checkRunCountsByState: counted({ SKIPPED: 0, CANCELLED: 0, ...runs }),
    statusContextCountsByState: counted({ FAILURE: 0, ...statuses }),
  });
}

function pullNode(repo, pull, noIssues) {
  const headRefOid = pull.headSha ?? String(pull.number).padStart(40, '0');
  const state = pull.rollup ?? ROLLUP[pull.ci];
  const contexts = contextsOf(pull);
  const statusCheckRollup = state === 'hidden' ? hidden : state && { state, contexts };
  const commitOf = (oid) => (pull.noCommits ? hidden : oid && { oid, statusCheckRollup });
  const reviews = (pull.reviews ?? []).map(({ commit = headRefOid, ...rest }) => ({
    url: 'https://example.com/review',
    createdAt: DAY_ONE,
    ...rest,
    commit: commitOf(commit),
  }));
  const threads = (pull.threads ?? []).map(({ isResolved = false, commit = headRefOid, state, ...comment }) => ({
    isResolved,
    comments: thread([
      {
        ...commentNode(comment),
        state: state ?? 'SUBMITTED',
        url: 'https://example.com/thread',
        originalCommit: commitOf(commit),
      },
    ]),
  }));
  return {
    ...entryNode(pull),
    url: pull.url ?? `https://github.example.com/${repo}/pull/${pull.number}`,
    headRefName: pull.headRef ?? `topic-${pull.number}`,
    headRefOid,
    isCrossRepository: pull.fromFork ?? false,
    mergedAt: pull.state === 'merged' ? (pull.mergedAt ?? DAY_ONE) : null,
    baseRefName: pull.baseRef ?? 'main',
    mergeCommit: commitOf(pull.mergeSha),
    isDraft: pull.draft ?? false,
    mergeable: MERGEABLE[pull.mergeable] ?? 'UNKNOWN',
    mergeStateStatus: pull.mergeStatus ?? MERGE_STATUS[pull.mergeable] ?? 'UNKNOWN',
    isInMergeQueue: pull.inQueue ?? false,
    autoMergeRequest: pull.autoMerge ? { enabledAt: DAY_ONE } : null,
    author: actor(pull.author),
    repository: repositoryNode(repo),
    headRepository: pull.headRepo === null ? null : repositoryNode(pull.headRepo ?? repo),
    closingIssuesReferences: noIssues ? hidden : thread((pull.closes ?? []).map((link) => linkNode(repo, link))),
    reviewThreads: thread(threads),
    reviewDecision: DECISION[pull.review],
    latestOpinionatedReviews: ({ writersOnly, ...args }) =>
      thread(reviews.filter(({ reader }) => !(writersOnly && reader)))(args),
    commits: thread([{ commit: commitOf(pull.lastCommit ?? headRefOid) }]),
  };
}

/** A blocker is a number, `{ repo, number, state }`, or `null` or `omitted` for the two ways of hiding one. */
function linksOf(repo, { number, blockedBy = [], parent }, all) {
  const stateOf = (link) => (link.state ?? all.find((other) => other.number === link).state).toUpperCase();
  const blockers = blockedBy
    .filter((link) => link !== 'omitted')
    .map((link) => (link ? { ...linkNode(repo, link), state: stateOf(link) } : { forbidden: true }));
  const open = blockedBy.filter((link) => link === 'omitted' || (link && stateOf(link) === 'OPEN'));
  const children = () => all.filter((other) => other.parent === number);
  return {
    blockedBy: thread(blockers),
    issueDependenciesSummary: { blockedBy: open.length },
    parent: parent && linkNode(repo, parent),
    subIssuesSummary: () => ({
      total: children().length,
      completed: children().filter(({ state }) => state === 'closed').length,
    }),
  };
}

function issueNode(repo, issue, all) {
  const labels = issue.labels === null ? null : thread((issue.labels ?? []).map((name) => ({ name, gone: !name })));
  const actors = (issue.assignees ?? []).map(actor);
  return {
    ...entryNode(issue),
    ...linksOf(repo, issue, all),
    body: issue.body ?? '',
    labels,
    labelNames: (issue.labels ?? []).map((name) => name?.toLowerCase()),
    stateReason: issue.reopenedAt ? 'REOPENED' : issue.stateReason?.toUpperCase().replace('-', '_'),
    timelineItems: () => ({ nodes: [{ __typename: 'ReopenedEvent', createdAt: issue.reopenedAt }] }),
    repository: repositoryNode(repo),
    assignedActors: thread(actors),
    assignees: thread(actors.filter(({ __typename }) => __typename === 'User')),
    milestone: issue.milestone && { title: issue.milestone },
  };
}

const byNumber = (nodes, kind) => (args) =>
  nodes.find((node) => node.number === args.number && !node.gone) ??
  failure('NOT_FOUND', `Could not resolve to ${kind} with the number of ${args.number}.`);

/** The root resolvers for a world, as it is now. */
export function rootOf(repo, world) {
  const pulls = (world.pulls ?? []).map((pull) => pullNode(repo, pull, world.noIssues));
  const issues = (world.issues ?? []).map((issue, _index, all) => issueNode(repo, issue, all));
  const repository = {
    pullRequest: byNumber(pulls, 'a PullRequest'),
    issue: byNumber(issues, 'an Issue'),
    pullRequests(args) {
      only(args, 'first', 'after', 'states', 'headRefName', 'orderBy');
      const { states, headRefName } = args;
      const matches = (node) =>
        (states?.includes(node.state) ?? true) && (headRefName ?? node.headRefName) === node.headRefName;
      return connection(sorted(pulls, args.orderBy), args, matches);
    },
    issues(args) {
      if (world.noIssues) return hidden();
      only(args, 'first', 'after', 'states', 'labels', 'filterBy', 'orderBy');
      const since = Date.parse(args.filterBy?.since ?? '1970-01-01');
      const matches = (node) =>
        (args.states?.includes(node.state) ?? true) &&
        (args.labels?.some((name) => node.labelNames.includes(name.toLowerCase())) ?? true) &&
        Date.parse(node.updatedAt) >= since;
      return connection(sorted(issues, args.orderBy), args, matches);
    },
  };
  return {
    repository: ({ owner, name }) =>
      `${owner}/${name}` === repo ? repository : failure('NOT_FOUND', 'Could not resolve to a Repository.'),
  };
}
