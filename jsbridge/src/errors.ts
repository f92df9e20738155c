/** What went wrong, in one line. Node hides a failed request's reason in `cause`. */
export function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.message} (${describe(error.cause)})` : error.message;
}

/** An error with one of the names that the web's Translator API uses, about the file at `url`. */
export function failure(
  name: 'NetworkError' | 'NotSupportedError' | 'OperationError',
  url: URL | string,
  cause: unknown,
) {
  return new DOMException(`${url}: ${describe(cause)}`, name);
}

/** Says that a file is of another release than the script that asked for it. */
export function otherVersion(found: string, wanted: string): string {
  return `version ${found}, but the script that loads it is ${wanted}; deploy Treeling's files together`;
}
