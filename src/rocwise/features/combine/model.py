"""A logistic model of several markers: fit it once, then ask it questions."""

from dataclasses import replace
from typing import Any, Unpack

from rocwise.columns.sides import several
from rocwise.core.defaults import POPULATION
from rocwise.core.options import choice, rate, whole
from rocwise.core.result import frozen, public
from rocwise.core.study import Study, warn_of_dropped_rows
from rocwise.features.combine.appraisal import YOUDEN_FIRST, Appraisal
from rocwise.features.combine.cohort import Cohort, predict
from rocwise.features.combine.estimates import ModelEstimates
from rocwise.features.combine.harrell import Harrell
from rocwise.features.combine.points import ModelPoint, as_risk, validated
from rocwise.features.combine.reading import new_rows
from rocwise.features.combine.validation import ModelValidation
from rocwise.features.cutoffs.asking import TARGETS, USUAL, CutoffOptions, all_asked, one_asked
from rocwise.stats.numerics import Floats
from rocwise.text import InputError


@frozen
class Model(ModelEstimates):
    """A combination of markers, as `combine` returns it. `to_frame` lists its terms.

    Its `auc`, `calibration`, `decision_curve` and cutoffs are cross-validated: they say how the
    model will do on new subjects. Figures: "roc", "forest", "nomogram", "calibration", "decision".
    """

    @public
    def at(self, rule: str | float | None = None, **options: Unpack[CutoffOptions]) -> ModelPoint:
        """Choose a cutoff on the model's risk, and say how it will do on new subjects.

        Parameters
        ----------
        rule : {"topleft", "youden", "cost"} or float, optional
            How to choose the cutoff; by default, closest to the top-left corner. A number is a
            risk that was fixed in advance.
        $cutoff_options

        Returns
        -------
        Point
            Cross-validated measures. Its `apparent` holds those on the development rows.

        Examples
        --------
        >>> ill = np.arange(200) < 80
        >>> a, b = np.random.default_rng(0).normal(ill, size=(2, 200))
        >>> point = rw.combine(ill, {"a": a, "b": b}).at("youden")
        >>> point.youden.value < point.apparent.youden.value
        True
        """
        development = self.appraisal.development
        asked = one_asked(development.apparent.scale, self.sample, as_risk(rule), options)
        return validated(development, asked, options)

    @public
    def with_cutoffs(
        self, *rules: str | float, population: int = POPULATION, **options: Unpack[CutoffOptions]
    ) -> "Model":
        """Set the cutoffs that the model's tables, and those of its validation, show.

        Parameters
        ----------
        *rules : str or float
            Rules and preset risks, as in `at`. The first stands in the main table.
        $population
        **options
            `min_sensitivity`, `min_specificity`, `cost_ratio` and `prevalence`, as in `at`. Each
            but `cost_ratio` may be a list. The cutoffs are also shown at each prevalence.

        Returns
        -------
        Model
            The same model, with other `points`.

        Examples
        --------
        >>> ill = np.arange(200) < 80
        >>> a, b = np.random.default_rng(0).normal(ill, size=(2, 200))
        >>> model = rw.combine(ill, {"a": a, "b": b}).with_cutoffs(0.3, min_specificity="90%")
        >>> [point.rule for point in model.points]
        ['preset', 'min_specificity']
        """
        development = self.appraisal.development
        for option in options:
            choice("option", option, (*TARGETS, "cost_ratio", "prevalence"))
        stated = [as_risk(each) for given in rules for each in several(given)]
        asked = all_asked(development.apparent.scale, self.sample, stated, options)
        chosen = Appraisal(
            development,
            tuple(asked) if rules or asked != list(USUAL) else YOUDEN_FIRST,
            [rate("prevalence", each) for each in several(options.get("prevalence"))],
            whole("population", population, 1),
        )
        return replace(self, appraisal=chosen)

    @public
    def predict(self, data: Any) -> Floats:
        """Give the risk of new subjects, at the prevalence of the development cohort.

        Parameters
        ----------
        data : data frame, dict, table or matrix
            The markers, under the names that the model was fitted with, or in a matrix in their
            order. For one subject, a dict of single values or a frame's row will do.

        Returns
        -------
        array
            A probability for each row, which is NaN where a marker is missing.

        Examples
        --------
        >>> ill = np.arange(200) < 80
        >>> a, b = np.random.default_rng(0).normal(ill, size=(2, 200))
        >>> rw.combine(ill, {"a": a, "b": b}).predict({"a": [2, None], "b": [1, 1]}).round(1)
        array([0.9, nan])
        """
        development = self.appraisal.development
        predictors = development.cohort.predictors
        readings = new_rows(predictors, data)
        return predict(development.regression, predictors, readings)

    @public
    def validate(
        self, data: Any, *, truth: Any = None, cluster: Any = None, counts: Any = None
    ) -> ModelValidation:
        """Judge the model and its cutoffs in a second cohort, with nothing fitted again.

        Parameters
        ----------
        data : data frame, dict or table
            The validation cohort, with the columns that the model was fitted with.
        truth, cluster, counts : column or str, optional
            As in `combine`. They are needed only where that was given arrays, or other names.

        Returns
        -------
        ModelValidation
            With its `auc`, `points`, `calibration` and `decision_curve`.

        References
        ----------
        Collins GS, Moons KGM, Dhiman P, et al. (2024). BMJ 385, e078378.

        Examples
        --------
        >>> ill = np.arange(200) < 80
        >>> a, b, new_a, new_b = np.random.default_rng(0).normal(ill, size=(4, 200))
        >>> model = rw.combine("ill", ["a", "b"], data={"ill": ill, "a": a, "b": b})
        >>> model.validate({"ill": ill, "a": new_a, "b": new_b}).auc.low > 0.7
        True
        """
        own = self.appraisal.development.cohort
        given = {"truth": truth, "cluster": cluster, "counts": counts}
        for role, name in own.rows.study.sources.items():
            if given[role] is None:
                if name is None:
                    raise InputError("combine.needs_column", option=role)
                given[role] = name
        classes = self.sample.positive, self.sample.negative
        study = Study.of(given["truth"], data, *classes, given["cluster"], given["counts"])
        readings = [each.read(study.column(each.column, each.name)) for each in own.predictors]
        cohort = Cohort.of(study, own.predictors, readings)
        warn_of_dropped_rows(cohort.notes, self.lang)
        return ModelValidation.of(self.appraisal, cohort)

    @public
    def harrell(self, n_resamples: int = 200) -> Harrell:
        """Correct the apparent AUC, slope and Brier score by Harrell's bootstrap.

        This is what R's `rms::validate` prints. In small samples it finds signal in noise, so
        report it beside the model's own `auc`, not in its place.

        Parameters
        ----------
        n_resamples : int, default 200
            How many times the model is refitted.

        Returns
        -------
        Harrell

        References
        ----------
        Harrell FE, Lee KL, Mark DB (1996). Statistics in Medicine 15, 361.

        Examples
        --------
        >>> ill = np.arange(200) < 80
        >>> a, b = np.random.default_rng(0).normal(ill, size=(2, 200))
        >>> model = rw.combine(ill, {"a": a, "b": b})
        >>> model.harrell().auc.value < model.apparent_auc.value
        True
        """
        development = self.appraisal.development
        return Harrell.of(development, development.settings.override(n_resamples=n_resamples))
