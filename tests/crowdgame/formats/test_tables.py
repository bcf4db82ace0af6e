import csv
import io
import json
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crowdgame.formats import limits
from crowdgame.formats.records import BadFile
from crowdgame.formats.tables import read_table
from tests.crowdgame.formats.made_files import save, zipped

ROLES = {"id": "id", "text": "text", "label": "label"}
ROWS = [["007", 'Café, "naïve"; ok', "NA"], ["2", "two\nlines", "true"], ["3", "€5", ""]]


def written(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def cells(path):
    table = read_table(path, ROLES)
    columns = table.columns(ROLES)
    return [[row[at] for at in columns.values()] for _, row in table.rows]


CLEAN = written([list(ROLES), *ROWS])
SAVED = {
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf16.txt": written([list(ROLES), *ROWS], "\t").encode("utf-16"),
    "cp1252.csv": CLEAN.encode("cp1252"),
    "semicolons.csv": written([list(ROLES), *ROWS], ";"),
    "bars.csv": written([list(ROLES), *ROWS], "|"),
    "hint.csv": "sep=;\n" + written([list(ROLES), *ROWS], ";"),
    "title.csv": "Survey, spring 2024\nExported by,Ann,today\n\n" + CLEAN,
    "empty rows.csv": written([[], list(ROLES), ["", "", ""], ROWS[0], [], *ROWS[1:], [" "]]),
    "case.csv": written([[" ID", "Text ", "LABEL"], *ROWS]),
    "margins.csv": written([["", *row, ""] for row in (ROLES, *ROWS)]),
    "joined.csv": written([list(ROLES), ROWS[0], list(ROLES), *ROWS[1:]]),
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "totals.csv": CLEAN + "Total,,3\n",
    "mac.csv": written([list(ROLES), *ROWS], lineterminator="\r", quoting=csv.QUOTE_ALL),
    "lines.jsonl": "\n\n".join(
        json.dumps({k: v for k, v in zip(ROLES, row, strict=True) if v}) for row in ROWS
    ),
    "array.json": json.dumps([{"data": dict(zip(ROLES, row, strict=True))} for row in ROWS], indent=2),
    "wrapped.json": json.dumps({"total": 3, "rows": [dict(zip(ROLES, row, strict=True)) for row in ROWS]}),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it_gives_the_rows_of_the_clean_one(tmp_path, name):
    assert cells(save(tmp_path, name, SAVED[name])) == ROWS


CELL = st.text(st.sampled_from('ab1 ,;|\t"\né💩'), min_size=1, max_size=6).filter(str.strip)


@given(st.lists(st.lists(CELL, min_size=3, max_size=3), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator):
    assert (
        cells(save(tmp_path_factory.getbasetemp(), "any.csv", written([list(ROLES), *rows], separator)))
        == rows
    )


def test_lines_are_those_of_the_file(tmp_path):
    table = read_table(save(tmp_path, "a.csv", "Title\n\n" + CLEAN), ROLES)
    assert [line for line, _ in table.rows] == [4, 5, 7]
    assert "1 row above the header on line 3" in table.notices[0].text


def test_a_code_fence_is_no_header_even_above_unknown_columns(tmp_path):
    table = read_table(save(tmp_path, "a.csv", "```csv\nStory\nOnce\n```\n"))
    assert (table.header, list(table.rows)) == (["Story"], [(3, ["Once"])])


def test_only_a_last_row_of_numbers_is_taken_for_totals_and_that_is_reported(tmp_path):
    table = read_table(save(tmp_path, "a.csv", "user,age\nTotal,30\nbo,41\nTotal,71\n"))
    assert [row for _, row in table.rows] == [["Total", "30"], ["bo", "41"]]
    assert "totals on line 4" in table.notices[0].text
    assert cells(save(tmp_path, "b.csv", "id,text\n1,Fine\nTotal,Recall\n"))[-1] == ["Total", "Recall"]


def test_one_column_keeps_its_commas_and_tsv_its_bare_quotes(tmp_path):
    assert cells(save(tmp_path, "a.csv", "text\nWell, yes\nNo, sir\nOh, dear\n")) == [
        ["Well, yes"],
        ["No, sir"],
        ["Oh, dear"],
    ]
    assert cells(save(tmp_path, "a.tsv", 'id\ttext\n1\t"Good" film\n2\t"Bad\n')) == [
        ["1", '"Good" film'],
        ["2", '"Bad'],
    ]


def test_json_values_stay_as_typed(tmp_path):
    assert cells(save(tmp_path, "a.jsonl", '{"id": 7, "text": 1.50, "label": true}')) == [
        ["7", "1.50", "true"]
    ]


def test_excel_cells_are_read_as_shown_from_the_sheet_with_the_table(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read this first"])
    sheet = workbook.create_sheet("Rows")
    shown = [(7, "000", "007"), (1.0, "General", "1"), (0.1 + 0.2, "General", "0.3"), (2.675, "0.00", "2.68")]
    shown += [
        (0.85, "0%", "85%"),
        (-1234, "#,##0", "-1,234"),
        (True, "General", "TRUE"),
        (1, "+0;-0;0", "+1"),
    ]
    shown += [(date(2024, 3, 1), "dd/mm/yyyy", "2024-03-01"), ("NA", "@", "NA")]
    for row in (["A title"], [], ["ID", "Text"]):
        sheet.append(row)
    for value, number_format, _ in shown:
        sheet.append(["x", value])
        sheet.cell(sheet.max_row, 2).number_format = number_format
    workbook.save(tmp_path / "a.xlsx")
    assert cells(tmp_path / "a.xlsx") == [["x", text] for _, _, text in shown]


BAD = {
    "wide.csv": ("id,text\n" + "1,a\n" * 50_000 + "2,b,c\n", "line 50002: The row has 3 cells"),
    "quote.csv": ('id,text\n1,a\n2,"b\n3,c\n', "line 3: A quote is never closed"),
    "bare.csv": ("id,text\n", "header but no rows"),
    "blank.csv": ("\n \n", "empty"),
    "twice.csv": ("id,text,Text\n1,a,b\n", "Two columns are named"),
    "cell.csv": ("id,text\n1," + "a" * (limits.MAX_CELL_CHARACTERS + 1), "line 2: A cell is over"),
    "columns.csv": ("id" + ",c" * limits.MAX_COLUMNS + "\n1", "more than 16,384 columns"),
    "line.csv": ("id,text\n" + "," * (limits.MAX_ROW_BYTES + 1), "line 2: A line is over 16 MB"),
    "scalar.jsonl": ('{"id": 1}\n5\n', "line 2: Each row must be a JSON object"),
    "fake.xlsx": ("id,text\n1,a\n", "not an Excel workbook"),
    "bomb.xlsx": (zipped({"xl/sharedStrings.xml": bytes(limits.SMALL_ZIP_BYTES + 1)}), "unpacks to more"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, name):
    content, cause = BAD[name]
    with pytest.raises(BadFile, match=f"{name}.*{cause}"):
        cells(save(tmp_path, name, content))


def test_a_workbook_with_entities_is_refused(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["text"])
    workbook.active.append([12345])
    workbook.save(tmp_path / "a.xlsx")
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert cells(save(tmp_path, "b.xlsx", zipped(parts))) == [["12345"]]
    sheet = parts["xl/worksheets/sheet1.xml"].replace(b"12345", b"&e;")
    parts["xl/worksheets/sheet1.xml"] = sheet.replace(
        b"<worksheet", b'<!DOCTYPE a [<!ENTITY e "1">]><worksheet'
    )
    with pytest.raises(BadFile, match="damaged"):
        cells(save(tmp_path, "b.xlsx", zipped(parts)))


def test_a_column_chosen_for_an_unknown_role_is_refused_with_the_roles(tmp_path):
    with pytest.raises(BadFile, match=r"no role 'story'\. Roles: id, label, text"):
        read_table(save(tmp_path, "a.csv", CLEAN), ROLES, chosen={"story": "text"})
