/** A function that gives whole numbers below its argument, the same ones for the same seed. */
export function seededRandom(seed) {
  let state = (seed % 2_147_483_646) + 1;
  const random = (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
  random(2);
  return random;
}
