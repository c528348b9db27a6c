/**
 * As the module reads it. Typed arrays become lists. What JSON would turn into null, and so into a default, becomes
 * text, which is refused under the name of its field.
 */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) =>
    ArrayBuffer.isView(each)
      ? Array.from(each as Float32Array)
      : typeof each === "number" && !Number.isFinite(each)
        ? String(each)
        : each,
  );
}
