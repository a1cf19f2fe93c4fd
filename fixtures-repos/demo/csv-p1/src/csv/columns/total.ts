export const title = 'total';
