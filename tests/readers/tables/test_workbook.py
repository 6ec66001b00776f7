import datetime
import io
import re
import struct
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

import heurlab
from heurlab.support.errors import HeurlabError, QuestionError

WIDE = [["instance", "A", "B"], ["007", 1.2345678901234e-12, "TO"], [7, 2, 3.5]]


def xlsx(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def xls(rows):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("one")
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    book.save(file)
    return file.getvalue()


def ods(rows):
    file = io.BytesIO()
    pd.DataFrame(rows).to_excel(file, engine="odf", header=False, index=False)
    return file.getvalue()


WRITERS = {"xlsx": lambda rows: xlsx(one=rows), "xls": xls, "ods": ods}


@pytest.fixture
def book(save):
    def book(content, suffix="xlsx", **options):
        save({f"b.{suffix}": content})
        return heurlab.read(f"b.{suffix}", **options)

    return book


@pytest.mark.parametrize("suffix", WRITERS)
def test_numbers_keep_every_digit_and_names_their_zeros(book, rows, suffix):
    assert rows(book(WRITERS[suffix](WIDE), suffix)) == [
        ("A", "007", 1.2345678901234e-12),
        ("A", "7", 2),
        ("B", "007", float("inf")),
        ("B", "7", 3.5),
    ]


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_cut_off_workbook(book, suffix):
    with pytest.raises(HeurlabError, match=rf"b\.{suffix}"):
        book(WRITERS[suffix](WIDE)[:700], suffix)


def test_a_table_anywhere_under_a_title_and_merged_headers(book, rows):
    table = [
        ["Results of March"],
        [],
        ["Instance", "GA", None, "SA"],
        [None, "cost", "time", "cost", "time"],
        ["i", 1, datetime.timedelta(seconds=90), 3, datetime.timedelta(seconds=4)],
        ["Average", 1, None, 3],
    ]
    content = xlsx(one=[[], *([None, *row] for row in table)])
    expected = [("GA", 1, 90), ("SA", 3, 4)]
    assert rows(book(content), "algorithm value length") == expected
    assert rows(book(content, cells="B4:F6"), "algorithm value length") == expected


def test_a_bad_cell_is_named_by_sheet_and_row(book):
    with pytest.raises(HeurlabError, match="sheet 'one', row 5, column 'A': '3o'"):
        book(xlsx(one=[[], *WIDE, ["k", "3o", 1]]))


def test_pasted_text_with_decimal_commas_beside_stored_numbers(book):
    results = book(xlsx(one=[["instance", "A"], ["i", "2,5"], ["j", "7.542"], ["k", 7.542]]))
    assert results.runs["value"].to_list() == [2.5, 7542, 7.542]


def test_a_cover_sheet_is_passed_over(book):
    results = book(xlsx(about=[["Our experiment"]], runs=WIDE, spare=[]))
    assert results.algorithms == ("A", "B")
    assert "sheet 'about'" in results.notes[-2]


def test_a_sheet_for_each_algorithm(book, rows):
    results = book(
        xlsx(GA=[["instance", "cost"], ["i", 1], ["j", 1]], SA=[["instance", "cost"], ["i", 2]])
    )
    assert rows(results) == [("GA", "i", 1), ("GA", "j", 1), ("SA", "i", 2)]


def test_overlapping_sheets_need_a_choice(book):
    content = xlsx(cost=WIDE, time=[WIDE[0], [7, 10, 20]])
    with pytest.raises(HeurlabError, match=r"(?s)sheet='cost'.*sheet='time'"):
        book(content)
    assert book(content, sheet="TIME").runs.height == book(content, sheet=2).runs.height == 2
    with pytest.raises(HeurlabError, match="no sheet 'gap'"):
        book(content, sheet="gap")


def test_a_stray_far_cell_is_refused_but_far_formatting_is_not(book):
    def with_corner(value):
        workbook, file = openpyxl.load_workbook(io.BytesIO(xlsx(one=WIDE))), io.BytesIO()
        workbook.active["XFD1048576"] = value
        workbook.active["XFD1048576"].number_format = "0.00"
        workbook.save(file)
        return file.getvalue()

    assert book(with_corner(None)).runs.height == 4
    with pytest.raises(HeurlabError, match="column 16,384 and row 1,048,576"):
        book(with_corner(1))


def edited(content, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as sound, zipfile.ZipFile(file, "w") as copy:
        assert any(re.search(old, sound.read(name)) for name in sound.namelist())
        for name in sound.namelist():
            copy.writestr(name, re.sub(old, new, sound.read(name)))
    return file.getvalue()


def with_cells(**cells):
    workbook, file = openpyxl.load_workbook(io.BytesIO(xlsx(one=WIDE))), io.BytesIO()
    for place, cell in cells.items():
        workbook.active[place] = cell
    workbook.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (rb"<dimension [^>]*>", b""),
        (rb'<c (r="\w+") (t="n")', rb"<c \2 \1"),
        (rb"<v>", b"\n  <v>"),
    ],
    ids=["no size", "other order", "indented"],
)
def test_a_workbook_that_understates_its_size_is_refused_alike(book, old, new):
    content = edited(with_cells(ZZ1000000=1), b"A1:ZZ1000000", b"A1:C3")
    with pytest.raises(HeurlabError, match="column 702 and row 1,000,000"):
        book(edited(content, old, new))


