/** One project of a monorepo, as a build tool such as Nx knows it. */
export interface Project {
  name: string;
  /** Its folder, from the host's `cwd`, with forward slashes. It is `.` for the workspace itself. */
  root: string;
  /** The names of the projects that it depends on directly. */
  dependsOn: readonly string[];
}

/** The same, with its folder from the top of the repository. */
export interface PlacedProject extends Omit<Project, 'root'> {
  folder: string;
  /** It is the workspace itself, which holds whatever no other project does. */
  isWorkspace: boolean;
}
