//! Neap's Tiled maps and path-finding.
