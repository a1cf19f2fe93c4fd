import type { ReviewKit } from '@workflow-status/envelope-schema';
import type { Location } from '@workflow-status/git-reader';
import { hasReviewKit } from '@workflow-status/review-kit/presence';

/** Most repositories have no review kit, and never load its code. */
export async function readReviewKit(location: Location, env: NodeJS.ProcessEnv): Promise<ReviewKit | null> {
  if (!hasReviewKit({ location, env })) return null;
  const { senseReviewKit } = await import('@workflow-status/review-kit');
  return senseReviewKit({ location, env });
}
