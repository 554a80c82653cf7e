//! The machines of a problem, laid out for a sweep: who reads each variable, and where in the frontier each keeps its
//! state. A machine has its bits only from its first turn to its last, and others then use them.

use std::ops::Range;

use itertools::Itertools;

use super::machine::{Field, Machine, Rows};
use super::projection::Projection;
use super::tuning::{MOST_CHOICES_IN_A_STAGE, MOST_WORDS};
use crate::base::sorting::OrderByKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Part of a solution. Neighbours in the order that have the same site may be decided together.
    Chosen { site: u32 },
    /// The other variables leave it at most one value, so it changes no count.
    Derived,
    /// Solutions that differ only in such variables are one.
    Hidden,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    pub values: usize,
    pub role: Role,
}

pub(crate) struct Constraint {
    /// The variable of each turn, rising. There is at least one.
    pub scope: Vec<usize>,
    pub machine: Box<dyn Machine>,
}

/// One variable gets its value.
pub(super) struct Step {
    pub variable: usize,
    pub values: usize,
    /// What one more of its value adds to the [choice](Plan::expand) of its stage. It is 0 if it is not chosen.
    pub unit: u64,
    /// Each machine that reads it, with its turn.
    readers: Vec<(usize, usize)>,
    /// For each word that has any, the bits of the machines that end here.
    freed: Vec<(usize, u64)>,
    /// A guess at the frontiers after it.
    pub likely_states: f64,
}

pub(crate) struct Plan {
    machines: Vec<(Box<dyn Machine>, Vec<Field>)>,
    pub(super) steps: Vec<Step>,
    /// The steps from one table to the next.
    pub(super) stages: Vec<Range<usize>>,
    /// Of a frontier.
    pub(super) words: usize,
    /// The machine that hides variables, which alone gathers memory.
    projection: Option<usize>,
    spare: Vec<u64>,
}

impl Plan {
    /// The variables are in the order of the sweep, and the first is chosen. `None` if the frontier is too wide.
    pub fn new(mut variables: Vec<Variable>, constraints: Vec<Constraint>) -> Option<Self> {
        let (mut shown, hidden) = part_hidden(&mut variables, constraints);
        let is_shown = |variable: &usize| variables[*variable].role != Role::Hidden;
        let projection = (!hidden.is_empty()).then_some(shown.len());
        if !hidden.is_empty() {
            let read = hidden.iter().flat_map(|constraint| constraint.scope.iter().copied());
            // The first variable gives the machine a turn, even if it reads nothing else that is shown.
            let inner = read.chain([0]).sorted_unstable().dedup().collect_vec();
            let steps = inner.iter().positions(is_shown).collect_vec();
            let machine = Box::new(Projection::new(Self::over(&variables, &inner, hidden)?, &steps));
            shown.push(Constraint { scope: inner.into_iter().filter(is_shown).collect(), machine });
        }
        let order = (0..variables.len()).filter(is_shown).collect_vec();
        Some(Self { projection, ..Self::over(&variables, &order, shown)? })
    }

    fn over(variables: &[Variable], order: &[usize], constraints: Vec<Constraint>) -> Option<Self> {
        let mut readers = vec![Vec::new(); variables.len()];
        for (machine, Constraint { scope, .. }) in constraints.iter().enumerate() {
            scope.iter().enumerate().for_each(|(turn, &variable)| readers[variable].push((machine, turn)));
        }
        let (mut fields, mut in_use, mut steps) = (vec![Vec::new(); constraints.len()], vec![0], Vec::new());
        let mut forecast = Forecast { open: Vec::new(), partial_solutions: 1.0 };
        for &variable in order {
            let mut readers = std::mem::take(&mut readers[variable]);
            let is_last = |&(machine, turn): &(usize, usize)| turn + 1 == constraints[machine].scope.len();
            // Those that end here reject the most, and so spare the others.
            readers.order_by_key(|reader| !is_last(reader));
            for &(machine, _) in readers.iter().filter(|&&(_, turn)| turn == 0) {
                let widths = constraints[machine].machine.widths().into_iter();
                fields[machine] = widths.map(|bits| allocate(&mut in_use, bits)).collect::<Option<Vec<Field>>>()?;
            }
            let mut freed = vec![0; in_use.len()];
            for field in readers.iter().filter(|reader| is_last(reader)).flat_map(|&(machine, _)| &fields[machine]) {
                freed[field.word] |= field.mask << field.shift;
            }
            in_use.iter_mut().zip(&freed).for_each(|(in_use, freed)| *in_use &= !freed);
            let freed = freed.into_iter().enumerate().filter(|&(_, bits)| bits != 0).collect();
            let likely_states = forecast.after(variables[variable], &readers, &constraints);
            steps.push(Step { variable, values: variables[variable].values, unit: 0, readers, freed, likely_states });
        }
        let stages = stages_of(&mut steps, variables);
        let machines = constraints.into_iter().map(|constraint| constraint.machine).zip(fields).collect();
        Some(Self { machines, steps, stages, words: in_use.len(), projection: None, spare: Vec::new() })
    }

    /// A rough guess at all the frontiers of a sweep, which is good only for comparing orders.
    pub fn likely_states(&self) -> f64 {
        (0..self.stages.len()).map(|stage| self.likely_states_after(stage)).sum()
    }

    pub(super) fn likely_states_after(&self, stage: usize) -> f64 {
        self.steps[self.stages[stage].end - 1].likely_states
    }

