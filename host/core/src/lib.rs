//! Neap's clock, scene, input state, files, assets and draw lists.
