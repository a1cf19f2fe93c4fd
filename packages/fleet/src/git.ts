import { execa } from 'execa';
import { Setback } from './errors.js';

/** Long enough for a large checkout or a slow pre-push hook. */
const TIMEOUT_MS = 10 * 60_000;

/** Runs git in one folder. */
export class Git {
  constructor(
    readonly dir: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  in(dir: string): Git {
    return new Git(dir, this.env);
  }

  /** Resolves to what git printed. @throws Setback */
  async run(...args: string[]): Promise<string> {
    const { failed, stdout, stderr, shortMessage } = await execa('git', args, {
      cwd: this.dir,
      env: { ...this.env, GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0' },
      extendEnv: false,
      stdin: 'ignore',
      // In a process group of its own, git finishes its step even when Ctrl-C is pressed.
      detached: true,
      timeout: TIMEOUT_MS,
      reject: false,
    });
    if (!failed) return stdout;
    const reason = (stderr || stdout || shortMessage || '').replace(/^hint:.*/gm, '').replace(/\s+/g, ' ');
    throw new Setback(`git ${args[0]} failed: ${reason.trim().slice(0, 400)}`);
  }

  /** For a question that git answers with its exit code. Null is a no. */
  ask(...args: string[]): Promise<string | null> {
    return this.run(...args).catch(() => null);
  }

  commitOf(ref: string): Promise<string | null> {
    return this.ask('rev-parse', '--quiet', '--verify', '--end-of-options', `${ref}^{commit}`);
  }

  /** A line for each uncommitted file, whatever the user's config hides. */
  changes(): Promise<string> {
    return this.run('status', '--porcelain', '--untracked-files=normal', '--ignore-submodules=none');
  }
}
