/** The bytes of `base64` as a stream. A blob's stream would go by way of another process. */
export function streamOf(base64: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  // `Uint8Array.from` with a callback is much slower.
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
}
