// `@nx/devkit` hands on this module of Nx's. Each of its versions accepts only three of Nx's, so depending on it would
// install a second Nx in an older workspace.
export {
  createProjectGraphAsync,
  logger,
  readJsonFile,
  readNxJson,
  updateJson,
  type CreateNodes,
  type CreateNodesResult,
  type ExecutorContext,
  type TargetConfiguration,
  type Tree,
} from 'nx/src/devkit-exports.js';
