export const title = 'tax';
