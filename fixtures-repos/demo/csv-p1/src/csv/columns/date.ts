export const title = 'date';
