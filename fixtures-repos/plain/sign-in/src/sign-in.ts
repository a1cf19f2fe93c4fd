export const signIn = (mail: string) => `/session?for=${encodeURIComponent(mail)}`;
