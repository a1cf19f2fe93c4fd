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
  /** What is left of the id when zoomed out. */
  short: string;
  title: string;
  /** A few words beside the standing, such as its pull request. */
  detail: string;
  /** A key of `looks`. */
  standing: string;
  merged: boolean;
  /** Such units are the last to be left out of a picture that is too large. */
  underWay: boolean;
  /** From 1. Null when it is merged or unscheduled. */
  wave: number | null;
  /** Its direct dependencies. */
  needs: readonly number[];
  /** The unmerged units that it waits for. */
  waitsOn: readonly number[];
  awaitedBy: readonly number[];
  /** What it waits for besides units. */
  outside: readonly string[];
}

/** A plan, and where it stands. */
export interface Graph {
  state: string;
  summary: string;
  /** The command is null when there is nothing to run. */
  next: { command: string | null; why: string; branch: string | null };
  /** What stops every unit. */
  blockers: readonly { id: string; detail: string }[];
  /** By standing, in the order of the legend. */
  looks: Readonly<Record<string, Look>>;
  /** In file order. */
  units: readonly Unit[];
  /** Every unit, dependencies first. */
  order: readonly number[];
  criticalPath: readonly number[];
}

/** Something that was read, and where. */
export interface Fact {
  text: string;
  where: string;
  url: string | null;
}

/** A command to run, or something that a person has to do. */
export interface Step {
  command: string | null;
  branch: string | null;
  detail: string;
  ready: boolean;
}

/** A unit that another waits for. */
export interface Link {
  id: string;
  look: Look;
  why: string;
  rootCause: boolean;
}

/** Why a unit is where it is. */
export interface Explanation {
  status: string;
  why: string;
  facts: readonly Fact[];
  awaited: readonly Link[];
  steps: readonly Step[];
  notes: readonly string[];
}

/** What the panel shows while no unit is picked. */
export interface Plan {
  startable: readonly { id: string; command: string; unblocks: number | null }[];
  forPeople: readonly { id: string; why: string }[];
  overlaps: readonly { branches: readonly string[]; files: readonly string[] }[];
  unscheduled: readonly { id: string; detail: string }[];
  notes: readonly string[];
}

/** What the page shows beside the picture. */
export interface Details {
  plan: Plan;
  /** Asked only for the units that are drawn. */
  explain(unit: number): Explanation;
}
