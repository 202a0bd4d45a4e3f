# SPDX-License-Identifier: MIT
"""What BucketAUC and GridAUC share: both count weighted samples into a fixed-size summary."""

from .._platform import const, locked
from .._tally.source import Source
from .collector import Collector

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, Protocol, SupportsFloat

    from .._input.rules import Label
    from .._tally.source import Pairs, Totals

    class Summary(Protocol):
        unit: int

        def add(self, side: int, score: float, count: int) -> None: ...

        def totals(self) -> Totals: ...

        def pairs(self) -> Pairs: ...


class SummarisingCollector(Source, Collector):
    """As it stands, it adds each sample as it comes, which allocates nothing on a board."""

    if TYPE_CHECKING:
        _summary: Any

        def _combined(self, summaries: list[Any], unit: int) -> Summary:
            """A new summary with the samples of all these, counted in `unit`."""

    @locked
    def restart(self, summary: "Summary") -> None:
        """Forget every sample, and go on from this summary."""
        self._summary = summary
        self.restore_labels(self.pos_label, None)

    def summary(self) -> "Any":
        """The summary of every sample so far. Callers must not change it."""
        return self._summary

    def update(
        self, y_true: "Label", y_score: "SupportsFloat", weight: "SupportsFloat" = 1
    ) -> None:
        """Add one sample. A refused sample changes nothing."""
        self._take(y_true, y_score, weight)

    def update_many(
        self,
        y_true: "Iterable[Label]",
        y_score: "Iterable[SupportsFloat]",
        sample_weight: "Iterable[SupportsFloat] | None" = None,
    ) -> None:
        """`update` for each row. If one is refused, those before it are in and no later one is."""
        from .._input.rows import feed

        feed(self.update, (y_true, y_score, sample_weight), getattr(self, "_take_lists", None))

    def _add(self, side: int, score: float, weight: object) -> None:
        summary = self._summary
        if type(weight) is int and weight >= 0:
            summary.add(side, score, weight * summary.unit)
            return
        from .._input.amounts import as_counts, checked_weight

        (count,), unit = as_counts([checked_weight(weight)])
        if unit > summary.unit:
            summary = self._combined([summary], unit)
        summary.add(side, score, count * (summary.unit // unit))
        self._summary = summary

    def _merge(self, other: "SummarisingCollector", kind: type) -> None:
        from .merging import require_kind

        require_kind(other, kind)
        # The other's lock is free again before ours is taken, so opposite merges cannot deadlock.
        self.merge_summary(other.summary(), other)

    @locked
    def merge_summary(self, theirs: "Summary", other: Collector) -> None:
        """Add the samples of a summary that came from `other`."""
        from .merging import merged_labels

        labels, ours = merged_labels(self, other), self.summary()
        self._summary = self._combined([ours, theirs], max(ours.unit, theirs.unit))
        self.restore_labels(*labels)

    def totals(self) -> "Totals":
        summary: Summary = self.summary()
        return summary.totals()

    def pairs(self) -> "Pairs":
        summary: Summary = self.summary()
        return summary.pairs()
