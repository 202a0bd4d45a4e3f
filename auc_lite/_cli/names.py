# SPDX-License-Identifier: MIT
"""Which columns the options, or the usual names, mean."""

from __future__ import annotations

from argparse import Namespace

from . import Refusal

# The second list counts only where nothing in the first fits: y_pred beside y_score is a class.
USUAL = {
    "--label": (
        "label labels y_true ytrue target true_label truth ground_truth",
        "y class actual outcome observed is_positive is_anomaly anomaly",
    ),
    "--score": (
        "score scores y_score yscore probability prob proba y_prob y_proba y_pred_proba"
        " pred_proba pred_prob predicted_probability anomaly_score",
        "prediction predicted pred y_pred y_hat confidence logit p",
    ),
}


def wanted_columns(options: Namespace) -> list[tuple[str, str | None]]:
    """(option, its value) for the label, each score, and then whichever others were given."""
    wanted = [("--label", options.label)] + [("--score", name) for name in options.score or [None]]
    for option in ("weight", "by", "time"):
        if getattr(options, option, None) is not None:
            wanted.append(("--" + option, getattr(options, option)))
    return wanted


def _plain(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())


def fitting(header: list[str], option: str, given: str | None) -> list[int]:
    """The columns that fit by name."""
    if given is not None and given in header:
        return [i for i, name in enumerate(header) if name == given]
    for names in [[_plain(given)]] if given is not None else map(str.split, USUAL[option]):
        found = [i for i, name in enumerate(header) if _plain(name) in names]
        if found:
            return found
    return []


def choose(header: list[str] | None, width: int, wanted: list[tuple[str, str | None]]) -> list[int]:
    """The index of each wanted column, in a table with this header or with none."""
    listed = ", ".join(repr(name[:40]) for name in (header or [])[:100])
    chosen = []
    for option, given in wanted:
        found = fitting(header or [], option, given)
        if not found and given and given.isdecimal() and 0 < int(given) <= width:
            found = [int(given) - 1]
        if header is None and not found:
            raise Refusal(
                "found no header line: give columns by number from 1 to %d, as in"
                " --label 1 --score 2" % width
            )
        if len(found) != 1:
            problem = "no column is named %r" % given if given else "found no %s" % option[2:]
            if found:
                problem = "%d columns could be the %s" % (len(found), given or option[2:])
            raise Refusal(
                "%s: choose with %s NAME or NUMBER. The columns are %s" % (problem, option, listed)
            )
        if option == "--score" and found[0] in chosen:
            raise Refusal("--label and each --score need a column of their own")
        chosen += found
    return chosen
