//! The results as Markdown tables and a chart.

use crate::accuracy::{Figure, largest, mean, median};
use crate::engine::Entrant;
use crate::speed::Times;
use crate::tuning::Aim;

/// One figure for each entrant. The nearest to the ideal wins.
struct Row {
    name: String,
    /// `None` for a time.
    ideal: Option<f64>,
    values: Vec<f64>,
}

impl Row {
    fn of_times(scene: &str, figure: &str, times: &[Times], value: impl Fn(&Times) -> f64) -> Self {
        let values = times.iter().map(|times| value(times).round()).collect();
        Self { name: format!("{scene}, {figure}"), ideal: None, values }
    }

    fn of_figures(scene: &str, columns: &[Vec<Figure>]) -> Vec<Self> {
        let row = |(index, Figure(figure, ideal, _)): (usize, &Figure)| Self {
            name: format!("{scene}, {figure}"),
            ideal: Some(*ideal),
            values: columns.iter().map(|figures| figures[index].2).collect(),
        };
        columns[0].iter().enumerate().map(row).collect()
    }

    fn is_time(&self) -> bool {
        self.ideal.is_none()
    }

    /// Whether one column is nearer the ideal than another, by enough to show in print.
    fn beats(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|column| self.values[column]);
        let ideal = self.ideal.unwrap_or(0.0);
        let is_nearer = (one - ideal).abs() < (other - ideal).abs();
        (is_nearer || other.is_nan()) && number(one) != number(other)
    }
}

#[derive(Default)]
pub struct Report {
    entrants: Vec<Entrant>,
    speed: Vec<Row>,
    crowds: Vec<Row>,
    accuracy: Vec<Row>,
    settings: Vec<Vec<String>>,
}

impl Report {
    pub fn new(entrants: &[Entrant]) -> Self {
        Self { entrants: entrants.into(), ..Self::default() }
    }

    /// The entrants with their settings for a scene, which the report will list.
    pub fn tune(&mut self, aim: Aim, scene: &str) -> Vec<Entrant> {
        let tuned: Vec<_> = self.entrants.iter().map(|entrant| entrant.tuned(aim, scene)).collect();
        let settings: Vec<_> = tuned.iter().map(|entrant| entrant.tuning.to_string()).collect();
        if settings.iter().any(|setting| !setting.is_empty()) {
            self.settings
                .push([vec![format!("{scene}, {aim:?}").to_lowercase()], settings].concat());
        }
        tuned
    }

    pub fn add_speed(&mut self, scene: &str, times: &[Times]) {
        let per_disc = |times: &Times| 1e9 * mean(&times.steps) / times.discs as f64;
        self.speed.push(Row::of_times(scene, "ns a disc", times, per_disc));
    }

    pub fn add_crowd(&mut self, scene: &str, times: &[Times], columns: &[Vec<Figure>]) {
        self.crowds.extend([
            Row::of_times(scene, "median step, µs", times, |times| {
                1e6 * median(times.steps.clone())
            }),
            Row::of_times(scene, "worst step, µs", times, |times| {
                1e6 * largest(times.steps.clone())
            }),
        ]);
        self.crowds.extend(Row::of_figures(scene, columns));
    }

    pub fn add_accuracy(&mut self, scene: &str, columns: &[Vec<Figure>]) {
        self.accuracy.extend(Row::of_figures(scene, columns));
    }

    pub fn is_empty(&self) -> bool {
        self.speed.is_empty() && self.crowds.is_empty() && self.accuracy.is_empty()
    }

    pub fn markdown(&self) -> String {
        let mut text = String::from(
            "A figure in bold beats carom's. In brackets is speed against the fastest peer. Overlap is \
             between discs, in the smaller radius.\n\n",
        );
        let mut wins = String::new();
        let parts = [
            ("Speed", "CPU time per step", &self.speed),
            ("Crowds", "CPU time, and what it bought at the same setting", &self.crowds),
            ("Accuracy", "each peer at its most accurate setting", &self.accuracy),
        ];
        for (part, about, rows) in parts.into_iter().filter(|(_, _, rows)| !rows.is_empty()) {
            text += &format!("{part}: {about}.\n\n");
            text += &self.table(
                &["Scene, figure", "Ideal"],
                rows.iter().map(|row| self.cells(row)).collect(),
            );
            wins.extend(rows.iter().filter_map(|row| self.win(part, row)));
        }
        if !self.settings.is_empty() {
            text += "Settings, where they aren't the defaults:\n\n";
            text += &self.table(&["Scene, aim"], self.settings.clone());
        }
        if !wins.is_empty() {
            text += &format!("Where a peer beats carom:\n\n{wins}");
        }
        text
    }

