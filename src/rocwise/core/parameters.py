"""Descriptions of the parameters that many public functions share.

A line of a docstring that holds only `$name` becomes the description under that name.
"""

import re
import textwrap

_DESCRIPTIONS = {
    "truth": """
        truth : column or str
            Who has the disease. A column is a list, an array, or a pandas, polars or Arrow
            column; a string is a column's name in `data`.""",
    "data": """
        data : data frame, dict or table, optional
            Where columns that are given by name are found. `read` makes a table from a file.""",
    "classes": """
        positive : label or list of labels, optional
            The cases' label in `truth`. It is needed unless the labels say it themselves, as
            1 and 0, or yes and no, do.
        negative : label or list of labels, optional
            The controls' label, where `truth` has three or more. Other rows are left out.""",
    "direction": """
        direction : {"higher", "lower"}, default "higher"
            Which end of the score points to disease. It is never guessed.""",
    "order": """
        order : list of str, optional
            Text grades, from the lowest to the highest.""",
    "design": """
        cluster : column or str, optional
            Patient IDs, where a patient has several rows.
        counts : column or str, optional
            How many subjects each row stands for.""",
    "by": """
        by : column, str, or several of them
            What the study is split by. Several columns, as a list of names or a dict, give a
            group for each combination of their values. There may be 30 groups.""",
    "names": """
        names : dict, optional
            What to call columns in every output, as in `{"pct": "Procalcitonin (ng/mL)"}`. By
            default, a column's label in an SPSS or Stata file, or else its own name.""",
    "sample_weight": """
        sample_weight : column or str, optional
            Sampling weights, such as one over each subject's chance of being included. Only their
            ratios matter, and intervals reflect the number of real subjects.""",
    "auc_interval": """
        auc_interval : {"logit", "delong", "bootstrap"}, default "logit"
            The method of the AUC's interval. "delong" is what pROC prints.""",
    "interval": """
        interval : {"adjusted", "score", "bootstrap", "reselect", "log"}, optional
            The method of the measures' intervals. By default "adjusted" at a cutoff that was
            chosen on the data, which allows for that choice, and otherwise "score".""",
    "confidence_level": """
        confidence_level : float or str, default 0.95
            The level of every interval, as 0.95 or "95%".""",
    "resampling": """
        n_resamples : int, default 2000
            How many bootstrap resamples are drawn, where a method needs them.
        stratified : bool, default True
            Whether every resample keeps the numbers of cases and controls.""",
    "rng": """
        rng : int, numpy.random.Generator or None, default 0
            The random seed. None draws a fresh one, which the result records.""",
    "n_jobs": """
        n_jobs : int, optional
            How many threads resample; by default, one for each core. It changes no result.""",
    "lang": """
        lang : {"en", "zh", "ja"}, optional
            The language of text and errors. By default English or, for a method, the result's.""",
    "test_labels": """
        test_positive, test_negative : label or list of labels, optional
            The labels of a positive and a negative result, unless they say it themselves.
        inconclusive : label or list of labels, optional
            The labels of results that are neither.""",
    "span": """
        specificity, sensitivity : pair of rates, optional
            The range of a partial area, such as `specificity=(0.9, 1)`. Give one of the two.""",
    "population": """
        population : int, default 10000
            How many people the expected numbers are for.""",
    "backend": """
        backend : {"polars", "pandas", "pyarrow"}, default "polars"
            The library whose data frame is returned.""",
    "look": """
        **look
            Any of the keywords below.
        caption : bool, default True
            Whether the title and the caption are drawn. Journals want them in the text instead.
        dpi : int, default 300
            Dots per inch of a PNG or TIFF file.
        size : str or pair of float, optional
            Width and height, such as "89x89mm". By default, a journal's column.
        font : str, optional
            The name of an installed font.
        colours : list of str, optional
            The colours of the curves in turn, as matplotlib names them.
        band : bool, default True
            Whether confidence bands are drawn.""",
    "cutoff_options": """
        **options
            Any of the keywords below.
        min_sensitivity, min_specificity, min_ppv : float or str, optional
            Take the best cutoff that reaches this target, given as 0.9 or "90%".
        cost_ratio : float, optional
            For the "cost" rule: how many false positives one missed case is worth.
        prevalence : float or str, optional
            For the "cost" rule and `min_ppv`: the prevalence where the test will be used. By
            default, the sample's.
        interval : {"adjusted", "score", "bootstrap", "reselect", "log"}, optional
            The method of the measures' intervals. By default "adjusted" at a chosen cutoff,
            which allows for that choice, and "score" at a preset one.
        confidence_level, n_resamples, stratified, rng, n_jobs, lang : optional
            As in `roc`. By default, those that the curve was made with.""",
}


def with_shared_parameters(docstring: str) -> str:
    def description(line: re.Match[str]) -> str:
        indent, name = line.groups()
        return textwrap.indent(textwrap.dedent(_DESCRIPTIONS[name]).lstrip(), indent)

    return re.sub(r"(?m)^( *)\$(\w+)$", description, docstring)
