//! Reads glTF 2.0 files into core's models.
