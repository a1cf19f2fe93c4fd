import type { DialectModule } from '../model/dialect.js';
import { lane, staged } from './agentic/index.js';
import { backlog } from './backlog/index.js';
import { gsd } from './gsd/index.js';
import { issues } from './issues/index.js';
import { openspec } from './openspec/index.js';
import { plain } from './plain/index.js';
import { speckit } from './speckit/index.js';

/** In the order in which `auto` tries them: lane, staged, gsd, openspec, speckit, backlog, plain, issues. */
export const DIALECTS: readonly DialectModule[] = [lane, staged, gsd, openspec, speckit, backlog, plain, issues];
