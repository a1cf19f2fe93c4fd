export function download(
