import type { GiteaClient } from './client.js';
import { once } from './once.js';
import type { User } from './records.js';

interface Team {
  id: number;
  permission: string;
  units_map?: Record<string, string> | null;
}

const WRITE = ['write', 'admin', 'owner'];
const HIDDEN = [401, 403, 404];
/** What `/teams` answers for a repository that a user owns. */
const NO_ORGANIZATION = 405;

const mayPush = (team: Team) => WRITE.includes(team.units_map?.['repo.code'] ?? team.permission);

/**
 * Tells whether a user has write access, or null if the token cannot find out. Gitea puts nothing of the kind on a
 * comment, and shows the permission of others only to an administrator. Any token may list the assignees, who are the
 * writers and, in an organization, also the members of teams that only read.
 */
export function trustOracle(client: GiteaClient, owner: User): (user: User) => Promise<boolean | null> {
  const { repoPath } = client;
  const assignees = once(() => client.getUnless<User[], number>(`${repoPath}/assignees`, HIDDEN));
  const teams = once(() => client.getUnless<Team[], number>(`${repoPath}/teams`, [...HIDDEN, NO_ORGANIZATION]));

  async function decide({ id, login }: User): Promise<boolean | null> {
    if (id === owner.id) return true;
    if (client.access.token === null) return null;
    const assignable = await assignees();
    if (typeof assignable === 'number') return null;
    if (!assignable.some((user) => user.id === id)) return false;
    const known = await teams();
    if (typeof known === 'number' ? known === NO_ORGANIZATION : known.every(mayPush)) return true;

    const name = encodeURIComponent(login);
    const own = await client.getUnless<{ permission: string }, number>(
      `${repoPath}/collaborators/${name}/permission`,
      HIDDEN,
    );
    if (typeof own !== 'number' && WRITE.includes(own.permission)) return true;
    // That permission reads `read` for a member of a team whose rights are set unit by unit.
    const writing = typeof known === 'number' ? [] : known.filter(mayPush);
    const memberships = await Promise.all(
      writing.map((team) => client.getUnless<User, number>(`/teams/${team.id}/members/${name}`, HIDDEN)),
    );
    // A team that the token may not see answers as one that lacks the member.
    return memberships.some((member) => typeof member !== 'number') || null;
  }

  const decided = new Map<number, Promise<boolean | null>>();
  return (user) => {
    const answer = decided.get(user.id) ?? decide(user);
    decided.set(user.id, answer);
    return answer;
  };
}
