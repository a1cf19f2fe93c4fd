import { eventually } from './gitea-server.js';

/** A new repository of `user`, or of the organization `org`. `api('POST /issues', body)` acts on it as that user. */
export async function createRepo(gitea, user, name, { org = undefined, ...options } = {}) {
  const settings = { name, auto_init: true, default_branch: 'main', ...options };
  const { full_name } = await user.api(org ? `POST /orgs/${org}/repos` : 'POST /user/repos', settings);
  const api = (route, body = undefined) => user.api(route.replace(' ', ` /repos/${full_name}`), body);
  return {
    api,
    target: { forge: 'gitea', url: gitea.url, repo: full_name },
    env: { GITEA_TOKEN: user.token },
    async openPull(branch, title = branch) {
      await api('POST /contents/change.txt', { content: btoa(branch), new_branch: branch });
      return api('POST /pulls', { head: branch, base: 'main', title });
    },
    // Gitea refuses a merge until it has checked the branch for conflicts.
    merge: (number) =>
      eventually(() => api(`POST /pulls/${number}/merge`, { Do: 'merge', delete_branch_after_merge: true })),
  };
}
