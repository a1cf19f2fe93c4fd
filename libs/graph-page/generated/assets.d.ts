export const SCRIPT: string;
export const STYLES: string;
