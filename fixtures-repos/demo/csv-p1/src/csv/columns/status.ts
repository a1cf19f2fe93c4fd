export const title = 'status';
