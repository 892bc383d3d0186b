//! "Did you mean" for misspelt names.

/// Comparing is quadratic, and nobody misspells a name this long.
const LONGEST_NAME: usize = 256;
/// More choices than this are not worth listing.
const MOST_LISTED: usize = 12;

/// The choice that `name` most likely stands for, if any is close. Ties go to the first in the alphabet.
pub fn nearest<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = name.chars().count().div_ceil(3).max(1);
    let is_part_of =
        |choice: &str| choice.starts_with(&name) || choice.strip_suffix(&name).is_some_and(|rest| rest.ends_with('_'));
    choices
        .into_iter()
        .map(|choice| (strsim::osa_distance(&name, &choice.to_lowercase()), choice))
        .filter(|&(distance, choice)| distance <= allowed || name.len() > 2 && is_part_of(choice))
        .min()
        .map(|(_, choice)| choice)
}

/// The end of an error message about an unknown `name`: the nearest choice, else a short list of all, else nothing.
pub fn hint<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let mut choices: Vec<&str> = choices.into_iter().collect();
    if let Some(choice) = nearest(name, choices.iter().copied()) {
        return format!("; did you mean '{choice}'?");
    }
    choices.sort_unstable();
    choices.dedup();
    if choices.is_empty() || choices.len() > MOST_LISTED {
        return String::new();
    }
    format!("; the choices are '{}'", choices.join("', '"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_typos_and_wrong_case() {
        let choices = ["rotation", "scale_x", "color"];
        assert_eq!(nearest("rotaiton", choices), Some("rotation"));
        assert_eq!(nearest("Colour", choices), Some("color"));
        assert_eq!(nearest("rot", choices), Some("rotation"));
        assert_eq!(nearest("outline", ["text_outline", "color"]), Some("text_outline"));
        assert_eq!(nearest("banana", choices), None);
    }

    #[test]
    fn lists_the_choices_when_none_is_close() {
        assert_eq!(hint("ad", ["add", "normal"]), "; did you mean 'add'?");
        assert_eq!(hint("glow", ["normal", "add"]), "; the choices are 'add', 'normal'");
    }
}
