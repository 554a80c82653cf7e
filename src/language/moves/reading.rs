//! The `move`, `goal` and `minimize` statements become a [`MovePuzzle`].

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;

use super::naming::Naming;
use super::steps::{Rewrite, Slide};
use super::{Demands, MovePuzzle, Ways};
use crate::base::limits;
use crate::base::message::Joint;
use crate::base::text::Span;
use crate::geometry::Cell;
use crate::kinds::{Argument, CellRole, Equipment, Kind, PackingRule, Piece, Rule, Signature, Type};
use crate::language::build::{self, repeated};
use crate::language::eval::{Evaluator, RewriteRound};
use crate::language::{ConstraintPuzzle, Packing, ParsedFile};
use crate::model::logic::Logic;
use crate::model::{Placement, Spanned};
use crate::solvers::moves::{Per, Until};
use crate::syntax::{self, Expr, ExprForm, Movement, Statement, StatementForm};
use crate::{Error, Message, message};

const SLIDE: &str = "slide";

/// Refuses statements that belong to other families, and a goal with nothing to reach it by.
pub(in crate::language) fn check_statements(
    file: &ParsedFile,
    constraints: &[(&Kind, &Statement)],
) -> Result<(), Error> {
    let first = |is_one: &dyn Fn(&Statement) -> bool| file.statements().iter().find(|statement| is_one(statement));
    let Some(movement) = first(&|one| matches!(one.form, StatementForm::Move(_))) else {
        let goal = first(&|one| matches!(one.form, StatementForm::Goal { .. }));
        let error = |goal: &Statement| {
            Error::new(message!("goal-without-move")).with_hint(message!("slide-example")).at(&goal.span)
        };
        return goal.map(error).map_or(Ok(()), Err);
    };
    let of_unknowns = first(&|one| matches!(one.form, StatementForm::Find(_)) || file.logic_kind(one).is_some());
    let of_linking = constraints.iter().find(|(kind, _)| kind.links()).map(|(_, statement)| *statement);
    of_unknowns.or(of_linking).map_or(Ok(()), |other| {
        let error = Error::new(message!("not-with-moves")).with_hint(message!("not-with-moves-hint"));
        Err(error.at(&other.span).also_at(&movement.span, message!("a-move")))
    })
}

/// `logic` has the rules, and the goals that are conditions.
pub(in crate::language) fn puzzle(
    evaluator: &mut Evaluator<'_>,
    equipment: &Equipment,
    packing: Packing,
    logic: Logic,
) -> Result<MovePuzzle, Error> {
    let (file, grid, pieces) = (evaluator.file, packing.grid.clone(), packing.pieces.clone());
    let is_goal = |statement: &&Statement| matches!(statement.form, StatementForm::Goal { .. });
    let goals = file.statements().iter().filter(is_goal).collect_vec();
    let goal_packing = with_goals(evaluator, equipment, &packing, &goals)?;
    let mut naming = Naming::new(equipment);
    goal_packing.constraints.iter().flat_map(|one| &one.arguments).for_each(|(_, value)| naming.add_argument(value));
    naming.add_rules(&logic);

    let roles = packing.cell_plan().roles;
    let is_floor = |cell: Cell| grid.index(cell).is_some_and(|index| roles[index] != CellRole::Open);
    let mut reader = Reader { equipment, is_floor: &is_floor, naming, names: Vec::new(), ways: Ways::default() };
    reader.ways.headings = grid.lattice().headings();
    let mut span = None;
    for statement in file.statements() {
        if let StatementForm::Move(movement) = &statement.form {
            reader.add(evaluator, movement, &statement.span).map_err(|error| error.at(&statement.span))?;
            span.get_or_insert(&statement.span);
        }
    }
    let per = reader.objective(evaluator)?;
    let (start, Reader { ways, naming, .. }) = (reader.start()?, reader);

    let mut rules = logic.clone();
    rules
        .instances
        .retain(|instance| !goals.iter().any(|goal| goal.span.is_same_place(&logic.rules[instance.rule].span)));
    let counts_copies =
        pieces.iter().enumerate().any(|(index, piece)| !ways.keeps_number_of(index) && piece.count != (0..=usize::MAX));
    let demands = |packing: Packing, logic| {
        let roles = packing.cell_plan().roles;
        Arc::new(Demands { puzzle: ConstraintPuzzle::new(grid.clone(), Some(packing), logic), roles, counts_copies })
    };
    let goal_rules = goal_packing.constraints[packing.constraints.len()..].iter().map(|goal| &*goal.rule);
    let targets = Arc::new(targets(&pieces, goal_rules));
    let puzzle = MovePuzzle {
        always: demands(packing, rules),
        goal: demands(goal_packing, logic),
        is_named: naming.is_named.into(),
        ways: Arc::new(ways),
        has_goal: !goals.is_empty(),
        span: span.expect("the file has a move").clone(),
        grid,
        pieces,
        start,
        per,
        targets,
    };
    let checked = puzzle.starting_from(puzzle.start.clone());
    checked.and_then(|puzzle| puzzle.always.packing().check_copies(&puzzle.start).map(|()| puzzle)).map_err(
        |violation| {
            let culprit =
                puzzle.start.iter().find(|placed| violation.cells().iter().any(|cell| placed.cells().contains(cell)));
            let hint = match violation.message.id() {
                Some("pieces-overlap") => message!("draw-the-start"),
                _ => message!("start-breaks-rule-hint"),
            };
            let error = Error::new(message!("start-breaks-rule", fault = violation.words())).with_hint(hint);
            error.at(&puzzle.pieces[culprit.map_or(0, Placement::piece_index)].span)
        },
    )
}

