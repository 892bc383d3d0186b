//! Cargo follows edits to the embedded files by itself, but would not notice a new one.

fn main() {
    if std::env::var("PROFILE").as_deref() == Ok("release") {
        println!("cargo:rerun-if-changed=.");
    } else {
        println!("cargo:rerun-if-changed=build.rs");
    }
}
