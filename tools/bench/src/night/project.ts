// A repository on Gitea with one required check and one required review, and the people around it.
import { eventually, Repo, scratchDir, table, type Gitea, type GiteaApi } from '@workflow-status/fixtures';
import path from 'node:path';
import { PLAN } from './script.js';

/** A unit's name, and the numbers of those that it depends on. */
export type Row = [name: string, ...needs: number[]];

export interface Pull {
  number: number;
  head: { ref: string; sha: string };
}

export async function hostProject(gitea: Gitea, rows: readonly Row[]) {
  const [owner, reviewer] = [await gitea.addUser('owner'), await gitea.addUser('reviewer')];
  const onRepo =
    (user: typeof owner): GiteaApi =>
    (route, body) =>
      user.api(route.replace(' ', ' /repos/owner/shop'), body);
  const [api, review] = [onRepo(owner), onRepo(reviewer)];
  await owner.api('POST /user/repos', { name: 'shop', default_branch: 'main' });
  await api('PUT /collaborators/reviewer', { permission: 'write' });

  const cells = rows.map(([name, ...needs], at) => [String(at + 1), name, 'planned', needs.join(', ')]);
  const lead = Repo.init().commit({ [PLAN]: table(['ID', 'Feature', 'Status', 'Depends on'], cells) });
  const remote = owner.pushUrl('owner/shop');
  lead.git('remote', 'add', 'origin', remote);
  lead.push();
  const protection = { enable_status_check: true, status_check_contexts: ['test'], required_approvals: 1 };
  await api('POST /branch_protections', { rule_name: 'main', ...protection });

  const checked = new Set<string>();
  const openPulls = () => api<Pull[]>('GET /pulls?state=open&limit=50');
  // Gitea takes in the first push later, and has no list of pull requests until then.
  await eventually(openPulls);

  function conflictsOf({ head }: Pull): string[] {
    lead.git('fetch', '--quiet', '--prune');
    try {
      lead.git('merge-tree', '--write-tree', '--name-only', '--no-messages', 'origin/main', head.sha);
      return [];
    } catch (error) {
      const { status, stdout } = error as { status: number; stdout: string };
      if (status !== 1) throw error;
      return stdout.trim().split('\n').slice(1);
    }
  }

  return {
    /** The clone of the person who merges. */
    lead,
    api: `${gitea.url}/repos/owner/shop`,
    token: owner.token,
    flags: ['--forge', 'gitea', '--forge-url', gitea.url, '--forge-repo', 'owner/shop', '--forge-timeout', '60'],
    openPulls,

    clone(): Repo {
      const dir = path.join(scratchDir(), 'shop');
      lead.git('clone', '--quiet', '--template=', remote, dir);
      return new Repo(dir);
    },

    /** Reports the check on each new head. Resolves to the pull requests that pass. */
    async runCi(isRed: (pull: Pull) => boolean): Promise<Pull[]> {
      const pulls = await openPulls();
      for (const pull of pulls.filter(({ head }) => !checked.has(head.sha))) {
        await api(`POST /statuses/${pull.head.sha}`, { context: 'test', state: isRed(pull) ? 'failure' : 'success' });
        checked.add(pull.head.sha);
      }
      return pulls.filter((pull) => !isRed(pull));
    },

    conflictsOf,

    /** Approves and squashes. Resolves to the files in conflict when Gitea refuses, and else to null. */
    async merge(pull: Pull): Promise<string[] | null> {
      await review(`POST /pulls/${pull.number}/reviews`, { event: 'APPROVED', body: 'Fine' });
      const conflicts = conflictsOf(pull);
      const squash = () => api(`POST /pulls/${pull.number}/merge`, { Do: 'squash', delete_branch_after_merge: true });
      // Gitea also refuses while it is still checking, so a merge that git finds clean is tried until it is taken.
      return (conflicts.length > 0 ? squash() : eventually(squash)).then(
        () => null,
        () => conflicts,
      );
    },
  };
}

export type Project = Awaited<ReturnType<typeof hostProject>>;
