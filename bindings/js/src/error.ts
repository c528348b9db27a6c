import type { ErrorCode } from "./generated/errors.ts";

/** A call was refused, and changed nothing. */
export class CrumpleError extends Error {
  override readonly name = "CrumpleError";
  readonly code: ErrorCode;
  /** The argument or field at fault, such as `components.Body.mass`. It may be empty. */
  readonly path: string;

  constructor(code: ErrorCode, path: string, reason: string) {
    super(path ? `${path}: ${reason}` : reason);
    this.code = code;
    this.path = path;
  }
}
