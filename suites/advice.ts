export const UNSTEADY_ADVICE =
  'The order differs from request to request. Sort by a unique key, adding the id after any field in which items can tie.';
