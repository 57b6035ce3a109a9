from rocwise.present import notebook


def test_a_fragment_has_the_tables_and_no_script(section):
    html = notebook.html([section("<script>alert(1)</script>")] * 2, "ja")
    assert html.startswith('<div class="rocwise" lang="ja">')
    assert "<script" not in html
    assert "&lt;script&gt;alert(1)" in html
    assert (html.count("66.7% (12/18)"), html.count("Rows read"), html.count("判定保留")) == (
        2,
        1,
        1,
    )


def test_it_takes_the_notebook_s_colours_and_leaves_its_tables_alone(section, tmp_path, visit):
    path = tmp_path / "notebook.html"
    host = '<!DOCTYPE html><meta charset=utf-8><body style="color: #fafafa"><table><th id=host>'
    path.write_text(f"{host}</table>{notebook.html([section()], 'en')}", encoding="utf-8")
    page = visit(path)
    looks = "all => all.map(getComputedStyle).map(s => [s.color, s.backgroundColor].join(' '))"
    assert set(page.locator(".rocwise :is(p, td, th, tr, caption)").evaluate_all(looks)) == {
        "rgb(250, 250, 250) rgba(0, 0, 0, 0)"
    }
    assert page.locator("#host").evaluate("cell => getComputedStyle(cell).fontWeight") == "700"
