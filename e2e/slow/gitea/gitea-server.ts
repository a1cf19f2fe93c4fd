export { eventually, startGitea } from '@workflow-status/fixtures';
