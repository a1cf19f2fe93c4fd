// What a dialect requires of the repository before any unit starts.
import type { Detail, Diagnostic } from '@workflow-status/envelope-schema';
import type { Command } from './action.js';
import type { RunHoldCode } from './hold.js';
import type { Note } from './notes.js';
import type { Documents, History } from './readers.js';

export interface SetupRequest {
  checkout: { documents: Documents; tip: string | null };
  onDefault: { documents: Documents; tip: string; name: string } | null;
  history: History | null;
  /** A forge may be read in this run. */
  forgeDue: boolean;
}

export interface Setup {
  /** Set while the setup blocks the run. */
  obstacle: SetupObstacle | null;
  /** A command that would improve the setup, when it does not block. */
  offer: Command | null;
  /** The day from which merged pull requests are counted. */
  mergesSince: string | null;
  /** The issues that were raised while a unit was built are counted, closed ones too. */
  countsIssuesRaised: boolean;
  detail: Pick<Detail, 'repository_state' | 'substrate_notice'>;
  notes: Note[];
  diagnostics: Diagnostic[];
}

export interface SetupObstacle {
  code: RunHoldCode;
  /** The text of the envelope's blocker, which drivers compare. */
  detail: string;
  why: string;
  /** What an agent runs to remove the obstacle. */
  command: Command;
  file: string;
  /** What a person can do about it. */
  help: string;
}
