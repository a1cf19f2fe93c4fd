/** Where a remote's URL points. */
export interface RemoteLocation {
  /** In lower case, with no port: ssh and the API listen on different ones. */
  hostname: string;
  repo: string;
}

const SCHEMES = ['https:', 'http:', 'ssh:', 'git:', 'git+ssh:', 'ssh+git:'];
// Git reads `host:path` as ssh when no slash comes before the colon. One letter is a Windows drive.
const SCP_STYLE = /^(?:[^@/:]+@)?([^@/:]{2,}):(.+)$/;
const GITHUB_ALIASES = ['www.github.com', 'ssh.github.com'];

/** Whether the text is `OWNER/NAME`, with nothing in it that would mean something else in a URL. */
export function isRepoName(text: string): boolean {
  const parts = text.split('/');
  return parts.length === 2 && parts.every((part) => /^[\w.-]+$/.test(part) && part !== '.' && part !== '..');
}

function hostAndPath(url: string): [host?: string, path?: string] {
  if (!url.includes('://')) {
    const [, host, path] = SCP_STYLE.exec(url) ?? [];
    return [host, path];
  }
  const parsed = URL.parse(url);
  return parsed && SCHEMES.includes(parsed.protocol) ? [parsed.hostname, parsed.pathname] : [];
}

/** Reads an https, ssh or scp-style URL. Null for a local path, or a URL that does not end in `OWNER/NAME`. */
export function locateRemote(url: string): RemoteLocation | null {
  const [host, path] = hostAndPath(url.trim());
  if (!host || !path) return null;
  // Gitea may be served below a path of its own.
  const repo = path
    .split('/')
    .filter(Boolean)
    .slice(-2)
    .join('/')
    .replace(/\.git$/i, '');
  const hostname = host.toLowerCase();
  return isRepoName(repo) ? { hostname: GITHUB_ALIASES.includes(hostname) ? 'github.com' : hostname, repo } : null;
}
