use std::io::Cursor;

use ::image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::*;
use crate::door::MemoryDoor;
use crate::vfs::MemorySource;

struct TextLoader;

impl Loader for TextLoader {
    fn kind(&self) -> &'static str {
        "text"
    }

    fn extensions(&self) -> &[&'static str] {
        &["txt"]
    }

    fn decode(&self, bytes: Vec<u8>) -> Result<Decoded, String> {
        assert_ne!(bytes, b"panic");
        let text = String::from_utf8(bytes).map_err(|_| "it is not text")?;
        let size = text.len();
        Ok(Decoded::new(text, size))
    }
}

/// Assets over a.txt, b.txt and c.txt, of four bytes each.
fn setup() -> (Assets, MemorySource) {
    let files = MemorySource::new();
    for name in ["a", "b", "c"] {
        files.insert(&format!("{name}.txt"), name.repeat(4)).unwrap();
    }
    let vfs = Vfs::new(Arc::new(MemoryDoor::new()));
    vfs.mount(files.clone(), "").unwrap();
    let mut assets = Assets::new(vfs);
    assets.register(TextLoader);
    (assets, files)
}

fn text(assets: &mut Assets, id: AssetId) -> String {
    assets.get::<String>(id).unwrap().to_string()
}

fn end_frames(assets: &mut Assets, frames: usize) {
    (0..frames).for_each(|_| assets.end_frame());
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_file_is_loaded_once_however_it_is_spelt() {
    let (mut assets, files) = setup();
    let id = assets.load("./a.txt").unwrap();
    files.insert("a.txt", "changed").unwrap();
    assert_eq!(assets.load("a.txt"), Ok(id));
    assert_eq!(text(&mut assets, id), "aaaa");
    assert_eq!((assets.path(id), assets.kind(id)), ("a.txt", "text"));
    assert_eq!((assets.id(id.index()), assets.id(1)), (Some(id), None));
}

#[test]
fn errors_name_the_path_and_leave_no_asset() {
    let (mut assets, files) = setup();
    files.insert("d.bmp", "").unwrap();
    files.insert("bad.TXT", [0xff]).unwrap();
    files.insert("worse.txt", "panic").unwrap();
    for (path, message) in [
        ("a", "'a' was not found; did you mean 'a.txt'?"),
        ("d.bmp", "cannot load 'd.bmp': an asset's name ends in one of .jpeg, .jpg, .png, .txt, .webp"),
        ("bad.TXT", "cannot load 'bad.TXT': it is not text"),
        ("worse.txt", "cannot load 'worse.txt': the text decoder failed on it"),
    ] {
        assert_eq!(assets.load(path).unwrap_err().to_string(), message);
    }
    assert_eq!(assets.id(0), None);
    let id = assets.load("a.txt").unwrap();
    assert_eq!(assets.get::<Image>(id).unwrap_err().to_string(), "'a.txt' is a text, not an image");
    assert_eq!(assets.load_kind("a.txt", "sound").unwrap_err().to_string(), "'a.txt' is a text, not a sound");
}

#[test]
fn the_longest_unused_go_first_and_come_back_on_use() {
    let (mut assets, _) = setup();
    assets.set_budget(8);
    let ids = ["a.txt", "b.txt", "c.txt"].map(|path| assets.load(path).unwrap());
    assets.end_frame();
    assets.touch(ids[0]);
    end_frames(&mut assets, 5);
    assert_eq!((ids.map(|id| assets.is_loaded(id)), assets.evictions()), ([true, false, true], 1));
    assert_eq!(text(&mut assets, ids[1]), "bbbb");
    assert_eq!(assets.changes(), 0);
}

#[test]
fn what_is_counted_or_just_used_stays() {
    let (mut assets, _) = setup();
    assets.set_budget(0);
    let id = assets.load("a.txt").unwrap();
    end_frames(&mut assets, 2);
    assets.release(id);
    assets.retain(id);
    assets.retain(id);
    assets.release(id);
    end_frames(&mut assets, 5);
    assets.release(id);
    end_frames(&mut assets, 2);
    assert_eq!(assets.evictions(), 0);
    assets.end_frame();
    assert!(!assets.is_loaded(id));
}

#[test]
fn a_reload_changes_the_version_unless_the_file_is_broken() {
    let (mut assets, files) = setup();
    let id = assets.load("a.txt").unwrap();
    files.insert("a.txt", "new").unwrap();
    assert_eq!((assets.reload("a.txt"), assets.reload("b.txt")), (Ok(Some(id)), Ok(None)));
    files.insert("a.txt", [0xff]).unwrap();
    assert_eq!(assets.reload("a.txt").unwrap_err().to_string(), "cannot load 'a.txt': it is not text");
    assert_eq!((text(&mut assets, id), assets.version(id), assets.changes()), ("new".into(), 1, 1));
}

#[test]
fn a_new_mount_replaces_only_what_it_covers() {
    let (mut assets, _) = setup();
    let ids = ["a.txt", "b.txt"].map(|path| assets.load(path).unwrap());
    let patch = MemorySource::new();
    patch.insert("b.txt", "patched").unwrap();
    assets.vfs().mount(patch, "").unwrap();
    assert_eq!(assets.follow_mounts(), []);
    assert_eq!(ids.map(|id| assets.version(id)), [0, 1]);
    assert_eq!(text(&mut assets, ids[1]), "patched");
}

#[test]
fn images_decode_to_straight_rgba_whatever_they_are_called() {
    let (mut assets, files) = setup();
    let picture = RgbaImage::from_pixel(3, 2, Rgba([200, 100, 50, 128]));
    let opaque = DynamicImage::from(picture.clone()).into_rgb8();
    for (path, bytes, alpha) in [
        ("a.png", encode(picture.clone(), ImageFormat::Png), 128),
        ("deep.png", encode(DynamicImage::from(picture.clone()).into_rgba16(), ImageFormat::Png), 128),
        ("a.webp", encode(picture, ImageFormat::WebP), 128),
        ("jpeg.png", encode(opaque, ImageFormat::Jpeg), 255),
    ] {
        files.insert(path, bytes).unwrap();
        let id = assets.load(path).unwrap();
        let image = assets.get::<Image>(id).unwrap();
        assert_eq!((image.width, image.height, image.rgba.len()), (3, 2, 24), "{path}");
        let close = image.rgba.iter().zip([200, 100, 50, alpha]).all(|(got, wanted)| got.abs_diff(wanted) <= 2);
        assert!(close, "{path}: {:?}", image.rgba);
    }
}

#[test]
fn bad_images_say_what_is_wrong() {
    let png = encode(RgbaImage::new(8, 8), ImageFormat::Png);
    let wide = encode(RgbaImage::new(MAX_IMAGE_SIDE + 1, 1), ImageFormat::Png);
    for (bytes, start) in [
        (&b""[..], "the file is empty"),
        (b"hello", "it is not a PNG, JPEG or WebP image"),
        (b"GIF89a", "it is in the Gif format; save it as PNG, JPEG or WebP"),
        (&png[..png.len() / 2], "the image is damaged"),
        (&wide, "it is 16385x1, and the limit is 16384 pixels a side"),
    ] {
        let error = Image::decode(bytes).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}
