export const title = 'number';