/// The cells that the goals send pieces to. If several goals have cells, each says whose they are.
fn targets<'a>(pieces: &[Piece], goals: impl Iterator<Item = &'a dyn PackingRule>) -> BTreeMap<Cell, String> {
    let areas = goals.filter_map(PackingRule::targets).collect_vec();
    let mut targets = BTreeMap::new();
    for &(owners, cells) in &areas {
        let name = match *owners {
            [only] if areas.len() > 1 => pieces[only].name(),
            _ => "",
        };
        targets.extend(cells.iter().map(|&cell| (cell, name.to_owned())));
    }
    targets
}

/// The packing with each goal that is a kind as one more constraint.
fn with_goals(
    evaluator: &mut Evaluator<'_>,
    equipment: &Equipment,
    packing: &Packing,
    goals: &[&Statement],
) -> Result<Packing, Error> {
    let (file, mut packing) = (evaluator.file, packing.clone());
    for (goal, (name, _)) in goals.iter().filter_map(|goal| Some((goal, file.kind_called(goal)?))) {
        let kind = file.registry().find(name)?;
        let refusal = || {
            Error::new(message!("goal-of-other-family", kind = kind.name))
                .with_hint(message!("goal-example"))
                .at(&name.span)
        };
        (!kind.links() && !kind.is_logic()).then_some(()).ok_or_else(refusal)?;
        let bound = build::constraint(evaluator, equipment, kind, goal)?;
        let Rule::Packing(rule) = bound.rule.clone() else { return Err(refusal()) };
        packing.constraints.push(bound.with_rule(rule));
    }
    Ok(packing)
}

struct Reader<'a> {
    equipment: &'a Equipment,
    is_floor: &'a dyn Fn(Cell) -> bool,
    naming: Naming<'a>,
    /// Those of the `move` statements.
    names: Vec<Arc<str>>,
    ways: Ways,
}

