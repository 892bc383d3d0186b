//! Refusing a shader that would overflow a compiler's stack, or keep a driver busy for hours.

use wgpu::naga::{Block, Handle, Module, Statement, Type};

use super::Mistake;

const MAX_OPERATORS: usize = 4096;
/// Expressions and four-byte words of data, with each call written out, as drivers do.
const MAX_WEIGHT: u64 = 50_000;

/// `code` has no comments.
pub fn check_code(code: &str) -> Result<(), Mistake> {
    let mut offset = 0;
    for statement in code.split([';', '{', '}']) {
        if statement.matches(|character| "+-*/%&|^<>.[!~".contains(character)).count() > MAX_OPERATORS {
            let start = offset + statement.len() - statement.trim_start().len();
            return Err(Mistake::at(code, start, format!("a statement has at most {MAX_OPERATORS} operators")));
        }
        offset += statement.len() + 1;
    }
    Ok(())
}

/// `module` is valid, so each function comes after those that it calls.
pub fn check_module(module: &Module, code: &str) -> Result<(), Mistake> {
    let words = |ty: Handle<Type>| u64::from(module.types[ty].inner.try_size(module.to_ctx()).unwrap_or(u32::MAX)) / 4;
    let too_large = |span| {
        let message =
            format!("the shader is too large: with calls written out, it passes {MAX_WEIGHT} operations and numbers");
        Err(Mistake::within(code, span, message))
    };
    let mut data = module.types.iter().map(|(ty, _)| words(ty)).max().unwrap_or_default();
    for (handle, variable) in module.global_variables.iter() {
        data += words(variable.ty);
        if data > MAX_WEIGHT {
            return too_large(module.global_variables.get_span(handle));
        }
    }
    let mut weights = Vec::new();
    for (handle, function) in module.functions.iter() {
        let locals: u64 = function.local_variables.iter().map(|(_, local)| words(local.ty)).sum();
        let weight = function.expressions.len() as u64 + locals + calls(&function.body, &weights);
        if data + weight > MAX_WEIGHT {
            return too_large(module.functions.get_span(handle));
        }
        weights.push(weight);
    }
    Ok(())
}

fn calls(block: &Block, weights: &[u64]) -> u64 {
    let weigh = |statement: &Statement| match statement {
        Statement::Call { function, .. } => 1 + weights.get(function.index()).unwrap_or(&0),
        Statement::Block(block) => calls(block, weights),
        Statement::If { accept, reject, .. } => calls(accept, weights) + calls(reject, weights),
        Statement::Loop { body, continuing, .. } => calls(body, weights) + calls(continuing, weights),
        Statement::Switch { cases, .. } => cases.iter().map(|case| calls(&case.body, weights)).sum(),
        _ => 0,
    };
    block.iter().map(weigh).sum()
}