    fn carom(&self) -> Option<usize> {
        self.entrants.iter().position(Entrant::is_carom)
    }

    fn peers(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(|&column| self.entrants[column].is_peer())
    }

    fn cells(&self, row: &Row) -> Vec<String> {
        let fastest = self.peers().map(|column| row.values[column]).reduce(f64::min);
        let cell = |(column, &value): (usize, &f64)| {
            let is_bold = self.carom().is_some_and(|carom| row.beats(column, carom));
            let text = if is_bold { format!("**{}**", number(value)) } else { number(value) };
            match fastest {
                Some(fastest) if row.is_time() => format!("{text} ({:.2}×)", fastest / value),
                _ => text,
            }
        };
        let ideal = row.ideal.map(number).unwrap_or_default();
        [row.name.clone(), ideal]
            .into_iter()
            .chain(row.values.iter().enumerate().map(cell))
            .collect()
    }

    /// A line that names the peers that beat carom in a row, if any do.
    fn win(&self, part: &str, row: &Row) -> Option<String> {
        let carom = self.carom()?;
        let entry = |column: usize| {
            format!("{} {}", self.entrants[column].name, number(row.values[column]))
        };
        let winners: Vec<_> =
            self.peers().filter(|&peer| row.beats(peer, carom)).map(entry).collect();
        let line =
            format!("- {part}: {}: {}, against {}\n", row.name, winners.join(", "), entry(carom));
        (!winners.is_empty()).then_some(line)
    }

    /// Padded, so that it reads as well in a terminal.
    fn table(&self, headings: &[&str], mut rows: Vec<Vec<String>>) -> String {
        let names = self.entrants.iter().map(|entrant| entrant.name.as_str());
        rows.insert(0, headings.iter().copied().chain(names).map(String::from).collect());
        let width =
            |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} "));
            cells.collect::<String>() + "|\n"
        };
        rows.iter().map(line).collect::<String>() + "\n"
    }

    /// A group of bars for each time, each group on its own scale.
    pub fn svg(&self) -> String {
        const WIDTH: usize = 720;
        const ROW: usize = 18;
        const BARS_START: f64 = 260.0;
        const LONGEST_BAR: f64 = 400.0;
        let text = |x: f64, y: usize, style: &str, words: &str| {
            format!("<text x='{x:.0}' y='{}'{style}>{words}</text>\n", y + 12)
        };
        let (bold, right) = (" font-weight='bold'", " text-anchor='end'");
        let mut body = text(12.0, 10, bold, "CPU time per step: shorter is faster");
        let mut y = 2 * ROW;
        let rows = self.speed.iter().chain(&self.crowds).filter(|row| row.is_time());
        for Row { name, values: times, .. } in rows {
            let slowest = times.iter().copied().fold(0.0, f64::max);
            body += &text(12.0, y, bold, name);
            for (time, entrant) in times.iter().zip(&self.entrants) {
                let length = LONGEST_BAR * time / slowest;
                let fill = if entrant.is_carom() { "#1a7f5a" } else { "#9aa4af" };
                body += &text(BARS_START - 8.0, y, right, &entrant.name);
                body += &format!(
                    "<rect x='{BARS_START}' y='{y}' width='{length:.1}' height='14' fill='{fill}'/>\n"
                );
                body += &text(BARS_START + length + 6.0, y, "", &format!("{time:.0}"));
                y += ROW;
            }
            y += ROW;
        }
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{y}' \
             viewBox='0 0 {WIDTH} {y}' font-family='sans-serif' font-size='13'>\n\
             <rect width='{WIDTH}' height='{y}' fill='white'/>\n{body}</svg>\n"
        )
    }
}

/// Four decimal places at most, or two digits of something smaller than 0.001.
fn number(value: f64) -> String {
    if value != 0.0 && value.abs() < 1e-3 {
        format!("{value:.1e}")
    } else {
        format!("{value:.4}").trim_end_matches('0').trim_end_matches('.').into()
    }
}
