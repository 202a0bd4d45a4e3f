# SPDX-License-Identifier: MIT
"""Made-up rows for the command's tests, and their AUC by its definition."""

import gzip
import json
import random
from bisect import bisect_left, bisect_right

HEADER = "label,score\n"
TEXTBOOK = HEADER + "0,0.1\n0,0.4\n1,0.35\n1,0.8\n"  # Its AUC is 3/4.
RECORDS = [{"label": y, "score": s} for y, s in ((0, 0.1), (0, 0.4), (1, 0.35), (1, 0.8))]
SAME_AS_TEXTBOOK = [
    TEXTBOOK,
    "\ufeff" + TEXTBOOK.replace("\n", "\r\n"),
    TEXTBOOK.replace("\n", "\r"),
    TEXTBOOK.replace(",", "\t").strip(),
    TEXTBOOK.replace(",", ";").replace(".", ","),
    TEXTBOOK.replace(",", "|"),
    "sep=:\n" + TEXTBOOK.replace(",", ":"),
    "Each label and score for March\n,\n\n" + TEXTBOOK.replace("\n1", "\n\n,\n1"),
    "exported,2026\nthreshold,0.5\n" + TEXTBOOK,
    TEXTBOOK.replace(",", " , ").upper(),
    TEXTBOOK.replace("\n1,0.35", "\nlabel,score\n1,0.35"),
    HEADER + "0,0.1\n0,0.4\nScore,Label\n0.35,1\n0.8,1\n",
    TEXTBOOK.replace("\n", ",\n"),
    TEXTBOOK.replace(",", "   ").replace("\n", " \n  "),
    "# " + TEXTBOOK.replace(",", " "),
    '"the id" "label" "score"\n"a b" 0 .1\n"c" 0 .4\n"" 1 .35\n"d" 1 .8\n',
    '"label" "score"\n"1" 0 .1\n"2" 0 .4\n"3" 1 .35\n"4" 1 .8\n',
    ',y_true,y_pred,Y Score\n0,no,1,"0,1"\n1,FALSE,1,"0,4"\n2,Yes,0,"0,35"\n3,1.0,0,"0,8"\n',
    'note,target,probability\n"a\nb",-1,10%\n,-1,40%\n"""",1,3.5e-1\n,+1,.8\n',
    'label,score,note\n0,.1,"one, two,\nthree, four, five"\n0,.4,5in"\n1,.35,"a" b\n1,.8\n',
    'label,score,note\n0,.1,a\0\n0,.4,"b"\n1,.35,\u2028\n1,.8,\x0c\n',
    HEADER + "0,9007199254740992\n0,9007199254740994\n1,9007199254740993\n1,1e17\n",
    "label,target,y,score\n0,no,3.5,.1\n0,,1,.4\n1,yes,0,.35\n1,yes,0,.8\n",
    gzip.compress(TEXTBOOK.encode(), mtime=0),
    'Exported today\n{"label": false, "score": 0.1}\n\n{"score": 0.4, "label": 0, "x": {}}\n'
    '{"label": true, "score": "0.35"}\n{"label": 1, "score": 8e-1}\n',
    json.dumps(RECORDS),
    json.dumps(RECORDS, indent=2),
]


def rows_of(count, seed=0, separation=1.5):
    """List (label, score) rows. The default separation gives an AUC of about 0.86."""
    rng = random.Random(seed)
    labels = [int(rng.random() < 0.4) for _ in range(count)]
    return [(y, round(rng.gauss(separation * y, 1), 6)) for y in labels]


def lines(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def spaced(text):
    """Turn a file that is written on one line, with spaces between its lines, into a real one."""
    return text.replace(" ", "\n") + "\n"


def true_auc(rows):
    negatives = sorted(row[1] for row in rows if not row[0])
    positives = [row[1] for row in rows if row[0]]
    won = sum(bisect_left(negatives, x) + bisect_right(negatives, x) for x in positives)
    return won / (2 * len(negatives) * len(positives))
