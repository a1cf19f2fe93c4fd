// The plain data that is drawn. Ids can be shared, so a unit is referred to by its place in `units`.

/** A colour that reads well on light and on dark. */
export type Hue = 'green' | 'blue' | 'purple' | 'amber' | 'red' | 'grey';

/** How a standing is shown. */
export interface Look {
  label: string;
  mark: string;
  hue: Hue;
}

/** One card of the picture. */
export interface Unit {
  id: string;
  /** What is left of the id when zoomed out, such as `07`, `#43` or `PROJ-12`. Defaults to the id. */
  key?: string;
  /** Other names that find it, such as its branch or pull request. */
  aliases?: readonly string[];
  /** Inline Markdown, shown without its marks. Every other text is shown as it is. */
  title: string;
  /** A few words beside the standing. */
  detail?: string;
  /** A key of `looks`. */
  standing: string;
  merged?: boolean;
  /** Such units are the last to be left out of a picture that is too large. */
  underWay?: boolean;
  /** From 1. Null when it is merged or unscheduled. */
  wave: number | null;
  /** Its direct dependencies. */
  needs: readonly number[];
  /** The unmerged units that it waits for, with no other such unit between. */
  waitsOn: readonly number[];
  /** What it waits for besides units. */
  outside?: readonly string[];
}

/** What stops every unit. */
export interface Blocker {
  id: string;
  detail: string;
  /** The file that it is about. */
  path?: string;
  /** What to do about it, in words. */
  help?: string;
  /** The command that mends it. */
  remedy?: string;
}

/** A plan, and where it stands. */
export interface Graph {
  state: { label: string; hue: Hue };
  /** Null when there is nothing to run. */
  next: { command: string; unit: number | null } | null;
  blockers: readonly Blocker[];
  /** By standing, in the order of the legend. */
  looks: Readonly<Record<string, Look>>;
  /** In file order. */
  units: readonly Unit[];
  /** Every unit, dependencies first. */
  order: readonly number[];
  criticalPath: readonly number[];
}
