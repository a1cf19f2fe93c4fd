export const CARDS_TABLE = 'cards';