impl Reader<'_> {
    fn add(&mut self, evaluator: &mut Evaluator<'_>, movement: &Movement, span: &Span) -> Result<(), Error> {
        let name: Arc<str> = movement.name.as_ref().map_or(SLIDE, |name| &name.text).into();
        self.names.push(name.clone());
        let Some(after) = &movement.after else { return self.add_slide(evaluator, name, movement) };
        if movement.name.is_none() {
            return Err(Error::new(message!("rewrite-without-name")).with_hint(message!("rewrite-example")));
        }
        let (equipment, before) = (self.equipment, self.ways.rewrites.len());
        evaluator.rewrite_rounds(movement, after, equipment, &mut |round| self.add_rewrites(&name, &round))?;
        if self.ways.rewrites.len() == before {
            equipment.warn(span, message!("move-never-fits", name = &*name));
        }
        Ok(())
    }

    fn add_slide(&mut self, evaluator: &mut Evaluator<'_>, name: Arc<str>, movement: &Movement) -> Result<(), Error> {
        static ARGUMENTS: LazyLock<[Argument; 3]> = LazyLock::new(|| {
            [
                Argument::new("pieces", Type::Pieces, message!("slide-pieces")),
                Argument::new("lengthwise", Type::Boolean, "").default("false"),
                Argument::new("until", Type::Other("\"blocked\" or \"piece\""), "").optional(),
            ]
        });
        let arguments = match &movement.first.form {
            ExprForm::Call(call, arguments) if call.text.eq_ignore_ascii_case(SLIDE) && movement.clauses.is_empty() => {
                arguments
            }
            _ => {
                return Err(Error::new(message!("not-a-move"))
                    .with_hint(message!("not-a-move-hint"))
                    .at(&movement.first.span));
            }
        };
        let file = evaluator.file;
        let signature = Signature { keyword: "move", name: SLIDE, arguments: &*ARGUMENTS, is_logic: false };
        let (values, _) = signature.bind(
            arguments,
            |expr| evaluator.argument(expr),
            |value, error| file.with_name_hint(value, error),
            self.equipment,
        )?;
        let [pieces, lengthwise, until] = [0, 1, 2].map(|index| &values[index].1);
        self.naming.add_argument(&pieces[0].given);
        let until = match until.first() {
            None => Until::OneCell,
            Some(word) => choice(&word.given, &[("blocked", Until::Blocked), ("piece", Until::Piece)])?,
        };
        let (pieces, is_lengthwise) = (pieces[0].pieces()?, lengthwise[0].boolean()?);
        if is_lengthwise && pieces.iter().all(|&piece| self.equipment.pieces[piece].size() == 1) {
            self.equipment.warn(&movement.first.span, message!("nothing-is-long"));
        }
        self.ways.slides.push(Slide { name, pieces, is_lengthwise, until });
        Ok(())
    }

    /// Cells that are off the board or in a wall make no rewrite, so a file need not leave them out.
    fn add_rewrites(
        &mut self,
        name: &Arc<str>,
        &RewriteRound { before, after, cells }: &RewriteRound<'_>,
    ) -> Result<(), Error> {
        before.iter().chain(after).flatten().for_each(|&piece| self.naming.is_named[piece] = true);
        let (grid, is_floor, headings) = (&self.equipment.grid, self.is_floor, self.ways.headings.clone());
        let mut add = |cells: &[Cell]| {
            let rewrite = cells.iter().all(|&cell| is_floor(cell)).then(|| Rewrite::new(name, cells, before, after));
            rewrite.flatten().into_iter().for_each(|rewrite| self.ways.add(rewrite));
            limits::MOVE_STEPS.check(self.ways.rewrites.len())
        };
        if let Some(cells) = cells {
            return add(cells);
        }
        let headings = if before.len() == 1 { &headings[..1] } else { &headings };
        let mut line = Vec::new();
        for (cell, &heading) in grid.cells().filter(|&cell| is_floor(cell)).cartesian_product(headings) {
            line.clear();
            line.extend(grid.lattice().line(cell, heading).take(before.len()).take_while(|&cell| is_floor(cell)));
            if line.len() == before.len() {
                add(&line)?;
            }
        }
        Ok(())
    }

    /// Reads `minimize moves(...)`, and notes the moves that it leaves free.
    fn objective(&mut self, evaluator: &mut Evaluator<'_>) -> Result<Per, Error> {
        let mut objectives = evaluator.file.statements().iter().filter_map(|statement| match &statement.form {
            StatementForm::Objective { maximizes, value } => Some((&statement.span, *maximizes, value)),
            _ => None,
        });
        let Some((span, maximizes, value)) = objectives.next() else { return Ok(Per::Step) };
        if let Some((again, ..)) = objectives.next() {
            return Err(repeated("an objective", again, span).with_hint(message!("objective-example")));
        }
        let arguments = match &value.form {
            ExprForm::Call(name, arguments) if name.text.eq_ignore_ascii_case("moves") && !maximizes => arguments,
            _ => {
                return Err(Error::new(message!("objective-of-moves"))
                    .with_hint(message!("objective-example"))
                    .at(span));
            }
        };
        let (mut per, mut counted) = (Per::Step, Vec::new());
        for syntax::Argument { key, value } in arguments {
            match key {
                None => counted.extend(self.moves_named(evaluator, value)?),
                Some(key) if key.text.eq_ignore_ascii_case("per") => {
                    per = choice(
                        &evaluator.argument(value)?,
                        &[("step", Per::Step), ("line", Per::Line), ("piece", Per::Piece)],
                    )?;
                }
                Some(key) => {
                    return Err(Error::new(message!("objective-argument", key = key.text))
                        .with_hint(message!("objective-example"))
                        .at(&key.span));
                }
            }
        }
        self.ways.free =
            self.names.iter().filter(|name| !counted.is_empty() && !counted.contains(name)).cloned().collect();
        Ok(per)
    }

    /// A bare word is a move's name even if a `let` has it too.
    fn moves_named(&self, evaluator: &mut Evaluator<'_>, expr: &Expr) -> Result<Vec<Arc<str>>, Error> {
        let known = |name: &str| self.names.iter().find(|known| ***known == *name).cloned();
        if let Some(name) = known(expr.span.text()) {
            return Ok(vec![name]);
        }
        let named = |leaf: Spanned| {
            let name = &*leaf.label()?;
            let error = || {
                Error::new(message!("no-such-move", name)).with_suggestion(name, self.names.iter().map(|name| &**name))
            };
            known(name).ok_or_else(|| error().at(leaf.span()))
        };
        evaluator.argument(expr)?.leaves().map(named).collect()
    }

    /// A piece that is nowhere at the start must be one that a rewrite makes.
    fn start(&self) -> Result<Vec<Placement>, Error> {
        let (lattice, mut start) = (self.equipment.grid.lattice(), Vec::new());
        for (index, piece) in self.equipment.pieces.iter().enumerate() {
            if piece.start.is_none() && self.ways.keeps_number_of(index) {
                let error = Error::new(message!("piece-without-start", name = piece.name()));
                return Err(error.with_hint(message!("draw-the-start")).at(&piece.span));
            }
            start.extend(piece.start.iter().flatten().filter_map(|&cell| piece.placed_at(lattice, cell)));
        }
        Ok(start)
    }
}

fn choice<T: Copy>(value: &Spanned, choices: &[(&str, T)]) -> Result<T, Error> {
    let word = value.as_label().unwrap_or_default();
    choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word)).map(|&(_, choice)| choice).ok_or_else(|| {
        let names = Message::quoted(choices.iter().map(|(name, _)| name), choices.len(), Joint::Or);
        value.mismatch(&names, &names)
    })
}
