export const MAX_RESULTS = 20;
