use neap_core::material::{Scalar, Uniform};

use super::*;

const BODY: &str = "fn fragment(pixel: Pixel) -> vec4f { return pixel.color; }";

fn decode(file: impl Into<Vec<u8>>) -> Result<Arc<Shader>, String> {
    ShaderLoader(None).decode(file.into()).map(|decoded| decoded.data.downcast().unwrap())
}

/// The error of a file that has `lines` from its second line on.
fn error(lines: &str) -> String {
    decode(format!("{BODY}\n{lines}")).unwrap_err()
}

#[test]
fn uniforms_and_textures_are_found_with_their_defaults() {
    let shader = decode(format!(
        "const HALF = 0.5;\nvar<uniform> look: vec3f = vec3f(0.1, vec2(HALF));\n/* var<uniform> old: f32; /* */ */\n\
         var mask: texture_2d<f32>;\nvar <\nuniform > on = true;\nvar<uniform> cells: array<vec2i, 2>;\n{BODY}"
    ))
    .unwrap();
    let uniform = |name: &str, scalar, width, length, default: &[f64]| Uniform {
        name: name.into(),
        scalar,
        width,
        length,
        default: default.into(),
    };
    let expected = [
        uniform("look", Scalar::Float, 3, None, &[0.1, 0.5, 0.5]),
        uniform("on", Scalar::Bool, 1, None, &[1.0]),
        uniform("cells", Scalar::Signed, 2, Some(2), &[0.0; 4]),
    ];
    assert_eq!((&shader.uniforms[..], &shader.textures[..]), (&expected[..], &["mask".to_owned()][..]));
    assert_eq!((shader.code.lines().count(), shader.may_use_time, shader.has_margin), (8, false, false));
}

#[test]
fn the_stock_shaders_are_valid() {
    let passes = STOCK.map(|(name, code)| decode(code).unwrap_or_else(|error| panic!("{name}{error}")).passes.clone());
    assert_eq!(passes[..3], [vec![0.25; 3], vec![0.5; 2], vec![]]);
}

#[test]
fn mistakes_name_their_line() {
    let cases = [
        ("fn a() {\nlet b = 1\n}", ":4: expected `;`"),
        ("fn a() {\nlet b = nothing;\n}", ":3: no definition in scope for identifier: `nothing`"),
        ("fn a(b: vec2f) {\n_ = b * 2u;\n}", ":3: the operator Multiply does not take vec2<f32> and u32"),
        ("fn a(b: vec2f) -> f32 {\nreturn b * b;\n}", ":3: this value is not of the type that the function returns"),
        ("fn a() -> f32 {}", ":2: the function can end without returning a value"),
        ("fn a(b: vec2f) { var c = 1.0;\nc = b * b; }", ":3: this value is not of the type of its variable"),
        ("fn a() {\nif true {\n}\n\n", ":4: "),
        ("\n/* open", ":3: this comment has no end"),
        ("fn margin(a: f32) -> f32 { return a; }", ":2: this must be `fn margin() -> f32`"),
        ("@group(0) @binding(0) var<uniform> a: f32;", ":2: leave out `@group`"),
        ("override a = 1.0;", ":2: declare a value that the game sets as `var<uniform>`"),
        ("var<uniform> a: mat2x2f;", ":2: a uniform is a bool"),
        ("var a: sampler;", ":2: a shader's variables are"),
        ("var<uniform> length: f32;", ":2: the name 'length' is taken"),
        ("fn source() {}", ":2: the name 'source' is taken"),
        ("const\u{a0}a = 1;", ":2: column 6 has the invisible character U+00A0"),
        ("const pass_1_scale = 2;\nfn pass_1(p: Pixel) -> vec4f { return p.color; }", ":2: 'pass_1_scale' must be"),
        (
            "fn a() -> vec4f { return read_pass_1(vec2f()); }",
            ":2: no definition in scope for identifier: `read_pass_1`",
        ),
    ];
    for (lines, expected) in cases {
        assert!(error(lines).starts_with(expected), "{lines}\n{}", error(lines));
    }
    assert_eq!(decode("").unwrap_err(), "a shader needs `fn fragment(pixel: Pixel) -> vec4f`");
}

#[test]
fn the_engines_own_names_are_free() {
    let names =
        "struct Look { a: f32 }\nvar<uniform> lens: f32;\nvar<uniform> pixel: f32;\nfn project() {}\nconst values = 1;";
    assert_eq!(decode(format!("{names}\n{BODY}")).unwrap().uniforms.len(), 2);
}

#[test]
fn line_ends_and_byte_order_marks_do_not_matter() {
    let file = format!("// A comment\nvar<uniform> a = 2.0;\n{BODY}\n");
    for variant in [file.replace('\n', "\r\n"), file.replace('\n', "\r"), format!("\u{feff}{file}")] {
        assert_eq!(decode(variant), decode(&*file));
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let textures: String = (0..9).map(|index| format!("var t{index}: texture_2d<f32>;\n")).collect();
    let doubling: String = (1..60).map(|level| format!("fn g{level}() {{ g{0}(); g{0}(); }}\n", level - 1)).collect();
    let cases = [
        (" ".repeat(MAX_FILE_BYTES), "at most 65536 bytes"),
        (textures, ":10: a shader has at most 8 textures"),
        ("var<uniform> a: array<f32, 129>;".into(), ":2: a shader has at most 128 uniforms"),
        ("var<private> a: array<f32, 100000000>;".into(), "the shader is too large"),
        (format!("fn g0() {{}}\n{doubling}"), "the shader is too large"),
        (format!("fn f(a: f32) -> f32 {{\nreturn a{}; }}", "+a".repeat(30_000)), ":3: a statement has at most 4096"),
        (format!("const a = {}1{};", "(".repeat(30_000), ")".repeat(30_000)), "internal WGSL front end error"),
    ];
    for (lines, expected) in cases {
        assert!(error(&lines).contains(expected), "{expected}\n{}", error(&lines));
    }
}

#[test]
fn the_deepest_code_within_the_limits_does_not_overflow_the_stack() {
    let sum = format!("fn f(a: f32) -> f32 {{ return a{}; }}", "+a".repeat(4000));
    let choices = format!("fn f(a: bool) {{ if a {{}}{} }}", "else if a{}".repeat(5900));
    for lines in [sum, choices] {
        assert_eq!(decode(format!("{BODY}\n{lines}")).map(|shader| shader.uniforms.len()), Ok(0));
    }
}
