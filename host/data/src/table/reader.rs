//! Reading tables from a game's files, with their schemas and the keys that they refer to.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use neap_core::vfs::{self, Vfs, VfsError};

use super::cell::{Context, Keys, Value};
use super::grid::Grid;
use super::header::{self, Field, Layout, fold};
use super::options::{Options, Request, Schema, Sheet};
use super::problems::{Problems, Report, hint, quoted};
use super::rule::Type;
use super::workbook::{self, Workbook};
use super::{Item, MAX_BYTES, Scalar, Table, delimited, rows, translations};

pub(super) const WORKBOOK_EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];
/// How many tables may lie on the way from a key that refers to a key that refers to a key.
const MAX_KEY_CHAIN: usize = 16;

pub(super) fn extension(path: &str) -> String {
    path.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase()
}

/// One sheet, with its header found.
pub(super) struct Opened {
    /// The file and the sheet, for messages.
    pub place: String,
    pub sheet: Option<String>,
    pub grid: Grid,
    pub layout: Layout,
    pub key: Option<usize>,
    fallback: Option<usize>,
    options: Options,
    /// What is wrong with the header. The rows are checked all the same.
    pub problems: Problems,
}

/// Reads tables as their files are at one moment.
pub(super) struct Reader<'a> {
    vfs: &'a Vfs,
    /// How the game reads its tables, for those that are referred to. The later ones count first.
    requests: &'a [Request],
    /// The files that the result depends on, missing ones too.
    pub files: BTreeSet<String>,
    workbooks: BTreeMap<String, Workbook>,
    keys: BTreeMap<(String, String), Result<Rc<Keys>, String>>,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(vfs: &'a Vfs, requests: &'a [Request]) -> Self {
        Self { vfs, requests, files: BTreeSet::new(), workbooks: BTreeMap::new(), keys: BTreeMap::new(), depth: 0 }
    }

    pub fn read(&mut self, request: &Request) -> Result<Table, Problems> {
        let opened = self.open(request)?;
        self.fill(&request.path, opened)
    }

    pub fn schema(&mut self, table: &str) -> Result<Schema, Problems> {
        let path = Schema::path_for(table);
        self.files.insert(path.clone());
        match self.vfs.read(&path) {
            Ok(bytes) => Schema::parse(&path, &bytes),
            Err(VfsError::NotFound { .. }) => Ok(Schema::default()),
            Err(error) => Err(Problems(vec![error.to_string()])),
        }
    }

    /// The workbook at `path` or, for a text file, its bytes.
    pub fn file(&mut self, path: &str) -> Result<Result<&mut Workbook, Vec<u8>>, Problems> {
        self.files.insert(path.into());
        if !self.workbooks.contains_key(path) {
            let bytes = self.vfs.read(path).map_err(|error| Problems(vec![error.to_string()]))?;
            if bytes.len() > MAX_BYTES {
                return Err(Problems::at(path, format_args!("a table's file has at most {} MiB", MAX_BYTES >> 20)));
            } else if !workbook::is_workbook(&bytes) && !WORKBOOK_EXTENSIONS.contains(&&*extension(path)) {
                return Ok(Err(bytes));
            }
            self.workbooks.insert(path.into(), Workbook::open(bytes).map_err(|cause| Problems::at(path, cause))?);
        }
        Ok(self.workbooks.get_mut(path).ok_or_else(Vec::new))
    }

    pub fn open(&mut self, request: &Request) -> Result<Opened, Problems> {
        let path = &request.path;
        let with_call = |mut options: Options| {
            let mut report = Report::new(path);
            options.apply(&request.options.0, &mut report);
            options.types = options.types.or(request.is_translations.then_some(false));
            report.finish(options)
        };
        let schema = self.schema(path)?;
        let mut options = with_call(schema.options)?;
        let (mut place, mut sheet, mut others) = (path.clone(), None, Vec::new());
        let grid = match self.file(path)? {
            Ok(workbook) => {
                let name = workbook.find(options.sheet.as_ref()).map_err(|cause| Problems::at(path, cause))?;
                if let Some((_, own)) = schema.sheets.into_iter().find(|(sheet, _)| sheet.is(&name)) {
                    options = with_call(own)?;
                }
                place = format!("{path}, sheet {}", quoted(&name));
                if options.sheet.is_none() {
                    others = workbook.visible_sheets().skip(1).map(quoted).collect();
                }
                workbook.grid(sheet.insert(name))
            }
            Err(_) if options.sheet.is_some() || !schema.sheets.is_empty() => Err("only a workbook has sheets".into()),
            Err(bytes) => delimited::read(bytes, extension(path) == "tsv", &options),
        };
        let grid = grid.map_err(|cause| Problems::at(&place, cause))?;

        let mut report = Report::new(&place);
        let mut layout = header::find(&grid, &options, &mut report);
        if !others.is_empty() && layout.fields.iter().all(|field| field.columns.is_empty()) {
            report.add(format_args!("this is the first sheet; the option 'sheet' can name {}", others.join(" or ")));
        }
        let has_languages = request.is_translations || options.fallback.is_some();
        let fallback =
            has_languages.then(|| translations::arrange(&grid, &mut layout, &options, &mut report)).flatten();
        let key = mark_key(&mut layout.fields, &options, &mut report);
        let problems = report.finish(()).err().unwrap_or_default();
        Ok(Opened { place, sheet, grid, layout, key, fallback, options, problems })
    }

    pub fn fill(&mut self, path: &str, opened: Opened) -> Result<Table, Problems> {
        let Opened { place, mut grid, layout, key, fallback, options, mut problems, .. } = opened;
        let mut report = Report::new(&place);
        let keys_of = |field: &Field| {
            let cannot =
                |cause| report.add(format_args!("the column {} cannot be checked: {cause}", quoted(&field.name)));
            self.keys_of(path, field)?.map_err(cannot).ok()
        };
        let keys: Vec<_> = layout.fields.iter().map(keys_of).collect();
        let context = Context::new(&grid, &layout, &options, self.vfs);
        let (columns, rows, added) = rows::read(&context, &keys, &mut report);
        if let Some(fallback) = fallback {
            translations::check_placeholders(&context, fallback, &mut report);
        }
        self.files.extend(context.assets.take().into_iter().filter_map(|(path, problem)| problem.map(|_| path)));
        problems.0.extend(report.finish(()).err().unwrap_or_default().0);
        grid.text += &added;
        if problems.0.is_empty() { Ok(Table { rows, columns, key, fallback, text: grid.text }) } else { Err(problems) }
    }

    /// The keys that a field of the table at `path` refers to, if it is a reference.
    pub fn keys_of(&mut self, path: &str, field: &Field) -> Option<Result<Rc<Keys>, String>> {
        let Type::Ref(target) = &field.rule.kind else { return None };
        let (file, sheet) = target.split_once(':').unwrap_or((target, ""));
        let file = match (file.trim(), path.rsplit_once('/')) {
            ("", _) => path.into(),
            (name, Some((folder, _))) if !name.contains('/') => format!("{folder}/{name}"),
            (file, _) => file.into(),
        };
        let target = (vfs::normalize(&file).unwrap_or(file), sheet.trim().to_owned());
        if !self.keys.contains_key(&target) {
            if self.depth == MAX_KEY_CHAIN {
                return Some(Err(format!("keys refer to keys at most {MAX_KEY_CHAIN} tables deep")));
            }
            self.keys.insert(target.clone(), Err("the keys refer to each other in a circle".into()));
            self.depth += 1;
            let keys = self.read_keys(&target.0, &target.1).map(Rc::new);
            self.depth -= 1;
            self.keys
                .insert(target.clone(), keys.map_err(|problems| problems.0.into_iter().next().unwrap_or_default()));
        }
        self.keys.get(&target).cloned()
    }

    /// Reads only the key, or else the first column, so that tables can refer to each other.
    fn read_keys(&mut self, path: &str, sheet: &str) -> Result<Keys, Problems> {
        let wanted = Some(Sheet::Name(sheet.into())).filter(|_| !sheet.is_empty());
        let is_for_it = |request: &&Request| match (&wanted, request.options.0.get("sheet")) {
            (Some(wanted), Some(own)) => own.as_str().is_some_and(|name| wanted.is(name)),
            (wanted, own) => wanted.is_none() && own.is_none(),
        };
        let known = self.requests.iter().rev().filter(|request| request.path == path).find(is_for_it);
        let mut request = known.cloned().unwrap_or_else(|| Request { path: path.into(), ..Request::default() });
        request.options.0.extend(wanted.as_ref().map(|_| ("sheet".to_owned(), sheet.into())));

        let mut opened = self.open(&request)?;
        let Some(mut field) = opened.layout.fields.get(opened.key.unwrap_or(0)).cloned() else {
            return Err(opened.problems);
        };
        // The table's own mistakes are for its own report.
        (field.rule.is_key, field.rule.is_unique, field.rule.is_optional) = (false, false, true);
        let place = format!("{}{}", opened.place, if opened.key.is_some() { "" } else { " (in its first column)" });
        let is_untyped = field.rule.kind == Type::Unstated;
        (opened.layout.fields, opened.fallback, opened.problems) = (vec![field], None, Problems::default());
        let table = self.fill(path, opened)?;

        let items = || table.items(&table.columns[0]).filter(|item| !matches!(item, Item::Nil | Item::Text("")));
        // A script may give the type later, and such keys can only be meant as numbers.
        let as_int = |text: &str| text.parse::<i32>().ok().filter(|number| number.to_string() == text).map(f64::from);
        let has_ints = is_untyped && items().all(|item| matches!(item, Item::Text(text) if as_int(text).is_some()));
        let value = |item| match item {
            Item::Number(number) => Some(Value::number(number)),
            Item::Text(text) if has_ints => as_int(text).map(Value::number),
            Item::Text(text) => Some(Value::Text(text.into()).into_owned()),
            _ => None,
        };
        let scalar = if has_ints || table.columns[0].scalar == Scalar::Number { Scalar::Number } else { Scalar::Text };
        Ok(Keys { place, scalar, values: items().filter_map(value).collect() })
    }
}

/// Finds the key: the column that the options name, or else the one whose type says so.
fn mark_key(fields: &mut [Field], options: &Options, report: &mut Report) -> Option<usize> {
    let key = match &options.key {
        Some(name) => {
            let exact = fields.iter().position(|field| field.name == *name);
            let found = exact.or_else(|| fields.iter().position(|field| fold(&field.name) == fold(name)));
            // A declared column that the file lacks has been reported.
            if found.is_none() && !options.columns.contains_key(name) && !fields.is_empty() {
                let hint = hint(name, fields.iter().map(|field| field.name.as_str()));
                report.add(format_args!("the key {} is not one of the columns{hint}", quoted(name)));
            }
            found
        }
        None if fields.iter().filter(|field| field.rule.is_key).count() > 1 => {
            report.add("only one column can be the key");
            None
        }
        None => fields.iter().position(|field| field.rule.is_key),
    };
    for (index, field) in fields.iter_mut().enumerate() {
        field.rule.is_key = key == Some(index);
        field.rule.is_unique |= field.rule.is_key;
        if field.rule.is_key && (field.rule.is_list || field.columns.is_empty()) {
            report.add(format_args!("the key {} must be one value that the file has", quoted(&field.name)));
        }
    }
    key
}
