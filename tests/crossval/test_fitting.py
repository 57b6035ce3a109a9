"""How many fits there are, where they run, and how they end."""

import os
import signal
import subprocess
import sys
import time

import joblib
import numpy as np
import pytest
from joblib.parallel import ThreadingBackend
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.naive_bayes import GaussianNB

import rocwise as rw

ONE_SEARCH = 3 * 3 + 1  # candidates by folds, and the refit


@pytest.mark.parametrize(
    ("fitted", "tuning", "with_test", "expected"),
    [
        (True, "nested", True, 3 * ONE_SEARCH + 1),
        (True, "fixed", True, 3 + 1),
        (False, "nested", False, 3 * ONE_SEARCH),
        (False, "nested", True, 4 * ONE_SEARCH),
        (False, "fixed", True, ONE_SEARCH + 3),
    ],
)
def test_no_fit_is_done_twice(search, data, new, fits, fitted, tuning, with_test, expected):
    """A fitted search costs one fit, which shows that it was fitted on these rows."""
    model = search.fit(*data) if fitted else search
    fits.clear()
    rw.cv_roc(model, *data, tuning=tuning, test=new if with_test else None)
    assert len(fits) == expected


def test_cutoffs_are_fitted_once_and_only_for_a_rule(data, new, fits):
    folds = rw.cv_roc(LogisticRegression(), *data, cv=3, test=new)
    folds.at(0.5)
    assert len(fits) == 3 + 1
    folds.at("youden")
    folds.at(min_specificity=0.9)
    assert len(fits) == 3 + 1 + 3 * 5


def test_only_folds_that_chose_other_parameters_are_fitted_again(search, data, fits):
    folds = rw.cv_roc(search.fit(*data), *data)
    others = sum(params != search.best_params_ for params in folds.params)
    fits.clear()
    folds.at("youden")
    assert 0 < others < 3
    assert len(fits) == 3 * 5 + others


def numbers(data, **options):
    """Nothing here has a seed of its own."""
    search = GridSearchCV(ExtraTreesClassifier(2), {"max_depth": [1, 4]}, cv=KFold(2, shuffle=True))
    folds = rw.cv_roc(search, *data, test=(data[0] + 1, data[1]), **options)
    return folds.to_dict(), folds.scores().rows(), folds.at("youden").to_dict()


def test_results_do_not_depend_on_n_jobs(data):
    assert numbers(data, n_jobs=2) == numbers(data)


def test_a_back_end_that_gives_all_results_at_once(data):
    class AllAtOnce(ThreadingBackend):  # as the multiprocessing back end
        supports_return_generator = False

    with joblib.parallel_config(backend=AllAtOnce(), n_jobs=2):
        auc = rw.cv_roc(GaussianNB(), *data).auc
    assert auc == rw.cv_roc(GaussianNB(), *data).auc


def test_a_test_set_of_one_class_is_refused_before_any_fit(data, fits):
    with pytest.raises(rw.InputError):
        rw.cv_roc(LogisticRegression(), *data, test=(data[0][:3], [1, 1, 1]))
    assert not fits


def test_a_dask_cluster_gives_the_same_numbers(data):
    distributed = pytest.importorskip("distributed")
    # No dashboard. The ports that Dask opens regardless are free ones, on loopback.
    local = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        spread = numbers(data)
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(done.values()) > 0
    assert spread == numbers(data)


@pytest.mark.parametrize("n_jobs", [None, 2])
def test_a_failed_fit_names_its_fold(data, n_jobs):
    X, y = data
    X[89, 0] = np.nan
    splits = [(np.arange(30), np.arange(30, 60)), (np.arange(30, 90), np.arange(30))]
    with pytest.raises(rw.InputError, match=r"^フォールド 2.*NaN") as failure:
        rw.cv_roc(GaussianNB(), X, y, cv=splits, n_jobs=n_jobs, lang="ja")
    assert "Input X contains NaN" in str(failure.value.__cause__)


ENDLESS = """
import os, time
from sklearn.naive_bayes import GaussianNB
import rocwise as rw

class Endless(GaussianNB):
    def fit(self, X, y):
        os.write(1, b"%d\\n" % os.getpid())
        time.sleep(600)

try:
    rw.cv_roc(Endless(), [[0]] * 20, [0, 1] * 10, n_jobs=2)
except KeyboardInterrupt:
    os.write(1, b"stopped\\n")
    input()  # as a notebook lives on
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_stops_the_workers():
    def alive(pid):
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            return False
        return True

    prelude = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", prelude + ENDLESS], **pipes) as parent:
        workers = [int(parent.stdout.readline()) for _ in range(2)]
        parent.send_signal(signal.SIGINT)
        deadline = time.monotonic() + 30
        while (left := list(filter(alive, workers))) and time.monotonic() < deadline:
            time.sleep(0.05)
        for pid in left:
            os.kill(pid, signal.SIGKILL)
        assert parent.communicate(b"\n", timeout=30)[0] == b"stopped\n"
    assert not left


def test_progress_counts_the_fits(data, monkeypatch, capsys):
    shown, fit = [""], GaussianNB.fit

    def until_the_bar_shows(self, X, y):
        deadline = time.monotonic() + 30
        while "/3" not in shown[0] and time.monotonic() < deadline:
            shown[0] += capsys.readouterr().err
            time.sleep(0.01)
        return fit(self, X, y)

    monkeypatch.setattr("rocwise.present.progress.QUIET_SECONDS", 0)
    monkeypatch.setattr(GaussianNB, "fit", until_the_bar_shows)
    rw.cv_roc(GaussianNB(), *data, cv=3, lang="zh")
    assert "正在拟合模型" in shown[0]
    assert "0/3" in shown[0]
