//! The results as Markdown tables and a chart.

use crate::accuracy::Figure;
use crate::engine::Entrant;

/// Everything in it has one entry for each entrant.
pub struct Report {
    pub entrants: Vec<Entrant>,
    pub times: Vec<(String, Vec<f64>)>,
    pub figures: Vec<(String, Vec<Vec<Figure>>)>,
}

impl Report {
    pub fn markdown(&self) -> String {
        let mut text = String::new();
        if !self.times.is_empty() {
            text += "Nanoseconds of CPU time per disc per step (and speed against the fastest peer):\n\n";
            text += &self.table(&["Scene"], self.speed_rows());
        }
        if !self.figures.is_empty() {
            text += "Accuracy. Overlap is between discs, in the smaller radius.\n\n";
            text += &self.table(&["Scene, figure", "Ideal"], self.accuracy_rows());
        }
        text
    }

    fn speed_rows(&self) -> Vec<Vec<String>> {
        let row = |(scene, times): &(String, Vec<f64>)| {
            let peers = times.iter().zip(&self.entrants).filter(|(_, entrant)| entrant.is_peer);
            let fastest = peers.map(|(&time, _)| time).reduce(f64::min);
            let cell = |time: &f64| match fastest {
                Some(fastest) => format!("{time:.0} ({:.2}×)", fastest / time),
                None => format!("{time:.0}"),
            };
            [scene.clone()].into_iter().chain(times.iter().map(cell)).collect()
        };
        self.times.iter().map(row).collect()
    }

    fn accuracy_rows(&self) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for (scene, columns) in &self.figures {
            for (index, Figure(name, ideal, _)) in columns[0].iter().enumerate() {
                let mut row = vec![format!("{scene}, {name}"), number(*ideal)];
                row.extend(columns.iter().map(|figures| number(figures[index].2)));
                rows.push(row);
            }
        }
        rows
    }

    /// Padded, so that it reads as well in a terminal.
    fn table(&self, headings: &[&str], mut rows: Vec<Vec<String>>) -> String {
        let names = self.entrants.iter().map(|entrant| entrant.name);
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

    /// A group of bars for each timed scene, each group on its own scale.
    pub fn svg(&self) -> String {
        const WIDTH: usize = 720;
        const ROW: usize = 18;
        const BARS_START: f64 = 200.0;
        const LONGEST_BAR: f64 = 460.0;
        let text = |x: f64, y: usize, style: &str, words: &str| {
            format!("<text x='{x:.0}' y='{}'{style}>{words}</text>\n", y + 12)
        };
        let (bold, right) = (" font-weight='bold'", " text-anchor='end'");
        let mut body = text(12.0, 10, bold, "Nanoseconds per disc per step: shorter is faster");
        let mut y = 2 * ROW;
        for (scene, times) in &self.times {
            let slowest = times.iter().copied().fold(0.0, f64::max);
            body += &text(12.0, y, bold, scene);
            for (time, entrant) in times.iter().zip(&self.entrants) {
                let length = LONGEST_BAR * time / slowest;
                let fill = if entrant.name.starts_with("carom") { "#1a7f5a" } else { "#9aa4af" };
                body += &text(BARS_START - 8.0, y, right, entrant.name);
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
