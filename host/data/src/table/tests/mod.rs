mod files;
mod schemas;
mod values;
mod workbooks;

use std::sync::Arc;

use neap_core::door::MemoryDoor;
use neap_core::vfs::{MemorySource, Vfs};

use super::*;

fn game(files: &[(&str, &[u8])]) -> Vfs {
    let (vfs, source) = (Vfs::new(Arc::new(MemoryDoor::new())), MemorySource::new());
    files.iter().for_each(|(path, bytes)| source.insert(path, *bytes).unwrap());
    vfs.mount(source, "").unwrap();
    vfs
}

/// The first file's rows, each as `name=value` on a line, or else its problems. `options` is TOML.
fn read_among(files: &[(&str, &[u8])], options: &str) -> String {
    let request = Request { path: files[0].0.into(), options: Given(options.parse().unwrap()), is_translations: false };
    Library::default().read(&game(files), request).0.map_or_else(|problems| problems.to_string(), |table| show(&table))
}

fn read(csv: impl AsRef<[u8]>, options: &str) -> String {
    read_among(&[("t.csv", csv.as_ref())], options)
}

fn show(table: &Table) -> String {
    let mut rows = vec![Vec::new(); table.rows];
    for column in &table.columns {
        let mut items = table.items(column).map(|item| match item {
            Item::Nil => "nil".into(),
            Item::Number(number) => number.to_string(),
            Item::Bool(value) => value.to_string(),
            Item::Text(text) => format!("{text:?}"),
        });
        let mut taken = 0;
        for (index, row) in rows.iter_mut().enumerate() {
            let value = match &column.list_ends {
                Some(ends) => {
                    let length = ends[index] - std::mem::replace(&mut taken, ends[index]);
                    format!("[{}]", items.by_ref().take(length as usize).collect::<Vec<_>>().join(" "))
                }
                None => items.next().unwrap(),
            };
            row.push(format!("{}={value}", column.name));
        }
    }
    rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
