"""How columns become terms, and what is refused."""

import numpy as np
import polars as pl
import pytest

import rocwise as rw

ENZYME, PROTEIN = pl.col("enzyme"), pl.col("protein")


def refusal(call, *args, **keywords):
    with pytest.raises(rw.InputError) as caught:
        call(*args, **keywords)
    return caught.value


def test_values_beyond_a_limit_are_replaced_as_stated(study):
    text = pl.when(ENZYME < 3).then(pl.lit("<3")).when(ENZYME > 50).then(pl.lit(">50"))
    censored = study.with_columns(enzyme=text.otherwise(ENZYME.cast(str)))
    filled = study.with_columns(enzyme=pl.when(ENZYME < 3).then(1.5).otherwise(ENZYME.clip(0, 50)))
    model, expected = (
        rw.combine("ill", ["enzyme", "protein"], data=rows, log=True) for rows in (censored, filled)
    )
    assert model.coefficients == expected.coefficients
    assert model.predict({"enzyme": "<3", "protein": 40}) == model.predict(
        {"enzyme": 1.5, "protein": 40}
    )
    assert "taken as 1.5" in model.text(width=200)


@pytest.mark.parametrize(
    ("cells", "options", "terms"),
    [
        (["阳性", "阴性"], {}, ["x=阳性"]),
        (["有", "无"], {}, ["x=有"]),
        (["m", "f"], {"reference": {"x": "M"}}, ["x=f"]),
        ([3, 1, 2], {"categorical": "x"}, ["x=2", "x=3"]),
        ([3, 1, 2], {}, ["x"]),
        (["<60", ">=60"], {}, ["x=>=60"]),
        (
            pl.Series(["mild", "bad", "none"], dtype=pl.Enum(["none", "mild", "bad"])),
            {},
            ["x=mild", "x=bad"],
        ),
    ],
)
def test_categories_and_their_reference(study, cells, options, terms):
    rows = study.with_columns(x=pl.Series(cells).sample(240, with_replacement=True, seed=0))
    assert (
        list(rw.combine("ill", ["x", "protein"], data=rows, **options).coefficients)[:-1] == terms
    )


@pytest.mark.parametrize(
    ("extra", "options", "code", "named"),
    [
        (pl.lit(7), {}, "constant", ["x"]),
        (PROTEIN * 5e-324, {}, "constant", ["x"]),
        (pl.lit("a"), {}, "constant", ["x"]),
        (2 * ENZYME - PROTEIN, {}, "collinear", ["x", "enzyme", "protein"]),
        (pl.col("site") == "west", {}, "collinear", ["x", "site"]),
        (PROTEIN.replace(40, np.inf), {}, "too_large", ["x"]),
        (PROTEIN.replace(40, 1e9), {}, "outlier", ["x"]),
        (PROTEIN - 40, {"log": "x"}, "no_logarithm", ["x"]),
        (ENZYME.cast(str).str.replace("7", "T"), {}, "not_a_number", ["x"]),
        ("no. " + pl.col("id").cast(str), {}, "many_levels", ["x"]),
        (pl.col("id"), {"log": "site"}, "log_of_categories", ["site"]),
        (pl.col("id"), {"log": "other"}, "not_a_choice", ["other"]),
        (pl.col("id"), {"reference": {"site": "south"}}, "not_a_choice", ["south"]),
        (pl.col("id") % 3, {"cluster": "x"}, "few_subjects", []),
        (pl.lit(None, float), {}, "needs_both_classes", []),
    ],
)
def test_what_no_model_fits_is_refused_by_name(study, extra, options, code, named):
    rows = study.with_columns(x=extra)
    error = refusal(rw.combine, "ill", ["enzyme", "protein", "site", "x"], data=rows, **options)
    assert error.code == code
    assert all(f'"{name}"' in str(error) for name in named)


def test_the_outcome_is_no_marker(study):
    assert refusal(rw.combine, "ill", ["ill", "protein"], data=study).code == "truth_as_marker"


def test_a_missing_marker_drops_its_row_and_gives_no_risk(study):
    rows = study.with_columns(site=pl.when(pl.col("id") >= 10).then("site"))
    with pytest.warns(rw.MissingValuesWarning):
        model = rw.combine("ill", ["protein", "site"], data=rows)
    assert model.sample.n_dropped == 10
    assert model.auc == rw.combine("ill", ["protein", "site"], data=study[10:]).auc
    assert np.isnan(model.predict(rows)).tolist() == [True] * 10 + [False] * 230


def test_new_rows_must_fit_the_model(model, study, other):
    assert refusal(model.predict, other.with_columns(site=pl.lit("south"))).code == "unknown_level"
    assert refusal(model.predict, other.drop("protein")).code == "unknown_name"
    assert refusal(model.at, 30).code == refusal(model.with_cutoffs, 30).code == "cutoff_is_a_risk"
    from_arrays = rw.combine(study["ill"], study.select("enzyme", "protein"))
    assert refusal(from_arrays.validate, other).code == "needs_column"
    assert from_arrays.validate(other, truth="ill").n_cases == other["ill"].sum()


def test_a_patient_in_both_cohorts_is_refused(study, other):
    model = rw.combine("ill", ["enzyme", "protein"], data=study, cluster="id")
    assert "both cohorts" in str(refusal(model.validate, pl.concat([other, study[7]])))


def test_the_development_rows_are_no_validation_cohort(model, study, other):
    for rows in (study, study[:100], pl.concat([other, study[:60]])):
        assert refusal(model.validate, rows).code == "same_subjects"