def test_a_vast_and_nearly_empty_sheet_is_refused(book):
    with pytest.raises(HeurlabError, match=r"column 16,384 and row 900, .* mostly empty"):
        book(with_cells(XFD900=1))


@pytest.mark.parametrize("places", [rb"<c \1", b"<c "], ids=["stated", "implied"])
def test_rows_far_below_are_read_and_keep_their_numbers(book, rows, places):
    content = with_cells(A500000="far", B500000=8, C500000=9, A1000000="The end")
    content = edited(content, rb'<c (r="\w+" )', places)
    results = book(content)
    assert {("A", "far", 8), ("B", "far", 9)} < set(rows(results))
    assert "row 1000000: this is no row of results" in results.notes[0]
    assert book(content, cells="1:499999").runs.height == 4


def test_a_stray_far_cell_in_an_open_document(book):
    gap = b'<table:table-row table:number-rows-repeated="1000000"/>'
    cells = b'<table:table-cell table:number-columns-repeated="99"/>'
    cells += b'<table:table-cell office:value-type="float" office:value="1"/>'
    far = gap + b"<table:table-row>" + cells + b"</table:table-row></table:table>"
    with pytest.raises(HeurlabError, match="column 100 and row 1,000,004"):
        book(edited(ods(WIDE), b"</table:table>", far), "ods")


@pytest.mark.parametrize("stored", [0.5, 50])
def test_a_rate_that_is_formatted_as_a_percentage(book, stored):
    rows = [["algorithm", "instance", "mean", "success rate (%)"], ["A", "i", 100, stored]]
    assert book(xlsx(one=rows)).summaries["success_rate"].to_list() == [0.5]


def test_means_beside_the_table_are_no_algorithm(book):
    sheet = [["instance", "A", "B", None, "mean A", 2], ["i", 1, 2, None, "mean B", 3], ["j", 3, 4]]
    results = book(xlsx(one=sheet))
    assert results.algorithms == ("A", "B")
    assert "from column 5 on stand apart" in results.notes[0]


def test_a_duration_past_a_day(book):
    sheet = [["algorithm", "instance", "time"], ["A", "i", datetime.timedelta(hours=26, seconds=1)]]
    assert book(xlsx(one=sheet)).runs["length"].to_list() == [93_601]


@pytest.mark.parametrize("suffix", WRITERS)
def test_stored_numbers_do_not_tell_what_a_typed_comma_is(book, suffix):
    table = [["instance", "A"], ["i", 6.51], ["j", "4,656*"]]
    content = WRITERS[suffix](table)
    with pytest.raises(HeurlabError, match="may have a decimal comma"):
        book(content, suffix)
    assert book(content, suffix, decimal="comma").runs["value"].to_list() == [6.51, 4.656]
    told = book(WRITERS[suffix]([*table, ["k", "2.5*"]]), suffix)
    assert told.runs["value"].to_list() == [6.51, 4656, 2.5]


def test_a_stray_far_cell_in_an_xls_file(book):
    with pytest.raises(HeurlabError, match=r"column 256 and row 12,001, .* mostly empty"):
        book(xls([*WIDE, *[[]] * 11_997, [""] * 255 + [1]]), "xls")


def test_a_stray_far_cell_in_a_binary_workbook(book):
    def number_at(row, column):
        return struct.pack("<BBI13xBBI4xd", 0, 17, row, 5, 16, column, 1.0)

    long_record = b"\x81\x01\x82\x01" + bytes(130)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        sheet = long_record + number_at(0, 0) + number_at(999_999, 701)
        archive.writestr("xl/worksheets/sheet1.bin", sheet)
    with pytest.raises(HeurlabError, match="column 702 and row 1,000,000"):
        book(file.getvalue(), "xlsb")


def test_the_sheets_that_are_alike_are_offered_together(book):
    sheets = {name: [["instance", "cost"], ["i", cost]] for name, cost in (("GA", 1), ("SA", 2))}
    content = xlsx(**sheets, summary=[["instance", "GA", "SA"], ["i", 1, 2]])
    with pytest.raises(QuestionError) as caught:
        book(content)
    assert caught.value.choices[0].worded("terminal") == "--sheet GA --sheet SA"
    assert book(content, sheet=["GA", 2]).algorithms == ("GA", "SA")


def test_tallies_at_the_foot_are_left_out(book):
    assert book(xlsx(one=[*WIDE, ["#best", "2/2", "0/2"]])).runs.height == 4
