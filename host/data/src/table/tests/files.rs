//! Text files as people and spreadsheets save them.

use super::*;

const COLUMNS: &str = "columns = { id = 'int', name = 'string', price = 'number', sold = 'bool' }";
const CLEAN: &str = "id,name,price,sold\n1,\"Bow, long\",2.5,true\n2,007,1.125,false\n";
const ROWS: &str = "id=1 name=\"Bow, long\" price=2.5 sold=true\nid=2 name=\"007\" price=1.125 sold=false";

fn saved_forms(clean: &str) -> Vec<Vec<u8>> {
    let swap = |delimiter: &str| clean.replace(',', delimiter).replace(&format!("{delimiter} long"), ", long");
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (header, rows) = clean.split_once('\n').unwrap();
    let texts = [
        clean.into(),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.trim_end().into(),
        clean.replace("007", "=\"007\""),
        swap("\t"),
        swap(";").replace('.', ","),
        swap("\t").replace('.', ","),
        format!("sep=|\r\n{}", swap("|")),
        swap(" ,\u{a0} "),
        format!("{}\n{}", header.to_uppercase(), rows.replace("true", "TRUE").replace("false", "Falsch")),
        format!("Items, second draft\n\n{clean}"),
        format!("The shop,,,\nSaved:,2026-01-02,,\n,,,\n{clean}"),
        format!("Basics,,Trade,\n{clean}"),
        format!("Items, second draft, by Ann, in May\n\n{clean}"),
        clean.replace("\n2,", "\n# the rest, \"cheap, good\" ones\n// sizes: 5, \"or so\n2,"),
        format!("# id,name\n// a, b\n{}", clean.replace("\n2,", "\n\n,,,\n  \n#3,Old,1,true\n2,")),
        clean.replace('\n', ",,,\n"),
        clean.lines().map(|line| format!(",{line}\n")).collect(),
        format!("{header},# Notes\n{}", rows.replace("true\n", "true,dear\n")),
    ];
    texts.into_iter().map(String::into_bytes).chain([utf16(&swap("\t").replace('\n', "\r\n"))]).collect()
}

#[test]
fn every_saved_form_gives_the_rows_of_the_clean_file() {
    let typed = CLEAN.replacen('\n', "\nint,string,number,bool\n", 1);
    for (clean, options) in [(CLEAN, COLUMNS), (&typed, "")] {
        for form in saved_forms(clean) {
            assert_eq!(read(&form, options), ROWS, "from:\n{}", String::from_utf8_lossy(&form));
        }
    }
}

#[test]
fn without_a_schema_every_column_is_text_under_a_plain_name() {
    assert_eq!(
        read("Monsters\n\nName,Max HP\nbat,007\nrat,", ""),
        "name=\"bat\" max_hp=\"007\"\nname=\"rat\" max_hp=\"\""
    );
    assert_eq!(read("#id,name\n1,bat", ""), "id=\"1\" name=\"bat\"");
    assert_eq!(read("1,2\n,3", "header = false"), "A=\"1\" B=\"2\"\nA=\"\" B=\"3\"");
    assert_eq!(read("id,name\n1,date", ""), "id=\"1\" name=\"date\"");
    assert_eq!(read("a,b\n", ""), "");
    assert_eq!(read("", ""), "t.csv: there is no header row");
}

