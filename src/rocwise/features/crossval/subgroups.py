"""A cross-validated model's results in each subgroup."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any, Unpack

from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, public, unique
from rocwise.features.crossval.cutoff import FoldPoint, cross_validated
from rocwise.features.crossval.group_rates import results_at
from rocwise.features.crossval.held_out import HeldOut
from rocwise.features.crossval.pairs import FoldPair, pairs_of
from rocwise.features.crossval.sources import Source
from rocwise.features.crossval.summary import mean_auc
from rocwise.features.cutoffs.asking import CutoffOptions, one_asked
from rocwise.features.subgroups.gaps import GroupResults
from rocwise.features.subgroups.grouping import Grouping
from rocwise.text import InputError, Message


@frozen
class FoldSubgroups(Result):
    """One model's out-of-fold results by subgroup. The model is the same in all of them.

    Attributes
    ----------
    name, by : str
        The model, and what the subjects are split by.
    aucs : dict of str to Estimate
        Each subgroup's mean AUC, over the folds in which it has both classes.
    pairs : tuple of FoldPair
        The difference between every two subgroups that share such a fold.
    common : tuple of FoldPoint
        After `at`: the cutoff, on all subjects.
    at_cutoffs : tuple of GroupResults
        After `at`: the rates of the `groups` at it, and their `gaps`.
    """

    name: str
    by: str
    aucs: Mapping[str, Estimate]
    pairs: tuple[FoldPair, ...]
    common: tuple[FoldPoint, ...] = ()
    at_cutoffs: tuple[GroupResults, ...] = ()
    groups: Mapping[str, HeldOut] = field(repr=False)  # those that have an AUC
    grouping: Grouping = field(repr=False)
    held_out: HeldOut = field(repr=False)
    source: Source = field(repr=False)

    @classmethod
    def of(
        cls, name: str, held_out: HeldOut, source: Source, by: Any, known: Result
    ) -> "FoldSubgroups":
        grouping = Grouping.of(replace(held_out.study, data=source.table(held_out)), by)
        every = held_out.split(grouping)
        groups = {group: own for group, own in every.items() if own.curves}
        if not groups:
            raise InputError("subgroups.no_group_has_both", by=grouping.title)
        notes = [
            Message(
                "crossval.group_in_some_folds",
                group=grouping.labels[group],
                n=len(own.curves),
                total=len(own.folds),
            )
            for group, own in every.items()
            if len(own.curves) < len(held_out.curves)
        ]
        return cls(
            name=name,
            by=grouping.title,
            aucs={group: mean_auc(own) for group, own in groups.items()},
            pairs=pairs_of(groups, same_subjects=False),
            groups=groups,
            grouping=grouping,
            held_out=held_out,
            source=source,
            notes=unique(known.notes, grouping.notes(held_out.is_tested), notes),
            lang=known.lang,
        )

    @public
    def at(
        self, rule: str | float | None = None, **options: Unpack[CutoffOptions]
    ) -> "FoldSubgroups":
        """Cross-validate one cutoff for everyone, and give each subgroup's rates at it.

        Parameters
        ----------
        rule : str or float, optional
            A rule or a preset cutoff, as in `Folds.at`.
        $cutoff_options

        Returns
        -------
        FoldSubgroups
            A copy that has `common` and `at_cutoffs`.

        Examples
        --------
        >>> folds = rw.cv_scores([1, 0] * 4, [9, 2, 4, 1] * 2, fold=[1] * 4 + [2] * 4)
        >>> gap = folds.subgroups(list("MMFF") * 2).at(5).at_cutoffs[0].gaps[0]
        >>> gap.measure, gap.first, gap.difference.value
        ('sensitivity', 'M', 1.0)
        """
        asked = one_asked(self.held_out.scale, self.held_out.sample, rule, options)
        return self.applying([cross_validated(self.held_out, self.source, (), asked, options)])

    def applying(self, common: Sequence[FoldPoint]) -> "FoldSubgroups":
        """Apply cutoffs that were already cross-validated on all subjects."""
        return replace(
            self,
            common=tuple(common),
            at_cutoffs=tuple(results_at(point, self.grouping) for point in common),
            notes=unique(self.notes, *(point.notes for point in common)),
        )

    def _columns(self) -> Mapping[str, Any]:
        rows = []
        for group, own in self.groups.items():
            sizes = {"n_cases": own.sample.n_cases, "n_controls": own.sample.n_controls}
            about = {"group": group, **sizes, "auc": self.aucs[group]}
            at_cutoffs = zip(self.common, self.at_cutoffs, strict=True)
            rows += [
                about | {"cutoff": point.cutoff} | vars(results.groups[group])
                for point, results in at_cutoffs
            ] or [about]
        return as_columns(rows)
