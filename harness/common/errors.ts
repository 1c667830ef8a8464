/** The user's input is wrong. The message names the cause, and is shown without a stack trace. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** The server cannot be checked any further. What was found so far is still reported. */
export class ServerError extends Error {
  override name = 'ServerError';

  constructor(
    message: string,
    /** Lines that support the message, such as the tail of the server's stderr. */
    readonly detail?: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  // Node reports a refused connection to a name with several addresses as a group with no message.
  if (error instanceof AggregateError && error.errors.length > 0) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message || error.name : String(error);
}
