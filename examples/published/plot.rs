//! Measured points over published curves, as an SVG.

const WIDTH: f64 = 420.0;
const HEIGHT: f64 = 300.0;
const LEFT: f64 = 48.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 44.0;
const BOTTOM: f64 = HEIGHT - 48.0;
const COLOURS: [&str; 2] = ["#f28f79", "#6cb8e6"];

/// From zero to `end`, with a grid line every `step`.
#[derive(Clone, Copy)]
pub struct Axis {
    pub end: f64,
    pub step: f64,
}

impl Axis {
    fn ticks(self) -> impl Iterator<Item = f64> {
        let count = (self.end / self.step + 1e-6) as u32;
        (0..=count).map(move |tick| (f64::from(tick) * self.step * 100.0).round() / 100.0)
    }
}

pub struct Plot {
    axes: [Axis; 2],
    series: usize,
    svg: String,
}

impl Plot {
    pub fn new(title: &str, across: &str, axes: [Axis; 2]) -> Self {
        let (middle, foot) = (WIDTH / 2.0, HEIGHT - 10.0);
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="system-ui,sans-serif" font-size="12" text-anchor="middle" fill="#8f9bb0">
<title>{title}</title>
<rect width="{WIDTH}" height="{HEIGHT}" rx="12" fill="#171d28"/>
<text x="{middle}" y="26" font-size="14" fill="#e8ecf2">{title}</text>
<text x="{middle}" y="{foot}">{across}</text>
"##
        );
        let mut plot = Self { axes, series: 0, svg };
        for x in axes[0].ticks() {
            plot.line([(x, 0.0), (x, axes[1].end)], "#2c3648");
            plot.text((x, 0.0), [0.0, 18.0], &x.to_string(), "inherit");
        }
        for y in axes[1].ticks() {
            plot.line([(0.0, y), (axes[0].end, y)], "#2c3648");
            plot.text((0.0, y), [-20.0, 4.0], &y.to_string(), "inherit");
        }
        plot
    }

    /// Adds a published curve and the points measured, with a label at `at`.
    pub fn compare(
        mut self,
        (label, at): (&str, (f64, f64)),
        published: impl Fn(f64) -> f64,
        measured: impl Iterator<Item = (f64, f64)>,
    ) -> Self {
        let (points, colour) = (measured.collect::<Vec<_>>(), COLOURS[self.series]);
        let (first, last) = (points[0].0, points[points.len() - 1].0);
        let along = (0..=50).map(|n| first + (last - first) * f64::from(n) / 50.0);
        self.line(along.map(|x| (x, published(x))), "#e8ecf2");
        for point in points {
            let (x, y) = self.pixel(point);
            self.svg +=
                &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" fill=\"{colour}\"/>\n");
        }
        self.text(at, [0.0; 2], label, colour);
        self.series += 1;
        self
    }

    pub fn finish(self) -> String {
        self.svg + "</svg>\n"
    }

    fn pixel(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (
            LEFT + (RIGHT - LEFT) * x / self.axes[0].end,
            BOTTOM + (TOP - BOTTOM) * y / self.axes[1].end,
        )
    }

    fn line(&mut self, points: impl IntoIterator<Item = (f64, f64)>, colour: &str) {
        let pixels = points.into_iter().map(|point| self.pixel(point));
        let path: Vec<_> = pixels.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.svg +=
            &format!("<path d=\"M{}\" fill=\"none\" stroke=\"{colour}\"/>\n", path.join(" "));
    }

    fn text(&mut self, at: (f64, f64), offset: [f64; 2], words: &str, colour: &str) {
        let (x, y) = self.pixel(at);
        let (x, y) = (x + offset[0], y + offset[1]);
        self.svg += &format!("<text x=\"{x:.0}\" y=\"{y:.0}\" fill=\"{colour}\">{words}</text>\n");
    }
}
