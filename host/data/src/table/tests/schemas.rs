//! Where a schema comes from, references, and surveys of a whole game.

use super::*;

#[test]
fn a_call_overrides_the_schema_file_which_overrides_the_row_of_types() {
    let files: [(&str, &[u8]); 2] = [
        ("t.csv", b"a,b,c,Preis\nint,float,int,\n1,2,3,4"),
        (
            "t.schema.toml",
            b"\xEF\xBB\xBF[columns]\r\nb = 'string'\r\nc = 'string'\r\nprice = { type = 'int', header = 'Preis' }",
        ),
    ];
    assert_eq!(read_among(&files, "columns.c = 'list(int)'"), "a=1 b=\"2\" c=[3] price=4");
}

#[test]
fn mistakes_in_a_schema_are_named() {
    let with = |schema: &str| read_among(&[("t.csv", b"a\n1"), ("t.schema.toml", schema.as_bytes())], "");
    assert_has(&with("\nkey = "), "t.schema.toml:2: ");
    assert_eq!(
        with("kye = 'a'\n[columns]\na = 'float'\nb = { type = 'int', optinal = true }\nc = 'string 1..2'"),
        "t.schema.toml: 'columns.a': there is no type 'float'; did you mean 'number'?\n\
         t.schema.toml: 'columns.b': there is no rule 'optinal'; did you mean 'optional'?\n\
         t.schema.toml: 'columns.c': only an int or a number has a range\n\
         t.schema.toml: there is no option 'kye'; did you mean 'key'?"
    );
    assert_has(
        &read("a,b\nint,strng\n1,x", ""),
        "row 2, column B (b): there is no type 'strng'; did you mean 'string'?",
    );
}

#[test]
fn words_that_resemble_types_are_data() {
    let columns = "columns = { name = 'string', size = 'string' }";
    assert_eq!(read("name,size\nbolt,short", columns), "name=\"bolt\" size=\"short\"");
    assert_eq!(read("size\nshort", ""), "size=\"short\"");
    assert_eq!(read("a,b\nint,date", "types = false"), "a=\"int\" b=\"date\"");
}

#[test]
fn a_header_must_have_each_column_once() {
    let columns = "columns = { id = 'int', price = 'int?' }";
    assert_eq!(read("ID,prise\n1,2", columns), "t.csv: row 1: the header has no column 'price'; is it 'prise'?");
    assert_eq!(read("id,Price,PRICE\n1,2,3", columns), "t.csv: row 1, column C (PRICE): column B has the same header");
    assert_eq!(read("id,Max HP,x,x\n1,2,#REF!,", "columns.max_hp = 'int'"), "max_hp=2");
    assert_has(&read("id\n1", "key = 'di'"), "the key 'di' is not one of the columns; did you mean 'id'?");
}

#[test]
fn a_reference_is_a_key_of_its_table() {
    let refer = |drops: &str, items: &str| {
        read_among(
            &[("d/drops.csv", drops.as_bytes()), ("d/items.csv", items.as_bytes())],
            "columns.v = 'list(ref(items.csv))'",
        )
    };
    assert_eq!(refer("v\n1|2", "name,id\nstring,int key\nAxe,1\nBow,2"), "v=[1 2]");
    assert_eq!(refer("v\n1", "id\n1"), "v=[1]");
    assert_eq!(refer("v\n007", "id\n007"), "v=[\"007\"]");
    assert_eq!(
        refer("v\nbwo", "id\nbow"),
        "d/drops.csv: row 2, column A (v): 'bwo' is not a key of d/items.csv (in its first column); did you mean 'bow'?"
    );
    assert_has(&read("v\n1", "columns.v = 'ref(no.csv)'"), "the column 'v' cannot be checked: 'no.csv' was not found");
}

#[test]
fn tables_may_refer_to_themselves_and_to_each_other() {
    let files: [(&str, &[u8]); 2] = [
        ("a.csv", b"id,next,b\nint key,ref(a.csv)?,ref(b.csv)\n1,2,x\n2,,x"),
        ("b.csv", b"id,a\nstring key,ref(a.csv)\nx,1"),
    ];
    assert_eq!(read_among(&files, ""), "id=1 next=2 b=\"x\"\nid=2 next=nil b=\"x\"");
    assert_has(&read("id\nref(t.csv) key\n1", ""), "in a circle");
}

#[test]
fn a_translation_has_only_placeholders_that_the_fallback_has() {
    let csv = "key,de,en\nhi,\"{nom} {{x}} {n}\",\"{name} {n}\"\nbye,{n},";
    assert_eq!(
        read(csv, "fallback = 'en'"),
        "t.csv: row 2, column B (de): the text in 'en' has no placeholder 'nom'; the choices are 'n', 'name'"
    );
    assert_eq!(read(",en,de\nyes,Yes,Ja", "fallback = 'en'"), "key=\"yes\" en=\"Yes\" de=\"Ja\"");
    assert_has(&read(csv, "fallback = 'fr'"), "there is no column for the fallback language 'fr'");
}

#[test]
fn text_from_a_table_stays_text_in_the_definitions() {
    let csv = "\"a\"\"]\",Max HP (%),kind,quote\nint,int?,list(enum(x|y)),\"enum(\"\"|\n---@class Evil)\"\n";
    let mut survey = Survey::default();
    survey.files.push("assets/2 shop.csv".into());
    let text = survey.definitions(&game(&[("assets/2 shop.csv", csv.as_bytes())])).0.unwrap();
    let class = "---@class (exact) _2ShopRow\n---@field public [\"max_hp_(%)\"] integer?\n\
        ---@field public kind (\"x\"|\"y\")[]\n---@field public quote string\n\n";
    assert_has(&text, class);
    assert!(!text.contains("Evil"));
}

#[test]
fn the_key_is_read_though_the_columns_leave_it_out() {
    assert_eq!(read("ID,note,price\nbow,x,2\n", "key = 'id'\ncolumns = { price = 'int' }"), r#"id="bow" price=2"#);
}
