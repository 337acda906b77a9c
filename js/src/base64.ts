/** Decodes base64. It uses Node's decoder where it can, because at a cold start a loop takes 15 times as long. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  if (globalThis.Buffer) return new Uint8Array(globalThis.Buffer.from(text, "base64"));
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
