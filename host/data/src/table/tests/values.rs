//! What a cell of each type may hold.

use super::*;

/// The value of one cell in a file with commas, or the cause of its problem.
fn cell(rule: &str, text: &str, options: &str) -> String {
    let outcome = read(format!("id,v\n1,\"{text}\""), &format!("{options}\ncolumns.v = '{rule}'"));
    outcome.trim_start_matches("t.csv: row 2, column B (v): ").trim_start_matches("v=").into()
}

#[track_caller]
fn assert_cells(rule: &str, options: &str, good: &[(&str, &str)], bad: &[(&str, &str)]) {
    good.iter().for_each(|(text, value)| assert_eq!(cell(rule, text, options).trim_matches('"'), *value, "{text}"));
    bad.iter().for_each(|(text, cause)| assert_has(&cell(rule, text, options), cause));
}

#[test]
fn numbers_are_read_if_they_have_one_meaning() {
    let good = [
        ("1.234", "1.234"),
        ("+1e3", "1000"),
        ("1,5", "1.5"),
        ("0,125", "0.125"),
        ("1234,567", "1234.567"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1,234,567", "1234567"),
        ("1\u{202f}234,5", "1234.5"),
        ("1'234", "1234"),
        ("−２", "-2"),
        ("-0", "0"),
        ("1,5E-02", "0.015"),
        ("7.3%", "0.073"),
    ];
    let no = "is not a number";
    let bad = ["nan", "inf", "1e999", "1,2,3", "1 2", "$5", "-", ".", "0x10", "(5)", "1.2.3", "1,234.5,6", "%"];
    assert_cells("number", "", &good, &bad.map(|text| (text, no)));
    assert_cells("number", "", &[], &[("1,234", "'1,234' is ambiguous"), ("-12,345", "is ambiguous")]);
    assert_cells("number", "decimal = '.'", &[("1,234", "1234"), ("1.234", "1.234")], &[("1,5", no)]);
    assert_cells("number", "decimal = ','", &[("1,234", "1.234"), ("1.234", "1234")], &[("1.5", no)]);
}

#[test]
fn plain_numbers_are_those_that_rust_parses() {
    let mut dice = fastrand::Rng::with_seed(1);
    let texts = (0..2000).map(|_| format!("{:.*}", dice.usize(..9), dice.f64() * 10f64.powi(dice.i32(0..12))));
    for text in texts {
        assert!(number::read_plain(&text, true).is_none_or(|number| text.parse() == Ok(number)), "{text}");
    }
    assert_eq!(number::read_plain("0.07", true), Some(0.07));
}

#[test]
fn the_rest_of_a_file_tells_its_decimal_mark() {
    let column = |cells: &str| read(format!("v;w\n{}", cells.replace(' ', ";0\n")), "columns.v = 'number'");
    assert_eq!(column("1,234 "), "v=1.234");
    assert_eq!(column("1.234 2.5 "), "v=1.234\nv=2.5");
    for cells in ["1.234 ", "1.234 2,5 ", "1,234 2.5 "] {
        assert_has(&column(cells), "row 2, column A (v): '1");
        assert_has(&column(cells), "is ambiguous");
    }
    assert_has(&read("v;w\n1,000;0", "columns.v = 'int'"), "is ambiguous");
    assert_has(&read("v;w\n1,5;0", "columns.v = 'list(number)'"), "is ambiguous");
}

#[test]
fn ints_are_whole_and_exact() {
    let good =
        [("007", "7"), ("12.0", "12"), ("1 000", "1000"), ("1e3", "1000"), ("9007199254740991", "9007199254740991")];
    let bad = [
        ("1.5", "is not a whole number"),
        ("1.000", "is ambiguous"),
        ("9007199254740993", "too large"),
        ("1.23457E+11", "may have lost digits"),
    ];
    assert_cells("int", "", &good, &bad);
    assert_cells(
        "int 1..9",
        "",
        &[("1", "1"), ("9", "9")],
        &[("0", "below the minimum, 1"), ("10", "above the maximum, 9")],
    );
}

#[test]
fn dates_become_iso_text() {
    let day =
        ["2026-04-03", "2026/4/3", "03.04.2026", "3 Apr 2026", "April 3, 2026", "2026年4月3日", "2026-04-03 0:00"];
    assert_cells("date", "", &day.map(|text| (text, "2026-04-03")), &[]);
    let good = [
        ("25/12/2026", "2026-12-25"),
        ("12/25/2026 1:05 PM", "2026-12-25T13:05:00"),
        ("2026-04-03T10:30:15Z", "2026-04-03T10:30:15"),
        ("9:05", "09:05:00"),
        ("255:10:10", "255:10:10"),
    ];
    let no = "is not a date";
    let bad = [
        ("03/04/2026", "is ambiguous"),
        ("2026-02-30", no),
        ("03/04/26", no),
        ("2026-04-03T10:30:00+02:00", "time zone"),
    ];
    assert_cells("date", "", &good, &bad);
    assert_cells("date", "dates = 'dmy'", &[("03/04/2026", "2026-04-03")], &[("12/25/2026", no)]);
    assert_cells("date", "dates = 'mdy'", &[("03/04/2026", "2026-03-04")], &[]);
}

#[test]
fn words_take_any_letter_case() {
    assert_cells(
        "bool",
        "",
        &[("Yes", "true"), ("0", "false"), ("ИСТИНА", "true")],
        &[("2", "neither true nor false")],
    );
    assert_cells(
        "enum(Rare|very rare)",
        "",
        &[("rare", "Rare"), ("VERY RARE", "very rare")],
        &[("rar", "did you mean 'Rare'?")],
    );
}

#[test]
fn lists_are_split_and_each_item_is_checked() {
    let good = [("1|2", "[1 2]"), ("1; 2;", "[1 2]"), ("1,2", "[1 2]"), ("1\r\n2", "[1 2]"), ("3", "[3]"), ("", "")];
    assert_cells("list(int) 1..5", "", &good, &[("1|x", "'x' is not a number"), ("1|6", "above the maximum")]);
    assert_eq!(cell("list", "a, b|c", ""), "[\"a, b\" \"c\"]");
    assert_eq!(read("v\n\"a,b c\"", "columns.v = { type = 'list', separator = ' ' }"), "v=[\"a,b\" \"c\"]");
}

#[test]
fn a_pattern_must_match_all_of_a_cell() {
    assert_cells(r"string /[A-Z]\d+|x/", "", &[("A12", "A12")], &[("A12b", "does not match the pattern")]);
    assert_has(&cell("string /%d+/", "1", ""), "a regular expression, not one of Lua's");
}

#[test]
fn empty_cells_follow_their_rules() {
    let columns = "[columns]\nid = 'int'\na = 'int?'\nb = 'number = 1.5'\nc = 'list(int)'\nd = 'string?'\n\
        e = { type = 'list(bool)', default = [false] }\nlacking = { type = 'string', default = 'x' }";
    let row = "id=1 a=nil b=1.5 c=[] d=nil e=[false] lacking=\"x\"";
    assert_eq!(read("id,a,b,c,d,e\n1", columns), row);
    assert_eq!(read("id,a,b,c,d,e\n\"1\",\"\",\"\",\"\",\"\",\"\"", columns), row);
    assert_has(&read("id,v\n1,1", "columns.v = 'int = x'"), "the default of the column 'v': 'x' is not a number");
}

#[test]
fn a_unique_column_compares_values_and_not_their_spelling() {
    assert_has(
        &read("v\n1\n01", "columns.v = 'int unique'"),
        "row 3, column A (v): '01' is a duplicate in a unique column; row 2",
    );
    assert_eq!(read("v\n1\n01", "columns.v = 'string unique'"), "v=\"1\"\nv=\"01\"");
}

#[test]
fn assets_must_exist() {
    let asset = |path: &str| {
        read_among(&[("t.csv", format!("v\n{path}").as_bytes()), ("art/bat.png", b"")], "columns.v = 'asset'")
    };
    assert_eq!(asset(r"art\bat.png"), "v=\"art/bat.png\"");
    assert_has(&asset("art/bta.png"), "row 2, column A (v): 'art/bta.png' was not found; did you mean 'art/bat.png'?");
    assert_has(&asset("art/Bat.png"), "wrong letter case");
    assert_has(&asset("art"), "it is a folder");
}
