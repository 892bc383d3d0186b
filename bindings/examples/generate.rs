//! What `./dev generate` runs.

use std::path::Path;

fn main() -> std::io::Result<()> {
    for path in neap_bindings::docs::generate(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))? {
        println!("updated {path}");
    }
    Ok(())
}
