import { vocabulary } from '../schema/names.js';

// The usual names, as `normalise` spells them. The first of each pair mean nothing else, and the second might.

export const POSITION_NAMES = {
  cursor: vocabulary(
    'cursor pagetoken startcursor nextcursor nexttoken nextpagetoken pagecursor aftercursor continuationtoken paginationtoken paginationcursor startingafter',
    'after continuation marker bookmark startafter searchafter exclusivestartkey startkey scrollid before endingbefore',
  ),
  offset: vocabulary(
    'offset skip startindex startat pageoffset startoffset currentoffset',
    'start from fromindex startline fromline firstline linestart startchar startrow startposition startbyte',
  ),
  page: vocabulary('page pagenumber pagenum pageno pagenr pageindex pageidx currentpage'),
};

/** An argument that takes the id of an item, such as `since_id`, `minId` or `afterCommentId`. */
export const KEY_NAME = /^(since|after|before|min|max|from|start|last|until|oldest|older|newer|offset)[a-z]*(id|key)$/;

export const SIZE_NAMES = vocabulary(
  'limit first pagesize perpage pagelimit maxresults maxcount maxitems',
  'count size top take max numresults length maxlength maxchars maxlines maxrows maxrecords maxentries topk batchsize bytecount maxbytes resultsperpage hitsperpage itemsperpage',
);

/** The last line or index of a range. */
export const END_NAME = /^(end|to|last|stop)(line|index|row|offset|char|byte|position)?$|^(line|row|index)(end|to)$/;

const NEXT_CURSOR = vocabulary(
  'nextcursor nextpagetoken nexttoken endcursor nextpagecursor continuationtoken nextmarker nextcontinuationtoken',
  'cursor after next pagetoken continuation nextpage',
);

export const NEXT_NAMES = {
  cursor: NEXT_CURSOR,
  offset: vocabulary('nextoffset nextskip nextstart nextstartindex'),
  page: vocabulary('nextpage nextpagenumber'),
  none: vocabulary([...NEXT_CURSOR.sure, 'nextoffset', 'nextpage'].join(' ')),
};

export const NEXT_LINK = vocabulary('next nexturl nextlink nextpage nextpageurl nextpagelink nexthref odatanextlink');

export const MORE_NAMES = vocabulary(
  'hasmore hasnextpage hasnext hasmoreresults hasmorepages moreavailable moreresults more',
  'truncated istruncated',
);

export const LAST_NAMES = vocabulary(
  'islast islastpage lastpage eof iseof',
  'done isdone end isend last complete finished',
);

/** The possible ones may be in bytes, so they count only where they are seen to be right. */
export const TOTAL_NAMES = vocabulary(
  'total totalcount totalresults totalitems totalhits totalrecords totalelements totalrows totalentries numfound',
  'totalsize totallength totalbytes totalchars totallines',
);

export const PAGE_COUNT_NAMES = ['totalpages', 'pagecount', 'numpages'];

export const PREVIOUS_NAMES = ['haspreviouspage', 'hasprevious', 'hasprevpage', 'hasprev'];
