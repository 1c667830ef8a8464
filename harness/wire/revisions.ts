export const MODERN = '2026-07-28';
export const LATEST_LEGACY = '2025-11-25';
export const LEGACY: readonly string[] = [LATEST_LEGACY, '2025-06-18', '2025-03-26', '2024-11-05'];
export const REVISIONS: readonly string[] = [MODERN, ...LEGACY];

type Era = 'legacy' | 'modern';

export const eraOf = (revision: string): Era => (revision === MODERN ? 'modern' : 'legacy');
