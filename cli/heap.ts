/** By then the chunks are loaded. A flag that was set earlier would make their compile cache useless. */
const AFTER_MS = 500;

/** On a machine with much memory, V8 lets garbage pile up to four times what is in use. A long list makes a lot of it. */
export function keepHeapSmall(): void {
  const tighten = (): void => {
    for (const flag of ['--heap-growing-percent=30', '--semi-space-growth-factor=1'])
      process.getBuiltinModule('node:v8').setFlagsFromString(flag);
  };
  setTimeout(tighten, AFTER_MS).unref();
}
