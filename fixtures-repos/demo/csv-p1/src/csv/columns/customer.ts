export const title = 'customer';
