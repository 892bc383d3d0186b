//! Prints how many cells a CSV file has, and how many milliseconds the csv crate takes to find them. `./dev bench`
//! measures the loading of tables against this.

use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: bare_csv FILE")?;
    let start = Instant::now();
    let (mut reader, mut record, mut cells) = (csv::Reader::from_path(path)?, csv::ByteRecord::new(), 0);
    while reader.read_byte_record(&mut record)? {
        cells += record.len();
    }
    println!("{cells} {}", start.elapsed().as_secs_f64() * 1e3);
    Ok(())
}
