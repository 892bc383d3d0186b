//! Finding what a game's shader declares.

use std::fmt::Write as _;

use neap_core::material::{Scalar, Shader, Uniform};
use wgpu::naga::{
    self, AddressSpace, ArraySize, Expression, Handle, ImageClass, ImageDimension, Literal, Module, ScalarKind, Type,
    TypeInner, VectorSize,
};

use super::mistake::offset_in;
use super::{MAX_PASSES, MAX_TEXTURES, Mistake, assemble, weight, words};
use crate::frame::MAX_UNIFORM_ROWS;

/// After those of the values and the samplers in pixel.wgsl.
const FIRST_TEXTURE_BINDING: usize = 5;
const TEXTURE: TypeInner = TypeInner::Image {
    dim: ImageDimension::D2,
    arrayed: false,
    class: ImageClass::Sampled { kind: ScalarKind::Float, multi: false },
};
const COLOR: TypeInner = TypeInner::Vector { size: VectorSize::Quad, scalar: naga::Scalar::F32 };

/// `code` has no comments.
pub fn reflect(code: &str) -> Result<Shader, Mistake> {
    weight::check_code(code)?;
    let declared = words::declared(code);
    if let Some(&(offset, name)) = declared.iter().find(|(_, name)| assemble::is_taken(name)) {
        return Err(Mistake::at(code, offset, format!("the name '{name}' is taken by WGSL or the engine")));
    }
    if let Some((offset, word)) = words::words(code).find(|&(offset, word)| {
        let attributes = ["group", "binding", "fragment", "vertex", "compute"];
        word == "override" || attributes.contains(&word) && code[..offset].trim_end().ends_with('@')
    }) {
        let message = match word {
            "override" => "declare a value that the game sets as `var<uniform>`, not as `override`".into(),
            _ => format!("leave out `@{word}`: the engine makes the bindings and the entry points"),
        };
        return Err(Mistake::at(code, offset, message));
    }
    let module = parse(code, &declared)?;
    let may_use_time = words::words(code).any(|(_, word)| word == "time");
    let mut shader = Shader { may_use_time, ..Shader::default() };
    read_functions(&module, code, &mut shader)?;
    read_variables(&module, code, &mut shader)?;
    Ok(shader)
}

fn parse(code: &str, declared: &[(usize, &str)]) -> Result<Module, Mistake> {
    let mut text = assemble::with_stand_ins(code);
    // naga drops a constant that has no type, so each scale is copied to where it stays.
    for pass in (1..=MAX_PASSES).filter(|pass| declared.iter().any(|(_, name)| *name == format!("pass_{pass}_scale"))) {
        _ = writeln!(text, "const neap_scale_{pass} = f32(pass_{pass}_scale);");
    }
    naga::front::wgsl::parse_str(&text).map_err(|error| {
        // Something that is left open makes the parser stumble over the engine's text, which would only confuse.
        let is_outside = error.labels().all(|(span, _)| offset_in(code, span).is_none());
        let alone = is_outside.then(|| naga::front::wgsl::parse_str(code).err()).flatten();
        let alone = alone.filter(|error| !error.message().starts_with("no definition"));
        Mistake::of_parser(&alone.unwrap_or(error), code)
    })
}

fn read_functions(module: &Module, code: &str, shader: &mut Shader) -> Result<(), Mistake> {
    // Whether the function is there.
    let check = |name: &str, takes_pixel: bool| {
        let Some((handle, function)) = module.functions.iter().find(|(_, found)| found.name.as_deref() == Some(name))
        else {
            return Ok(false);
        };
        let (arguments, result, signature) = match takes_pixel {
            true => (&[Some("Pixel")][..], COLOR, "(pixel: Pixel) -> vec4f"),
            false => (&[][..], TypeInner::Scalar(naga::Scalar::F32), "() -> f32"),
        };
        let given = function.arguments.iter().map(|argument| module.types[argument.ty].name.as_deref());
        let gives = function.result.as_ref().map(|result| &module.types[result.ty].inner);
        match given.eq(arguments.iter().copied()) && gives == Some(&result) {
            true => Ok(true),
            false => Err(Mistake::within(
                code,
                module.functions.get_span(handle),
                format!("this must be `fn {name}{signature}`"),
            )),
        }
    };
    if !check("fragment", true)? {
        return Err(Mistake::new("a shader needs `fn fragment(pixel: Pixel) -> vec4f`"));
    }
    shader.has_margin = check("margin", false)?;
    while shader.passes.len() < MAX_PASSES && check(&format!("pass_{}", shader.passes.len() + 1), true)? {
        let pass = shader.passes.len() + 1;
        let name = Some(format!("neap_scale_{pass}"));
        let constant = module.constants.iter().find(|(_, constant)| constant.name == name);
        let scale = constant.and_then(|(_, constant)| numbers(module, constant.init)?.pop()).unwrap_or(1.0);
        if !(scale > 0.0 && scale <= 1.0) {
            let name = format!("pass_{pass}_scale");
            let (offset, _) = words::declared(code).into_iter().find(|&(_, word)| word == name).unwrap_or_default();
            return Err(Mistake::at(code, offset, format!("'{name}' must be above 0 and at most 1")));
        }
        shader.passes.push(scale as f32);
    }
    Ok(())
}