#[test]
fn quotes_hold_delimiters_quotes_and_line_breaks() {
    let csv = "a,b\r\n\"x\r\ny\", \"say \"\"hi\"\"\" \r\n\"Big\" sword,5\" nail\r\n\"\",\"\"\"\"";
    let rows = r#"a="x\r\ny" b="say \"hi\""|a="\"Big\" sword" b="5\" nail"|a="" b="\"""#;
    assert_eq!(read(csv, "columns = { a = 'string', b = 'string' }"), rows.replace('|', "\n"));
    for rest in ["", "\n3,\"Axe\"\n"] {
        assert_has(
            &read(format!("a,b\n1,\"x\ny\"\n2,\"Bow{rest}"), ""),
            "t.csv: row 3, column B: a quote opens the cell",
        );
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    for line_end in ["\n", "\r\n", "\r"] {
        let csv = "\nid,name\n\n\nx,\"a\nb\"\n# note\n1.5,b\n\n2,c\n2,\n3,d,4\n#REF!,e".replace('\n', line_end);
        assert_eq!(
            read(csv, "key = 'id'\ncolumns = { id = 'int', name = 'string' }"),
            "t.csv: row 5, column A (id): 'x' is not a number\n\
             t.csv: row 7, column A (id): '1.5' is not a whole number\n\
             t.csv: row 10, column A (id): '2' is a duplicate key; row 9 has it too\n\
             t.csv: row 10, column B (name): the cell is empty, and the column is not optional\n\
             t.csv: row 11, column C: '4' is past the header's last column; a cell that has ',' in it must be in quotes\n\
             t.csv: row 12, column A (id): the cell has the error #REF!"
        );
    }
}

#[test]
fn other_encodings_are_never_guessed() {
    let gbk = b"name\n\xBD\xA3\n";
    assert_has(
        &read(gbk, ""),
        "t.csv: line 2 is not valid Unicode; save the file as UTF-8, or give the option 'encoding'",
    );
    assert_eq!(read(gbk, "encoding = 'gbk'"), "name=\"剑\"");
    assert_eq!(read(b"name\n\x8C\x95\n", "encoding = 'shift_jis'"), "name=\"剣\"");
    assert_has(&read(b"name\n\xFF\n", "encoding = 'gbk'"), "line 2 is not valid GBK");
    assert_has(&read(b"a\0\n\0", ""), "\"utf-16le\"");
    assert_has(&read("a", "encoding = 'klingon'"), "'encoding' must be one such as \"gbk\"");
}

#[test]
fn the_delimiter_is_not_taken_from_inside_cells() {
    assert_eq!(
        read("id,tags\n1,a;b;c\n2,d;e;f", "columns.tags = 'list'"),
        "tags=[\"a\" \"b\" \"c\"]\ntags=[\"d\" \"e\" \"f\"]"
    );
    assert_eq!(read("tags\na;b\nc;d", "columns.tags = 'string'"), "tags=\"a;b\"\ntags=\"c;d\"");
    assert_eq!(read("a;b\n1,5;2,5", ""), "a=\"1,5\" b=\"2,5\"");
    assert_eq!(read_among(&[("t.tsv", b"a\nx, y\nz, w")], ""), "a=\"x, y\"\na=\"z, w\"");
    assert_eq!(read("a|b\n1|2", "delimiter = '|'"), "a=\"1\" b=\"2\"");
}

#[test]
fn comments_spare_colours_and_can_be_changed() {
    let csv = "tint,name\n#ff8800,orange\n#1 fan,Ada\n--,x";
    assert_eq!(read(csv, "columns.name = 'string'"), "name=\"orange\"\nname=\"x\"");
    assert_eq!(read(csv, "columns.name = 'string'\ncomment = '--'"), "name=\"orange\"\nname=\"Ada\"");
    assert_eq!(read(csv, "columns.name = 'string'\ncomment = false").lines().count(), 3);
}

#[test]
fn rows_of_labels_can_be_left_out() {
    assert_eq!(read("x,y\nid,hp\nNumber,Health\nint,int\n1,2", "header = 2\nfirst_row = 5"), "id=1 hp=2");
    assert_eq!(read("##var,id,v\n##type,int,vector2\n##,Number,Place\n,1,\"2,3\"", ""), "id=1 v=\"2,3\"");
    assert_eq!(read("a\n1", "header = 7"), "t.csv: row 7 is empty, so it cannot be the header");
}

#[test]
fn limits_are_stated() {
    assert_has(&read(format!("a{}", ",a".repeat(16_384)), ""), "at most 2000000 rows and 16384 columns");
    assert_has(&read(format!("a{}1", "\n".repeat(2_000_000)), ""), "at most 2000000 rows");
    let header: String = (0..10_000).map(|column| format!("c{column},")).collect();
    assert_has(&read(header + &"\n1".repeat(2001), ""), "at most 20000000 cells");
    let problems = read(format!("a{}", "\nx".repeat(5000)), "columns.a = 'int'");
    assert_eq!(problems.lines().nth(1000), Some("t.csv: reading stopped after 1000 problems"));
    assert_eq!(problems.lines().count(), 1001);
}

#[test]
fn no_text_makes_the_reader_panic() {
    let pieces = [
        "\"",
        "\"",
        ",",
        ",",
        ";",
        "\t",
        "\n",
        "\n",
        "\r",
        " ",
        "\u{a0}",
        "é",
        "#",
        "##",
        "a",
        "b",
        "1",
        ".",
        ":",
        "-",
        "e",
        "%",
        "int",
        "date",
        "list(",
        ")",
        "=",
        "/",
        "ref(t.csv)",
        "key",
        "sep=",
        "{",
        "}",
        "2026",
        "?",
    ];
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let text: String = (0..dice.usize(..30)).map(|_| pieces[dice.usize(..pieces.len())]).collect();
        for options in ["", "header = false\ncolumns = { a = 'number', b = 'date' }", "types = true", "fallback = 'b'"]
        {
            let outcome = read(format!("{}{text}", if dice.bool() { "a,b\n" } else { "" }), options);
            assert!(outcome.is_empty() || outcome.contains('=') || outcome.starts_with("t.csv"), "{outcome}");
        }
    }
}

#[test]
fn an_error_value_of_another_language_is_no_comment() {
    assert_has(&read("id;name\n#ADR!;Bow\n", ""), "row 2, column A (id): the cell has the error #ADR!");
}

#[test]
fn a_row_of_marks_alone_is_no_header() {
    assert_eq!(read("##column#var,##type\nspeed,int\n", ""), r#"A="speed" B="int""#);
}
