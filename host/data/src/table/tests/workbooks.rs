//! Workbooks that LibreOffice has saved, and some written by hand to be odd.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;

const SHOPS: [(&str, &[u8]); 3] = [
    ("shop.xlsx", include_bytes!("../../../fixtures/shop.xlsx")),
    ("shop.ods", include_bytes!("../../../fixtures/shop.ods")),
    ("shop.xls", include_bytes!("../../../fixtures/shop.xls")),
];

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A workbook whose sheet has the header `a`, then `rows`, and then `after` its data.
fn xlsx(rows: &str, after: &str) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!("<Relationships><Relationship Id='r1' Type='{kind}' Target='{target}'/></Relationships>")
    };
    let header = "<row r='1'><c r='A1' t='inlineStr'><is><t>a</t></is></c></row>";
    let sheet = format!("<worksheet><sheetData>{header}{rows}</sheetData>{after}</worksheet>");
    zip(&[
        ("xl/worksheets/s.xml", &sheet),
        ("_rels/.rels", &relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &relation("worksheet", "worksheets/s.xml")),
        (
            "xl/workbook.xml",
            "<workbook xmlns:r='r'><sheets><sheet name='S' sheetId='1' r:id='r1'/></sheets></workbook>",
        ),
    ])
}

/// The same, for rows that each repeat an empty cell and then the number 1.
fn ods(rows: &[(u32, u32, u32)]) -> Vec<u8> {
    let row = |&(rows, empty, ones): &(u32, u32, u32)| {
        let cell = |count: u32, value: &str| match count {
            0 => String::new(),
            _ => format!("<table:table-cell table:number-columns-repeated='{count}' {value}/>"),
        };
        let cells = cell(empty, "") + &cell(ones, "office:value-type='float' office:value='1'");
        format!("<table:table-row table:number-rows-repeated='{rows}'>{cells}</table:table-row>")
    };
    let header = "<table:table-row><table:table-cell><text:p>a</text:p></table:table-cell></table:table-row>";
    let rows: String = rows.iter().map(row).collect();
    zip(&[("content.xml", &format!("<table:table table:name='S'>{header}{rows}</table:table>"))])
}

fn read_book(bytes: &[u8]) -> String {
    read_among(&[("t.xlsx", bytes)], "")
}

#[test]
fn all_formats_give_the_values_that_the_sheet_shows() {
    let rows = [
        r#"id=1 name="Salt &  pepper" kind="food" count=3 sold=true when="2026-04-03" code="007""#,
        r#"id=2 name="Two\nlines" kind="food" count=42 sold=false when="2026-04-03T10:30:00" code="1.5""#,
        r#"id=3 name="Axe" kind="arms" count=5 sold=true when="255:10:10" code="12""#,
    ];
    for shop in SHOPS {
        for options in ["", "sheet = 'items'", "sheet = 2"] {
            assert_eq!(read_among(&[shop], options), rows.join("\n"), "{}", shop.0);
        }
    }
    for shop in &SHOPS[..2] {
        assert_eq!(read_among(&[*shop], "sheet = 'Codes'"), "code=\"007\"");
    }
}

#[test]
fn problems_name_the_sheet_and_the_cell() {
    for shop in SHOPS {
        let schema = b"[sheets.Broken]\nkey = 'id'\ncolumns = { id = 'int', count = 'int' }";
        let problems = [
            "row 2, column B (count): the cell has the error #DIV/0!",
            "row 4, column A (id): '1' is a duplicate key; row 2 has it too",
            "row 4, column B (count): '1.5' is not a whole number",
            "row 5, column B (count): '2026-01-02' is a date, not a number; format the cell as a number, and type it again",
        ];
        let problems = problems.map(|problem| format!("{}, sheet 'Broken': {problem}", shop.0)).join("\n");
        assert_eq!(read_among(&[shop, ("shop.schema.toml", schema)], "sheet = 'Broken'"), problems);
        assert_has(&read_among(&[shop], "sheet = 'Itmes'"), "did you mean 'Items'?");
        assert_has(&read_among(&[shop], "columns.x = 'int'\ntypes = false"), "the option 'sheet' can name 'Broken'");
    }
    assert_eq!(read("a", "sheet = 1"), "t.csv: only a workbook has sheets");
}

