import pytest

HEAD = "<tr><th>Plan<th>Backups"


def rows(render, table):
    lines = render(f"<p>Intro</p><table>{table}</table><p>End</p>").markdown.split("\n")
    return [line for line in lines[2:-2] if not line.startswith("| ---")]


@pytest.mark.parametrize(
    ("icon", "sign"),
    [
        ('<i class="fa fa-check"></i>', "✓"),
        ('<svg class="icon"><use href="#icon-cross"></use></svg>', "✗"),
        ('<svg viewBox="0 0 8 8"><title>Included</title></svg>', "Included"),
        ('<span role="img" aria-label="Not supported"></span>', "Not supported"),
        ('<span class="material-icons" title="Checkmark"></span>', "✓"),
        ('<img src="/y.png" width=16 height=16 alt="Yes">', "![Yes](https://example.com/y.png)"),
    ],
)
def test_an_icon_gives_its_meaning(render, icon, sign):
    assert rows(render, f"{HEAD}<tr><td>Basic<td>{icon}")[1] == f"| Basic | {sign} |"


def test_an_infobox(render):
    box = (
        "<tr><th colspan=2>Gull Point<tr><th>Opened<td>1911"
        "<tr><th>Routes<td><ul><li><a href=/n>North</a><li>South</ul><tr><th colspan=2>Staff"
    )
    assert rows(render, box) == [
        "| Gull Point |  |",
        "| Opened | 1911 |",
        "| Routes | <ul><li>[North](https://example.com/n)</li><li>South</li></ul> |",
        "| Staff |  |",
    ]


def test_a_table_with_a_table_in_a_cell_keeps_both(render):
    inner = "<table><tr><td>Mon<td>9:00<tr><td>Tue<td>8:00</table>"
    body = render(f"<table>{HEAD}<tr><td>Basic<td>{inner}<tr><td>Full<td>hourly</table>")
    assert body.html.count("<table>") == body.markdown.count("<table>") == 2
    assert body.text.endswith("\nFull\thourly")


def test_a_layout_table_around_a_data_table_goes(render):
    data = f"<table>{HEAD}<tr><td>Basic<td>daily</table>"
    assert rows(render, f"<tr><td>Left<td>{data}<tr><td>Below<td>Right") == [
        *("Left", "", "| Plan | Backups |", "| Basic | daily |", "", "Below", "", "Right")
    ]


def test_a_tip_beside_its_icon_is_no_table(render):
    tip = "<tr><td rowspan=2><img src=/tip.png width=25 alt=Tip><th>Tip<tr><td><p>Book early."
    assert rows(render, tip)[-3:] == ["Tip", "", "Book early."]


def test_a_form_of_rows_and_spans_keeps_them_as_html(render):
    table = "<tr><td rowspan=2>城东<td>柳岸<td>120<tr><td>石桥<td>80"
    assert rows(render, table)[2:4] == [
        '<tr><td rowspan="2">城东</td><td>柳岸</td><td>120</td></tr>',
        "<tr><td>石桥</td><td>80</td></tr>",
    ]


def test_a_span_that_every_row_has_goes(render):
    table = "<tr><th colspan=2>Plan<th>Backups<tr><td colspan=2>Basic<td>daily"
    assert rows(render, table) == ["| Plan | Backups |", "| Basic | daily |"]


def test_a_column_of_spacers_goes(render):
    table = "<tr><th><th>Plan<th>&nbsp;<th>Backups<tr><td><td>Basic<td><td>daily"
    assert rows(render, table) == ["| Plan | Backups |", "| Basic | daily |"]


def test_a_table_of_roles_is_a_table(render):
    def row(role, *cells):
        return f"<div role=row>{''.join(f'<span role={role}>{c}</span>' for c in cells)}</div>"

    table = row("columnheader", "Day", "Tide") + row("cell", "Mon", "4.1")
    body = render(f"<div role=table>{table}</div>")
    assert body.markdown == "| Day | Tide |\n| --- | --- |\n| Mon | 4.1 |"
    assert body.text == "Day\tTide\nMon\t4.1"


def test_a_flag_stays_on_the_line_of_its_text(render):
    table = "<tr><th>Port<th>Land<tr><td>Leith<td><img src=/f.png width=23 height=15> Scotland"
    assert "(https://example.com/f.png) Scotland |" in render(f"<table>{table}</table>").markdown
