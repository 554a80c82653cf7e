//! Params that are one of a list of words, such as `param shift: [still, down, up]`.

use super::ParamType;
use crate::base::message::Joint;
use crate::base::text::nearest;
use crate::model::{Spanned, Value};
use crate::syntax::ParamDeclaration;
use crate::{Error, Message, message};

const MOST_LISTED: usize = 40;

/// Makes sure that a param has a known type, and that a choice has something to choose from.
pub(super) fn check_declaration(param: &ParamDeclaration) -> Result<(), Error> {
    if ParamType::named(&param.type_name)? != ParamType::Choice || !param.choices.is_empty() {
        return Ok(());
    }
    let hint = format!("list the words in place of the type: `param {}: [small, large]`", param.name.text);
    Err(Error::new("this param has no words to choose from").with_hint(hint).at(&param.type_name.span))
}

/// The choice that `value` names, as the file spells it.
pub(super) fn chosen(param: &ParamDeclaration, value: Spanned) -> Result<Spanned, Error> {
    let (given, choices) = (&*value.label()?, || param.choices.iter().map(String::as_str));
    // People type `Split left-right` as readily as `split_left_right`.
    let loosely = |word: &str| word.to_lowercase().replace(['-', ' '], "_");
    let exact = choices().find(|&choice| choice == given);
    let Some(choice) = exact.or_else(|| choices().find(|choice| loosely(choice) == loosely(given))) else {
        let all = Message::quoted(choices(), MOST_LISTED, Joint::Or);
        let hint = match nearest(given, choices()) {
            Some(near) => message!("near-choice", near, all),
            None => message!("choose-from", names = all),
        };
        return Err(value.error(message!("no-such-choice", param = param.name.text, given), hint));
    };
    Ok(value_of(choice).at(value.span()))
}

/// A choice is text, so that it is never taken for a name, unless it is a number.
pub(super) fn value_of(choice: &str) -> Value {
    if choice.parse::<i64>().is_ok() { Value::word(choice) } else { Value::text(choice) }
}