#[test]
fn a_reference_may_name_a_sheet() {
    let refer = |key: &str| {
        read_among(&[("t.csv", format!("v\n{key}").as_bytes()), SHOPS[0]], "columns.v = 'ref(shop.xlsx:Items)'")
    };
    assert_eq!(refer("3"), "v=3");
    assert_has(&refer("4"), "'4' is not a key of shop.xlsx, sheet 'Items'");
}

#[test]
fn a_merged_header_gathers_a_list() {
    let row = "<row r='2'><c r='A2'><v>1</v></c><c r='C2'><v>2</v></c></row>";
    let book = xlsx(row, "<mergeCells><mergeCell ref='A1:C1'/></mergeCells>");
    assert_eq!(read_among(&[("t.xlsx", &book)], "columns.a = 'list(int)'"), "a=[1 2]");
}

#[test]
fn a_formula_needs_its_stored_value() {
    assert_has(
        &read_book(&xlsx("<row r='2'><c r='A2'><f>1+1</f><v/></c></row>", "")),
        "row 2, column A (a): the formula has no",
    );
    assert_eq!(read_book(&xlsx("<row r='2'><c r='A2' t='str'><f>\"\"</f><v></v></c></row>", "")), "");
}

#[test]
fn a_far_away_cell_costs_nothing() {
    let rows = "<row r='2'><c r='A2'><v>1</v></c></row><row r='1048576'><c r='XFD1048576'><v>1</v></c></row>";
    assert_eq!(read_book(&xlsx(rows, "")), "a=\"1\"");
    assert_eq!(read_book(&ods(&[(1, 0, 1), (1_000_000, 16_384, 0), (1, 16_383, 1)])), "a=\"1\"");
}

#[test]
fn a_small_file_that_stands_for_a_huge_one_is_refused() {
    assert_has(
        &read_book(&xlsx("", "<mergeCells><mergeCell ref='A1:XFD1048576'/></mergeCells>")),
        "at most 20000000 cells",
    );
    assert_has(&read_book(&ods(&[(1_000_000, 0, 16_384)])), "at most 20000000 cells");
    assert_has(&read_book(&ods(&[(u32::MAX, 0, 1)])), "at most 2000000 rows");

    // The size that the zip's index gives for its first file.
    let with_size = |size: u32| {
        let mut book = xlsx(&" ".repeat(100_000), "");
        let entry = book.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        book[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        read_book(&book)
    };
    assert_has(&with_size(3 << 30), "t.xlsx: a workbook has at most 256 MiB when unzipped, not 3072");
    assert_has(&with_size(100), "t.xlsx: the workbook is damaged");
}

#[test]
fn what_is_no_workbook_is_named() {
    assert_has(&read_book(b"<html><table>"), "it is not a workbook");
    assert_has(&read_book(&zip(&[("Index/Document.iwa", "")])), "export it as xlsx");
    assert_eq!(read(SHOPS[0].1, "").lines().count(), 3);
}

#[test]
fn a_damaged_workbook_gives_rows_or_a_message() {
    let mut dice = fastrand::Rng::with_seed(1);
    for (path, whole) in SHOPS {
        for round in 0..150 {
            let mut bytes = whole.to_vec();
            if round % 5 == 0 {
                bytes.truncate(dice.usize(..whole.len()));
            } else {
                (0..round % 9).for_each(|_| bytes[dice.usize(..whole.len())] = dice.u8(..));
            }
            let outcome = read_among(&[(path, &bytes)], "");
            assert!(outcome.is_empty() || outcome.starts_with(path) || outcome.contains('='), "{outcome}");
        }
    }
}

#[test]
fn a_header_that_is_merged_downwards_is_no_data() {
    let text = |place: &str, text: &str| format!("<c r='{place}' t='inlineStr'><is><t>{text}</t></is></c>");
    let (group, name) = (text("B1", "Stats"), text("B2", "hp"));
    let data = "<row r='3'><c r='A3'><v>1</v></c><c r='B3'><v>2</v></c></row>";
    let rows = format!("<row r='1'>{group}</row><row r='2'>{name}</row>{data}");
    let book = xlsx(&rows, "<mergeCells><mergeCell ref='A1:A2'/></mergeCells>");
    for (options, expected) in [
        ("", r#"a="1" hp="2""#),
        ("key = 'a'", r#"a="1" hp="2""#),
        ("columns = { a = 'int', stats = 'int' }", "a=1 stats=2"),
        ("header = 1", r#"a="1" stats="2""#),
    ] {
        assert_eq!(read_among(&[("t.xlsx", &book)], options), expected, "{options}");
    }
}
