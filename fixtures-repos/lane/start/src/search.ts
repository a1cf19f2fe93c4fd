export const search = (query: string) => [query];
