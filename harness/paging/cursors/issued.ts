/** A cursor that the server issued, and the place in a walk that it stands for. */
export interface Issued {
  cursor: string;
  /** The number of the page that it fetches, how many items come before that, and how many are on it. */
  number: number;
  start: number;
  count: number;
  /** The identities on either side of that place. */
  neighbours: string[];
}
