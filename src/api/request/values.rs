//! Params as a program has them, written as the text that the engine reads.

use itertools::Itertools;
use serde_json::Value;

use crate::ParamType;
use crate::syntax::quoted;

/// Text stays as it is. A value of the wrong form is written too, so that its reader can say what it expected.
pub(super) fn written(value: &Value, param_type: ParamType) -> String {
    let inside = |key: &str| written(&value[key], param_type);
    match (value, param_type) {
        // A line of a file comes with its end.
        (Value::String(text), _) if !text.trim_end().contains('\n') => text.trim_end_matches(['\r', '\n']).to_owned(),
        (Value::String(text), _) => text.clone(),
        // These three are the forms in which a description gives values.
        (Value::Object(keys), _) if keys.contains_key("rows") => with_plain_cells(&keys["rows"]).to_string(),
        (Value::Object(keys), ParamType::Date) if keys.contains_key("day") => {
            ["year", "month", "day"].into_iter().filter(|&key| keys.contains_key(key)).map(inside).join("-")
        }
        (Value::Object(keys), ParamType::Cell | ParamType::Cells) if keys.contains_key("cells") => inside("cells"),
        (Value::Array(items), ParamType::Cell | ParamType::Cells) => match &items[..] {
            [_, _] | [_, _, _] if items.iter().all(Value::is_number) => format!("({})", items.iter().join(",")),
            _ => items.iter().map(|item| written(item, param_type)).join(" "),
        },
        (Value::Array(_), ParamType::List) => list_item(value),
        _ => value.to_string(),
    }
}

fn list_item(value: &Value) -> String {
    match value {
        Value::Null => quoted("."),
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", items.iter().map(list_item).join(", ")),
        _ => written(value, ParamType::Cell),
    }
}

/// In a description the empty text is a cell with no label, but in an array it is a blank.
fn with_plain_cells(rows: &Value) -> Value {
    match rows {
        Value::Array(items) => items.iter().map(with_plain_cells).collect(),
        _ if rows == "" => "#".into(),
        _ => rows.clone(),
    }
}