    /// The memory that its machines have gathered.
    pub(super) fn bytes(&self) -> usize {
        self.projection.map_or(0, |machine| self.machines[machine].0.bytes())
    }

    /// A row is a frontier and one more word.
    pub(super) fn stride(&self) -> usize {
        self.words + 1
    }

    /// How many combinations the chosen variables of a stage have.
    pub(super) fn choices(&self, stage: usize) -> usize {
        self.steps[self.stages[stage].clone()].iter().filter(|step| step.unit > 0).map(|step| step.values).product()
    }

    /// Replaces each row by all that it leads to in a stage, and returns the work. The low half of a row's last word
    /// is the caller's, and the high half gets the values that were chosen.
    pub(super) fn expand(&mut self, stage: usize, rows: &mut Vec<u64>) -> u64 {
        self.stages[stage].clone().map(|step| self.take_step(step, None, rows)).sum()
    }

    /// The same for one step, with every value or `only` one.
    pub(super) fn take_step(&mut self, step: usize, only: Option<usize>, rows: &mut Vec<u64>) -> u64 {
        let (stride, step, words) = (self.stride(), &self.steps[step], &mut self.spare);
        let mut work = 0;
        words.clear();
        for value in only.map_or(0..step.values, |only| only..only + 1) {
            let start = words.len();
            words.extend_from_slice(rows);
            for &(machine, turn) in &step.readers {
                let (machine, fields) = &mut self.machines[machine];
                work += 8 + machine.read_all(turn, value, fields, Rows { words, start, stride });
            }
            let choice = (value as u64 * step.unit) << 32;
            if choice != 0 {
                words[start..].chunks_exact_mut(stride).for_each(|row| row[stride - 1] += choice);
            }
            work += 8 + rows.len() as u64 / 2;
        }
        for &(word, bits) in &step.freed {
            words.chunks_exact_mut(stride).for_each(|row| row[word] &= !bits);
        }
        std::mem::swap(rows, words);
        work
    }
}

/// The constraints that read no hidden variable, and the others. What the others derive is hidden too.
fn part_hidden(variables: &mut [Variable], mut shown: Vec<Constraint>) -> (Vec<Constraint>, Vec<Constraint>) {
    let mut hidden = Vec::new();
    loop {
        let reads_hidden = |scope: &[usize]| scope.iter().any(|&variable| variables[variable].role == Role::Hidden);
        let more = shown.extract_if(.., |constraint| reads_hidden(&constraint.scope)).collect_vec();
        if more.is_empty() {
            return (shown, hidden);
        }
        for &variable in more.iter().flat_map(|constraint| &constraint.scope) {
            let role = &mut variables[variable].role;
            *role = if *role == Role::Derived { Role::Hidden } else { *role };
        }
        hidden.extend(more);
    }
}

/// The first free bits that lie within one word.
fn allocate(in_use: &mut Vec<u64>, bits: u32) -> Option<Field> {
    let Some(mask) = u64::MAX.checked_shr(u64::BITS.checked_sub(bits)?) else {
        return Some(Field { word: 0, shift: 0, mask: 0 });
    };
    let is_free = |&(word, shift): &(usize, u32)| in_use.get(word).is_none_or(|used| used >> shift & mask == 0);
    let (word, shift) = (0..MOST_WORDS).cartesian_product(0..=u64::BITS - bits).find(is_free)?;
    in_use.resize(in_use.len().max(word + 1), 0);
    in_use[word] |= mask << shift;
    Some(Field { word, shift, mask })
}

/// Also gives the chosen variables their units.
fn stages_of(steps: &mut [Step], variables: &[Variable]) -> Vec<Range<usize>> {
    let (mut starts, mut last_site, mut choices, mut branches) = (vec![0], 0, 1, false);
    for (index, step) in steps.iter_mut().enumerate() {
        if let Role::Chosen { site } = variables[step.variable].role {
            if branches && (site != last_site || choices * step.values > MOST_CHOICES_IN_A_STAGE) {
                starts.push(index);
                (choices, branches) = (1, false);
            }
            (step.unit, last_site) = (choices as u64, site);
            choices *= step.values;
        }
        branches |= step.values > 1;
    }
    starts.into_iter().chain([steps.len()]).tuple_windows().map(|(start, end)| start..end).collect()
}

/// There are no more frontiers than partial solutions, nor than combinations of the machines' states. Both are guessed
/// by multiplication alone, which gives the same on every computer.
struct Forecast {
    /// The machines that are between their first turn and their last, with their states.
    open: Vec<(usize, f64)>,
    partial_solutions: f64,
}

impl Forecast {
    const LARGEST: f64 = 1e200;

    fn after(&mut self, variable: Variable, readers: &[(usize, usize)], constraints: &[Constraint]) -> f64 {
        let mut growth = variable.values as f64;
        for &(machine, turn) in readers {
            let outlook = constraints[machine].machine.outlook(turn);
            self.open.retain(|&(other, _)| other != machine);
            self.open.extend((turn + 1 < constraints[machine].scope.len()).then_some((machine, outlook.states)));
            growth *= outlook.passing;
        }
        let combinations: f64 = self.open.iter().map(|&(_, states)| states).product();
        let growth = if variable.role == Role::Derived { growth.min(1.0) } else { growth };
        self.partial_solutions = (self.partial_solutions * growth).clamp(1.0, Self::LARGEST);
        self.partial_solutions.min(combinations)
    }
}