fn read_variables(module: &Module, code: &str, shader: &mut Shader) -> Result<(), Mistake> {
    let variables = module.global_variables.iter();
    let own = variables
        .filter_map(|(handle, variable)| Some((offset_in(code, module.global_variables.get_span(handle))?, variable)));
    let mut own: Vec<_> = own.collect();
    own.sort_by_key(|&(offset, _)| offset);
    let (mut copied, mut rows) = (0, 0);
    for (offset, variable) in own {
        let refuse = |message: &str| Mistake::at(code, offset, message);
        let name = variable.name.clone().unwrap_or_default();
        shader.code += &code[copied..offset];
        copied = offset;
        match variable.space {
            AddressSpace::Private => {}
            AddressSpace::Handle if module.types[variable.ty].inner == TEXTURE => {
                if shader.textures.len() == MAX_TEXTURES {
                    return Err(refuse(&format!("a shader has at most {MAX_TEXTURES} textures")));
                }
                _ = write!(shader.code, "@group(2) @binding({}) ", FIRST_TEXTURE_BINDING + shader.textures.len());
                shader.textures.push(name);
            }
            AddressSpace::Uniform => {
                let (scalar, width, length) = shape(module, variable.ty).ok_or_else(|| {
                    refuse("a uniform is a bool, a number (f32, i32, u32), a vector, or an array of numbers or vectors")
                })?;
                rows += length.unwrap_or(1);
                if rows > MAX_UNIFORM_ROWS {
                    return Err(refuse(&format!(
                        "a shader has at most {MAX_UNIFORM_ROWS} uniforms, counting each item of an array"
                    )));
                }
                let default =
                    variable.init.map_or(Some(vec![0.0; width * length.unwrap_or(1)]), |init| numbers(module, init));
                let default = default.ok_or_else(|| refuse("a uniform's default must be a constant"))?;
                shader.uniforms.push(Uniform { name, scalar, width, length, default });
                // It becomes a variable that the engine's code sets first of all.
                copied += code[offset..].find('>').map_or(0, |end| end + 1);
                shader.code += "var<private>";
                shader.code.extend(code[offset..copied].matches('\n'));
            }
            _ => {
                return Err(refuse(
                    "a shader's variables are `var<uniform>`, `var<private>` or a `texture_2d<f32>`; \
                     the samplers are linear_clamp, linear_repeat, nearest_clamp and nearest_repeat",
                ));
            }
        }
    }
    shader.code += &code[copied..];
    Ok(())
}

/// The kind of number, the width and the length of a type that a uniform can have.
fn shape(module: &Module, ty: Handle<Type>) -> Option<(Scalar, usize, Option<usize>)> {
    let number = |scalar| match scalar {
        naga::Scalar::F32 => Some(Scalar::Float),
        naga::Scalar::I32 => Some(Scalar::Signed),
        naga::Scalar::U32 => Some(Scalar::Unsigned),
        _ => None,
    };
    match module.types[ty].inner {
        TypeInner::Scalar(naga::Scalar::BOOL) => Some((Scalar::Bool, 1, None)),
        TypeInner::Scalar(scalar) => Some((number(scalar)?, 1, None)),
        TypeInner::Vector { size, scalar } => Some((number(scalar)?, size as usize, None)),
        TypeInner::Array { base, size: ArraySize::Constant(length), .. } => match shape(module, base)? {
            (Scalar::Bool, ..) | (.., Some(_)) => None,
            (scalar, width, None) => Some((scalar, width, Some(length.get() as usize))),
        },
        _ => None,
    }
}

/// All the numbers in a constant expression, in order.
fn numbers(module: &Module, expression: Handle<Expression>) -> Option<Vec<f64>> {
    match &module.global_expressions[expression] {
        // By way of its shortest text, so that a script reads 0.1 as 0.1.
        Expression::Literal(Literal::F32(number)) => Some(vec![number.to_string().parse().ok()?]),
        Expression::Literal(Literal::I32(number)) => Some(vec![(*number).into()]),
        Expression::Literal(Literal::U32(number)) => Some(vec![(*number).into()]),
        Expression::Literal(Literal::Bool(is_true)) => Some(vec![(*is_true).into()]),
        Expression::Constant(constant) => numbers(module, module.constants[*constant].init),
        Expression::ZeroValue(ty) => {
            shape(module, *ty).map(|(_, width, length)| vec![0.0; width * length.unwrap_or(1)])
        }
        Expression::Splat { size, value } => Some(numbers(module, *value)?.repeat(*size as usize)),
        Expression::Compose { components, .. } => {
            Some(components.iter().map(|&part| numbers(module, part)).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}