def test_each_value_is_halved_at_its_own_limit(study):
    text = pl.when(ENZYME < 2).then(pl.lit("<2")).when(ENZYME < 4).then(pl.lit("<4"))
    halves = pl.when(ENZYME < 2).then(1).when(ENZYME < 4).then(2).otherwise(ENZYME)
    model, expected = (
        rw.combine("ill", ["enzyme", "protein"], data=study.with_columns(enzyme=each), log=True)
        for each in (text.otherwise(ENZYME.cast(str)), halves)
    )
    assert model.coefficients == expected.coefficients
    assert [note.params["used"] for note in model.notes if note.code == "below_limit"] == [1, 2]


def test_a_prediction_does_not_depend_on_the_other_rows(study):
    model = rw.combine("ill", ["enzyme", "protein"], data=study, log=True)
    written = {"enzyme": ["<5", "0.3", "<1", ">20", "25", ">40"], "protein": [40] * 6}
    meant = {**written, "enzyme": [2.5, 0.3, 0.5, 20, 25, 40]}
    assert model.predict(written).tolist() == model.predict(meant).tolist()


def test_plus_grades_are_categories(study):
    grades = np.array(["++", "-", "+++", "+"])[study["id"] % 4]
    model = rw.combine("ill", ["protein", "urine"], data=study.with_columns(urine=grades))
    assert list(model.coefficients) == ["protein", "urine=+", "urine=++", "urine=+++"]
    risks = model.predict({"protein": [40, 40], "urine": ["-", "++"]})
    odds = risks / (1 - risks)
    assert odds[1] / odds[0] == pytest.approx(model.odds_ratios["urine=++"].value)


def test_a_matrix_can_be_fitted_and_predicted(study):
    table = study.select("enzyme", "protein")
    model, named = (rw.combine(study["ill"], each) for each in (table.to_numpy(), table))
    assert model.coefficients["x2"] == named.coefficients["protein"]
    assert model.predict(table.to_numpy()).tolist() == named.predict(table).tolist()
    assert refusal(model.predict, np.ones((4, 3))).code == "matrix_width"


def test_one_row_of_a_pandas_frame_can_be_predicted(model, other):
    import pandas as pd

    row = pd.DataFrame(other.to_dict(as_series=False)).iloc[0]
    assert model.predict(row).tolist() == model.predict(other[:1]).tolist()
    assert np.isnan(model.predict({**row, "protein": pd.NA})).all()


def test_a_preset_risk_may_be_a_percentage(model, other):
    assert model.at("30%").cutoff == model.validate(other).at("30%").cutoff == 0.3
    assert model.with_cutoffs("12.3%").points[0].cutoff == 0.123


def test_a_validation_cohort_in_another_unit_is_noted(model, other):
    def noted(rows):
        return [n.params["name"] for n in model.validate(rows).notes if n.code == "other_range"]

    assert noted(other) == []
    assert noted(other.with_columns(PROTEIN / 10)) == ["protein"]


def test_a_pandas_category_keeps_its_kind_and_its_first_level(study):
    import pandas as pd

    def terms(column):
        markers = {"protein": study["protein"], "group": pd.Series(column)}
        return list(rw.combine(study["ill"], markers).coefficients)[1:]

    codes = study["id"].to_numpy() % 3
    assert terms(pd.Categorical(codes + 1)) == ["group=2", "group=3"]
    smoking = pd.Categorical.from_codes(codes, ["never", "former", "current"])
    assert terms(smoking) == ["group=current", "group=former"]
    assert terms(pd.Categorical(np.where(codes, "positive", "negative"))) == ["group=positive"]


@pytest.mark.parametrize(("unit", "step"), [(1e-4, "0.0001"), (1e4, "10,000")])
def test_an_odds_ratio_in_an_extreme_unit_is_shown_for_a_readable_step(study, unit, step):
    def row(data):
        text = rw.combine("ill", ["enzyme", "protein"], data=data).text(width=200)
        return next(line for line in text.splitlines() if line.startswith("protein")).split()

    plain = row(study)
    assert row(study.with_columns(PROTEIN * unit)) == ["protein,", "per", step, *plain[1:]]


def test_an_odds_ratio_near_one_has_three_decimals(study):
    model = rw.combine("ill", ["enzyme", "protein"], data=study.with_columns(PROTEIN * 100))
    ratio = model.odds_ratios["protein"]
    assert f"{ratio.value:.3f} [{ratio.low:.3f}–{ratio.high:.3f}]" in model.text(width=200)


@pytest.mark.parametrize("levels", [["None", "Mild", "Severe"], ["阴性", "阳性", "未查"]])
def test_among_three_levels_the_reference_is_the_one_that_says_no(study, levels):
    data = study.with_columns(sign=np.array(levels)[study["id"] % 3])
    found = rw.combine("ill", ["protein", "sign"], data=data).coefficients
    assert set(found) == {"protein", f"sign={levels[1]}", f"sign={levels[2]}"}


def test_codes_among_numbers_are_told_of_the_option_that_reads_them(study):
    data = study.with_columns(stage=np.array(["1", "2", "3a", "3b"])[study["id"] % 4])
    assert "--categorical" in str(refusal(rw.combine, "ill", ["protein", "stage"], data=data))
    model = rw.combine("ill", ["protein", "stage"], data=data, categorical="stage")
    assert list(model.coefficients)[1:] == ["stage=2", "stage=3a", "stage=3b"]
