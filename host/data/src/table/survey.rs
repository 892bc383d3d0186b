//! All the tables of a game, for `neap check` and `neap types`.

use std::collections::BTreeSet;

use neap_core::vfs::{self, Vfs};

use super::Problems;
use super::definitions::Definitions;
use super::options::{Given, Request, Schema, Sheet};
use super::reader::{Reader, WORKBOOK_EXTENSIONS, extension};

/// Whether a file is a table, by its name. Excel keeps a lock such as `~$items.xlsx` beside a file that is open.
pub fn is_table_file(path: &str) -> bool {
    let extension = extension(path);
    !path.contains("/~$") && ["csv", "tsv"].iter().chain(&WORKBOOK_EXTENSIONS).any(|known| *known == extension)
}

/// Whether a file is a table's schema, by its name.
pub fn is_schema_file(path: &str) -> bool {
    path.ends_with(Schema::SUFFIX)
}

/// Where the schema of the table at `path` is, if it has one.
pub fn schema_file_for(path: &str) -> String {
    Schema::path_for(path)
}

/// What a walk through a game's files has found.
#[derive(Default)]
pub struct Survey {
    /// The paths of the tables and of the schema files.
    pub files: Vec<String>,
    calls: Vec<Request>,
    /// The tables that a script reads with options that are known only when it runs.
    unknowable: BTreeSet<String>,
}

impl Survey {
    /// Notes that a script reads the table at `path`, with these options if they are written out.
    pub fn add_call(&mut self, path: &str, options: Option<Given>, is_translations: bool) {
        // Whatever is not under assets/ may be written or mounted while the game runs.
        let Some(path) = vfs::normalize(path).ok().filter(|path| path.starts_with("assets/")) else { return };
        match options.map(|options| Request { path: path.clone(), options, is_translations }) {
            Some(call) if self.calls.contains(&call) => {}
            Some(call) => self.calls.push(call),
            None => _ = self.unknowable.insert(path),
        }
    }

    /// How many tables there are, and all that is wrong with them.
    pub fn check(&self, vfs: &Vfs) -> (usize, Vec<String>) {
        let mut reader = Reader::new(vfs, &self.calls);
        let (requests, mut problems) = self.requests(&mut reader);
        let mut places = BTreeSet::new();
        for (request, is_asked_for) in &requests {
            let table = match reader.open(request) {
                Ok(opened) if opened.grid.rows.is_empty() && opened.sheet.is_some() && !is_asked_for => continue,
                Ok(opened) => {
                    places.insert(opened.place.clone());
                    reader.fill(&request.path, opened)
                }
                Err(problems) => {
                    places.insert(request.path.clone());
                    Err(problems)
                }
            };
            problems.extend(table.err().unwrap_or_default().0);
        }
        let tables = self.files.iter().chain(self.calls.iter().map(|call| &call.path)).chain(&self.unknowable);
        let used: BTreeSet<String> =
            tables.filter(|path| !is_schema_file(path)).map(|path| Schema::path_for(path)).collect();
        let orphans = self.files.iter().filter(|path| is_schema_file(path) && !used.contains(*path));
        problems.extend(orphans.map(|path| format!("{path}: no table of that name is beside this schema")));
        // Two calls may read one table.
        let mut said = BTreeSet::new();
        problems.retain(|problem| said.insert(problem.clone()));
        (places.len(), problems)
    }

    /// A file for lua-language-server with a class for the rows of each table, unless there are none, and why any
    /// table has no class. Mistakes in rows do not stand in the way.
    pub fn definitions(&self, vfs: &Vfs) -> (Option<String>, Vec<String>) {
        let mut reader = Reader::new(vfs, &self.calls);
        let (requests, mut problems) = self.requests(&mut reader);
        let mut definitions = Definitions::default();
        for (request, _) in requests.iter().filter(|(request, _)| !request.is_translations) {
            match reader.open(request) {
                Ok(opened) => definitions.add(&request.path, &opened, |field| reader.keys_of(&request.path, field)),
                Err(found) => problems.extend(found.0),
            }
        }
        (definitions.into_text(), problems)
    }

    /// The scripts' calls, and one for each other sheet. Each comes with whether a script or a schema asks for it.
    fn requests(&self, reader: &mut Reader) -> (Vec<(Request, bool)>, Vec<String>) {
        let (mut requests, mut problems) =
            (Vec::from_iter(self.calls.iter().map(|call| (call.clone(), true))), Vec::new());
        for path in self.files.iter().filter(|path| !is_schema_file(path)) {
            match self.other_sheets(reader, path) {
                Ok(found) => requests.extend(found),
                Err(found) => problems.extend(found.0),
            }
        }
        requests.sort_by(|(a, _), (b, _)| a.path.cmp(&b.path));
        (requests, problems)
    }

    fn other_sheets(&self, reader: &mut Reader, path: &str) -> Result<Vec<(Request, bool)>, Problems> {
        let request = |sheet: Option<&str>| Request {
            path: path.into(),
            options: Given(sheet.map(|name| ("sheet".to_owned(), name.into())).into_iter().collect()),
            is_translations: false,
        };
        let schema = reader.schema(path)?;
        let calls = || self.calls.iter().filter(|call| call.path == path);
        let is_described = !schema.options.columns.is_empty() || schema.options.sheet.is_some();
        let is_left_to_scripts = calls().next().is_some() || self.unknowable.contains(path) && !is_described;
        let Ok(workbook) = reader.file(path)? else {
            return Ok(Vec::from_iter((!is_left_to_scripts).then(|| (request(None), true))));
        };

        let sheet_of = |call: &Request| match call.options.0.get("sheet") {
            Some(toml::Value::String(name)) => Some(Sheet::Name(name.clone())),
            Some(toml::Value::Integer(number)) if *number > 0 => Some(Sheet::Number(*number as usize)),
            _ => schema.options.sheet.clone(),
        };
        let called: Vec<String> = calls().filter_map(|call| workbook.find(sheet_of(call).as_ref()).ok()).collect();
        let listed = schema.sheets.iter().map(|(sheet, _)| workbook.find(Some(sheet)));
        let listed = listed.collect::<Result<Vec<_>, _>>().map_err(|cause| Problems::at(path, cause))?;
        let (sheets, is_asked_for) = if !listed.is_empty() {
            (listed, true)
        } else if is_described {
            return Ok(Vec::from_iter((!is_left_to_scripts).then(|| (request(None), true))));
        } else if self.unknowable.contains(path) {
            (Vec::new(), false)
        } else {
            (workbook.visible_sheets().map(String::from).collect(), false)
        };
        let uncalled = sheets.iter().filter(|name| !called.contains(name));
        Ok(uncalled.map(|name| (request(Some(name)), is_asked_for)).collect())
    }
}
