import { defineCheck, fail, pass } from '../../harness/runner/check.js';
import { count, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needCampaign } from '../needs.js';

const VERBS = {
  crash: 'brings down',
  hang: 'hangs',
  unreadable: 'garbles the reply of',
  spoiled: 'spoils the list of',
};

export const survives = defineCheck({
  id: 'forged/survives',
  stage: 'forge',
  requirement: 'No cursor crashes the server, hangs it, or spoils later listing.',
  verdicts:
    'Fails if any forged cursor does so, "" and null included. A server that we started is restarted, and the run goes on.',
  basis: basis('SHOULD', 'guidelines', 'Servers should handle invalid cursors gracefully.'),
  impact: 'One bad request from any client takes the server away from all of them.',
  advice: 'Check the type and length of the cursor first, catch decoding errors, and change no state while decoding.',
  async run(list) {
    const { harm, trials, walk, format } = await needCampaign(list);
    if (!harm) return pass(`The server still lists properly after ${count(trials.length, 'forged cursor')}.`);

    const cursors = harm.cursors.map(quote).join(', ');
    const message = {
      one: `The cursor ${cursors} ${VERBS[harm.kind]} the server.`,
      all: `A run of ${count(harm.cursors.length, 'forged cursor')} ${VERBS[harm.kind]} the server, though no single one does.`,
      some: `A forged cursor ${VERBS[harm.kind]} the server. The last sent: ${cursors}. With --start we could find the one.`,
    }[harm.cause];
    const byEdit = trials.some(({ forgery }) => forgery.kind === 'edit' && forgery.cursor === harm.cursors[0]);
    const mayBePosition = byEdit || format?.encoding.name === 'plain';
    return fail(message, {
      expected: 'an error, and a server that lists as before',
      actual: [harm.effect, harm.detail].filter(Boolean).join('\n'),
      exchanges: harm.exchanges,
      // A forged cursor can land on the very page at which the walk broke off.
      explainedBy:
        mayBePosition && walk.ending.kind === 'broken' && walk.ending.failure.kind !== 'refused'
          ? ['walk/cursor-accepted']
          : [],
    });
  },
});
