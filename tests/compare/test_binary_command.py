"""`rocwise binary --by`."""

from rocwise.workflows import run
from rocwise.workflows.requests.binary import BinaryRequest


def test_two_tests_with_labels_of_their_own_are_split_by_subgroup(tmp_path):
    rows = "1,dark,1,F", "1,pale,1,M", "1,dark,0,M", "0,pale,0,F", "0,unclear,0,M", "0,pale,1,M"
    (tmp_path / "tests.csv").write_text("\n".join(["ill,a,b,sex", *rows]))
    request = BinaryRequest(
        file=tmp_path / "tests.csv",
        truth="ill",
        tests=("a", "b"),
        test_positive="dark",
        inconclusive="unclear",
        by="sex",
    )
    men = [point["subgroups"]["groups"]["M"] for point in run(request).to_dict()["points"]]
    assert [(each["tp"], each["fp"], each["tn"]) for each in men] == [(1, 0, 1), (1, 1, 1)]
