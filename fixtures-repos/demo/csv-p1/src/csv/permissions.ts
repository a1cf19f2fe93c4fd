export const mayExport = (role: string) => role === 'owner';
