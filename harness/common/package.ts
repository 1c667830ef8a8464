import manifest from '../../package.json' with { type: 'json' };

export const PACKAGE: { name: string; version: string } = { name: manifest.name, version: manifest.version };
