import io
from dataclasses import replace

import docx
import pytest
from docx.enum.section import WD_ORIENT

import rocwise as rw
from rocwise.present import word
from rocwise.present.look import Look
from rocwise.present.records import Number, Section, Table


def paper(sections, lang="en", **options):
    return docx.Document(io.BytesIO(word.document(sections, lang, **options)))


def styled(document, name):
    return [each.text for each in document.paragraphs if each.style.name == name]


def test_the_body_comes_first_and_the_detail_is_a_supplement(section):
    document = paper([section("b", detail=True), section("a")], command="rocwise demo")
    assert styled(document, "Heading 1") == [
        "Results",
        "Notes",
        "Statistical methods",
        "Command that reproduces this report",
        "Supplementary material",
    ]
    assert styled(document, "Normal")[:2] == [
        "Rows read: 40. Positive: a.",
        "a is useful. The results are shown in Table 1.",
    ]
    captions = ["Table 1. Cutoffs", "Table S1. a", "Table S2. b: Cutoffs", "Table S3. b"]
    assert styled(document, "Caption") == captions
    fields = document.element.xpath("//w:instrText/text()")
    assert [field.split()[1] for field in fields] == ["Table", *["SupplementaryTable"] * 3]


def test_the_main_table_has_three_lines_and_every_interval_on_one_wide_page(main_table):
    document = paper([Section("s", tables=[main_table()])])
    (table,) = document.tables
    rows = [[cell.text for cell in row.cells] for row in table.rows]
    assert rows[1][:3] == ["alpha", "0.731\n(0.619–0.820)", "< 0.001"]
    assert rows[2][:5] == ["", "", "", "Youden's J", "≥ 0.205"]
    assert rows[12][7] == "65.0% (26/40)\n(47.6–76.7%)"
    ruled = [border.tag.rpartition("}")[2] for border in table._tbl.xpath(".//*[@w:sz]")]
    assert ruled == ["top", "bottom", *["bottom"] * 12]
    page = document.sections[-1]
    assert page.orientation == WD_ORIENT.LANDSCAPE
    room = page.page_width - page.left_margin - page.right_margin
    assert sum(column.width for column in table.columns) <= room


def test_a_table_too_wide_for_any_page_continues_below():
    row = ["name", *(Number(n, "index", n - 0.5, n + 0.5) for n in range(1, 31))]
    document = paper([Section("s", tables=[Table("t", list(map(str, range(31))), [row])])])
    headers = [[cell.text for cell in table.rows[0].cells] for table in document.tables]
    assert len(headers) > 1
    assert [name for header in headers for name in header[1:]] == list(map(str, range(1, 31)))


def test_figures_fit_the_page_and_have_captions_in_the_text():
    curve = rw.roc([0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6])
    document = paper(curve.sections(), look=Look(size="400x200mm", dpi=50))
    assert styled(document, "Caption")[-1].startswith("Figure ")
    picture = document.inline_shapes[0]
    assert (round(picture.width.mm), round(picture.height.mm)) == (170, 85)


@pytest.mark.parametrize(
    ("lang", "font", "caption"),
    [("zh", "SimSun", "表 1　Cutoffs"), ("ja", "MS Mincho", "表 1　Cutoffs")],
)
def test_east_asian_text_has_its_own_font(section, lang, font, caption):
    document = paper([section()], lang)
    assert styled(document, "Caption")[0] == caption
    for name in ("Normal", "Table Text", "Legend"):
        assert document.styles[name].element.xpath(".//w:rFonts/@w:eastAsia") == [font]


def test_a_minus_sign_stays_with_its_number():
    document = paper(
        [Section("s", ["CA19-9 and 白介素-6 differ by -0.2."])], command="rocwise --cutoff -1"
    )
    assert styled(document, "Normal") == ["CA19-9 and 白介素-6 differ by \N{MINUS SIGN}0.2."]
    assert styled(document, "Command") == ["rocwise --cutoff -1"]


def test_a_table_has_the_same_minus_sign_as_the_text():
    document = paper([Section("s", tables=[Table("t", ["", "d"], [["a", Number(-1, "ratio")]])])])
    assert document.tables[0].cell(1, 1).text == "\N{MINUS SIGN}1"


def test_the_results_open_with_who_was_analysed():
    study = {"ill": [0, 0, 1, 0, 1, 1, 1], "crp": [1, 2, 3, 4, 5, 6, None]}
    with pytest.warns(rw.MissingValuesWarning):
        curve = rw.roc("ill", "crp", data=study)
    sections = [replace(section, reported=()) for section in curve.sections()]
    assert styled(paper(sections), "Normal")[0] == (
        "The analysis included 3 cases (ill = 1) and 3 controls (ill = 0). "
        "Of the 7 original observations, 1 was excluded for a missing value. "
        "Higher values of crp point to a case."
    )


def test_users_text_stays_text(section):
    document = paper([section("<w:p/>&{x}\x00\x1b1")], command="a\x00b")
    assert document.paragraphs[0].text == "<w:p/>&{x}  1"
    assert document.tables[1].cell(1, 0).text == "<w:p/>&{x}  1"
