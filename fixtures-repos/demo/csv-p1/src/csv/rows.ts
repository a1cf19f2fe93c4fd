export const HEADER = 'number,cents';
