import type { Check } from '../harness/runner/check.js';
import { agrees } from './baseline/agrees.js';
import { hints } from './cache/hints.js';
import { privateData } from './cache/private-data.js';
import { sameScope } from './cache/same-scope.js';
import { announced } from './change/announced.js';
import { exactlyOnce } from './change/exactly-once.js';
import { emptyCursor } from './client/empty-cursor.js';
import { ends } from './client/ends.js';
import { follows } from './client/follows.js';
import { keeps } from './client/keeps.js';
import { longList } from './client/long-list.js';
import { opaque } from './client/opaque.js';
import { recovers } from './client/recovers.js';
import { compatible } from './compatibility/compatible.js';
import { errorCode } from './forged/error-code.js';
import { noLeak } from './forged/no-leak.js';
import { rejected } from './forged/rejected.js';
import { survives } from './forged/survives.js';
import { tampered } from './forged/tampered.js';
import { wrongType } from './forged/wrong-type.js';
import { complete } from './gateway/complete.js';
import { errors } from './gateway/errors.js';
import { bothForms } from './host/both-forms.js';
import { fits } from './host/fits.js';
import { kept } from './plan/kept.js';
import { otherCaller } from './scope/other-caller.js';
import { aged } from './stable/aged.js';
import { concurrent } from './stable/concurrent.js';
import { order } from './stable/order.js';
import { acrossConnections } from './stable/reconnect.js';
import { replay } from './stable/replay.js';
import { acrossReplicas } from './stable/replicas.js';
import { cut } from './tool/cut.js';
import { toolFilters } from './tool/filters.js';
import { toolOrders } from './tool/orders.js';
import { otherQuery } from './tool/other-query.js';
import { pageSize } from './tool/page-size.js';
import { sizeBounds } from './tool/size-bounds.js';
import { totals } from './tool/totals.js';
import { cursorAccepted } from './walk/cursor-accepted.js';
import { firstPage } from './walk/first-page.js';
import { noDuplicates } from './walk/no-duplicates.js';
import { noGaps } from './walk/no-gaps.js';
import { pageBytes } from './walk/page-bytes.js';
import { pageShape } from './walk/page-shape.js';
import { terminates } from './walk/terminates.js';

/** Every check, in the order of the reports. */
export const CHECKS: readonly Check[] = [
  terminates,
  noDuplicates,
  cursorAccepted,
  pageShape,
  firstPage,
  noGaps,
  pageBytes,
  agrees,
  rejected,
  errorCode,
  survives,
  tampered,
  wrongType,
  noLeak,
  replay,
  concurrent,
  order,
  acrossConnections,
  acrossReplicas,
  aged,
  exactlyOnce,
  announced,
  otherCaller,
  hints,
  sameScope,
  privateData,
  compatible,
  pageSize,
  totals,
  toolOrders,
  toolFilters,
  otherQuery,
  sizeBounds,
  cut,
  bothForms,
  fits,
  kept,
  follows,
  opaque,
  emptyCursor,
  keeps,
  longList,
  ends,
  recovers,
  complete,
  errors,
];
