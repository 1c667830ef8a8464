import { expect, test } from 'vitest';
import * as api from '../../api/index.js';
import { processMarker, shop } from '../support/cli.js';

test('only the checks and the renderers are exported', () => {
  expect(Object.keys(api).sort()).toEqual([
    'checkClient',
    'checkGateway',
    'checkServer',
    'renderHtml',
    'renderJson',
    'renderJunit',
    'renderMarkdown',
    'renderTerminal',
  ]);
});

test('bad options reject, and a bad server does not', async () => {
  await expect(api.checkServer({ comand: 'node' })).rejects.toThrow('unknown key "comand". Did you mean "command"?');
  await expect(api.checkServer({})).rejects.toThrow('Name one server');
  expect(await api.checkServer({ command: 'no-such-command-here' })).toMatchObject({
    verdict: 'inconclusive',
    runs: [],
  });
});

test('an abort gives what was found so far, ends the server, and installs no signal handler', async () => {
  const { marker, survivors } = processMarker();
  const [command, ...args] = shop('--', marker);
  const controller = new AbortController();
  const handlers = new Set([process.listenerCount('SIGINT')]);
  const onProgress = ({ check }) =>
    handlers.add(process.listenerCount('SIGINT')) && check.startsWith('forged') && controller.abort();
  const report = await api.checkServer({ command, args, signal: controller.signal, onProgress });

  expect(report).toMatchObject({ verdict: 'inconclusive', interrupted: true, errors: [] });
  expect(report.runs[0].lists[0].checks[0]).toMatchObject({ id: 'walk/terminates', status: 'pass' });
  expect([survivors(), handlers.size]).toEqual([[], 1]);
});
