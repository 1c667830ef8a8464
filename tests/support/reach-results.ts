import { TEXT_FORMS } from './tool-results.js';
import { inLines, inText } from './tool-servers.js';

// How a generated server words a reply. A page is { rows, start, query, total, hasMore, next, argument, nextTool }.

/** `more` and `on` are sentences, and `flag` and `total` are the names of fields. */
export const LANGUAGES = {
  English: {
    heading: 'Tickets:',
    count: (n) => `Found ${n} tickets:`,
    none: 'No tickets found.',
    more: (shown, total) => `Showing ${shown} of ${total}. More results are available.`,
    on: (argument, next) => `Call again with ${argument}=${JSON.stringify(next)}.`,
    flag: 'has_more',
    total: 'total',
  },
  German: {
    heading: 'Vorgänge:',
    count: (n) => `${n} Vorgänge gefunden:`,
    none: 'Keine Treffer.',
    more: () => 'Die Liste wurde gekürzt, es gibt weitere Treffer.',
    on: (argument, next) => `Weiter mit ${argument}=${JSON.stringify(next)}.`,
    flag: 'weitere',
    total: 'gesamt',
  },
  French: {
    heading: 'Demandes :',
    count: (n) => `${n} demandes trouvées :`,
    none: 'Aucun résultat.',
    more: (shown, total, start) => `Il reste ${total - start - shown} résultats.`,
    on: (argument, next) => `Continuez avec ${argument}=${JSON.stringify(next)}.`,
    flag: 'tronque',
    total: 'nombre_total',
  },
  Spanish: {
    heading: 'Incidencias:',
    count: (n) => `Se encontraron ${n} incidencias:`,
    none: 'Sin resultados.',
    more: (shown, total) => `Mostrando ${shown} de ${total}.`,
    on: (argument, next) => `Para seguir, use ${argument}=${JSON.stringify(next)}.`,
    flag: 'hay_mas',
    total: 'total_registros',
  },
  Japanese: {
    heading: 'チケット一覧',
    count: (n) => `${n}件のチケット:`,
    none: '該当なし',
    more: () => '他にも結果があります。',
    on: (argument, next) => `続きは ${argument}=${JSON.stringify(next)} を指定してください`,
    flag: '続きあり',
    total: '総数',
  },
};

export const TEXTS = ['bullets', 'nested bullets', 'table', 'sections', 'labelled paragraphs'];

function documentOf({ rows, start, query, total, hasMore, next, argument }, { language, sign, frame }) {
  const words = LANGUAGES[language];
  const signs = {
    total: { [words.total]: total },
    flag: { [words.flag]: hasMore },
    sentence: hasMore && { note: words.more(rows.length, total, start) },
  };
  return {
    ...(frame === 'echo' && { filters: query }),
    ...(frame === 'count' && { count: rows.length }),
    tickets: rows,
    ...signs[sign],
    ...(next !== undefined && { [`next_${argument}`]: next }),
  };
}

function proseOf({ rows, start, total, hasMore, next, argument, nextTool }, { language, sign, frame }, form) {
  const words = LANGUAGES[language];
  if (rows.length === 0) return inText(words.none);
  return inLines(
    { heading: [words.heading, ''], count: [words.count(rows.length), ''] }[frame],
    TEXT_FORMS[form](rows.map(({ body, ...row }) => ({ ...row, title: body ? `${row.title}: ${body}` : row.title }))),
    sign === 'total' && language === 'English' && ['', `Total: ${total}`],
    sign && hasMore && ['', words.more(rows.length, total, start)],
    next !== undefined && ['', `${nextTool ? `${nextTool}: ` : ''}${words.on(argument, next)}`],
  );
}

const both = (shown, data) => ({ ...shown, structuredContent: data });

const FORMS = {
  JSON: (page, spec) => inText(documentOf(page, spec)),
  'bare array': ({ rows }) => inText(rows),
  text: (page, spec) => proseOf(page, spec, spec.text),
  'JSON in both': (page, spec) => both(FORMS.JSON(page, spec), documentOf(page, spec)),
  'text and JSON': (page, spec) => both(FORMS.text(page, spec), documentOf(page, spec)),
};

const lessCursor = (page) => ({ ...page, next: undefined });

/** Results of which some host shows the model too little. */
export const LOPSIDED_FORMS = {
  'items only in structuredContent': (page, spec) =>
    both(inText(LANGUAGES[spec.language].count(page.rows.length)), documentOf(page, spec)),
  'items only in content': (page, spec) =>
    both(FORMS[spec.form](page, spec), { ...documentOf(page, spec), tickets: undefined, ok: true }),
  'cursor only in structuredContent': (page, spec) =>
    both(FORMS[spec.form](lessCursor(page), spec), documentOf(page, spec)),
  'cursor only in content': (page, spec) => both(FORMS[spec.form](page, spec), documentOf(lessCursor(page), spec)),
  'cursor only in _meta': (page, spec) => ({
    ...FORMS[spec.form](lessCursor(page), spec),
    _meta: { nextCursor: page.next },
  }),
  'cursor only beside content': (page, spec) => ({
    ...FORMS[spec.form](lessCursor(page), spec),
    nextCursor: page.next,
  }),
};

export const resultOf = (page, spec) => (LOPSIDED_FORMS[spec.fault] ?? FORMS[spec.form])(page, spec);
