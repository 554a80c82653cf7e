use itertools::Itertools;

use self::Part::{Bottom, Left, Right, Top, Whole};
use crate::kinds::{Argument, Arguments, Direction, Kind, LinkPlan, LinkingRule, Type};
use crate::{Cell, Error, message};

/// The shift modes of the arcade games. Each is some slides, which apply once each and in this order.
const MODES: [(&str, &[Slide]); 13] = [
    ("still", &[]),
    ("down", &[(Whole, Direction::Down)]),
    ("up", &[(Whole, Direction::Up)]),
    ("left", &[(Whole, Direction::Left)]),
    ("right", &[(Whole, Direction::Right)]),
    ("split_up_down", &[(Top, Direction::Up), (Bottom, Direction::Down)]),
    ("split_left_right", &[(Left, Direction::Left), (Right, Direction::Right)]),
    ("gather_up_down", &[(Top, Direction::Down), (Bottom, Direction::Up)]),
    ("gather_left_right", &[(Left, Direction::Right), (Right, Direction::Left)]),
    ("shear_left_right", &[(Top, Direction::Left), (Bottom, Direction::Right)]),
    ("shear_down_up", &[(Left, Direction::Down), (Right, Direction::Up)]),
    ("scatter", &[(Top, Direction::Up), (Bottom, Direction::Down), (Left, Direction::Left), (Right, Direction::Right)]),
    ("gather", &[(Top, Direction::Down), (Bottom, Direction::Up), (Left, Direction::Right), (Right, Direction::Left)]),
];

type Slide = (Part, Direction);

/// All of the cells, or one half of the box around them. An odd middle line is in the second half.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    Top,
    Bottom,
    Left,
    Right,
}

impl Part {
    fn of(self, cells: &[Cell]) -> Vec<Cell> {
        let middle = |along: fn(&Cell) -> i32| {
            cells.iter().map(along).minmax().into_option().map_or(0, |(first, last)| (first + last + 1) / 2)
        };
        let (middle_row, middle_column) = (middle(|cell| cell.row), middle(|cell| cell.column));
        let has = |cell: &Cell| match self {
            Whole => true,
            Top => cell.row < middle_row,
            Bottom => cell.row >= middle_row,
            Left => cell.column < middle_column,
            Right => cell.column >= middle_column,
        };
        cells.iter().copied().filter(has).collect()
    }
}

pub(super) fn kind() -> Kind {
    let help = message!("kind-gravity-direction");
    Kind::linking("gravity", message!("kind-gravity"), Gravity::new)
        .argument(Argument::new("direction", Type::Other("DIRECTION"), help))
        .argument(Argument::new("in", Type::Cells, message!("kind-gravity-in")).default("all"))
}

struct Gravity {
    slides: &'static [Slide],
    cells: Vec<Cell>,
}

impl Gravity {
    fn new(arguments: &Arguments<'_>) -> Result<Self, Error> {
        let value = arguments.value("direction")?;
        let word = value.label()?;
        let Some(&(_, slides)) = MODES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) else {
            let error = Error::new(message!("no-such-direction", word));
            return Err(value.error(error.with_suggestion(word, MODES.map(|(name, _)| name))));
        };
        Ok(Self { slides, cells: arguments.value("in")?.cells()? })
    }
}

impl LinkingRule for Gravity {
    fn compile(&self, plan: &mut LinkPlan) -> Result<(), Error> {
        for &(part, direction) in self.slides {
            plan.slide(direction, part.of(&self.cells));
        }
        plan.needs_nothing_more();
        Ok(())
    }
}
