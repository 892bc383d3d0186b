//! Neap's bundles and signed patches.
