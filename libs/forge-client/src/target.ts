/** The forges that can be read. `gitea` also stands for Forgejo. */
export const FORGE_KINDS = ['github', 'gitea'] as const;

/** One of `FORGE_KINDS`. */
export type ForgeKind = (typeof FORGE_KINDS)[number];

/** One repository on one forge. It holds no token. */
export interface ForgeTarget {
  forge: ForgeKind;
  /** The root of the API, with no final slash. */
  url: string;
  /** `OWNER/NAME`. */
  repo: string;
}

/** Environment variables, such as `process.env`. */
export type Env = Readonly<Record<string, string | undefined>>;
