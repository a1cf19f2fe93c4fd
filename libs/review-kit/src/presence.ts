import path from 'node:path';
import { CONFIG_FILE, entryAt, storePath, type Project } from './locations.js';

/** Whether the repository has a receipts store or an `orchestration.json`. Costs two `lstat` calls at most. */
export const hasReviewKit = (project: Project): boolean =>
  [storePath(project), path.join(project.location.top, CONFIG_FILE)].some((file) => entryAt(file) !== 'absent');
