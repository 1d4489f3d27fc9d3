export function download(fileName: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = fileName.replace(/[\\/:*?"<>|]/g, '_');
  link.click();
  // Safari reads the address only after the person has answered its prompt.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
