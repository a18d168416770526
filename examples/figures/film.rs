//! Turns recorded motion into a looping SVG, which needs no script and so plays in a README.

use carom::{Body, Piece, Vec2};

pub type Point = Vec2<f64>;

pub const PALETTE: [&str; 5] = ["#f28f79", "#6cb8e6", "#f2c879", "#7fd1b9", "#b5a1ec"];
pub const INK: &str = "#e8ecf2";
const PAPER: &str = "#171d28";
/// How far, in pixels, a ball may be drawn from where it was. Less makes the file larger.
const TOLERANCE: f64 = 0.4;
/// The seconds over which the picture fades at each end, to hide the jump back to the start.
const FADE: f64 = 0.3;

/// A picture of a plane in which y points up.
pub struct Film {
    top_left: Point,
    size: Point,
    /// Pixels to a unit of length.
    pub scale: f64,
    pub seconds: f64,
    still: String,
    moving: String,
}

impl Film {
    pub fn new(min: impl Into<Point>, max: impl Into<Point>, width: f64, seconds: f64) -> Self {
        let (min, max) = (min.into(), max.into());
        let scale = width / (max.x - min.x);
        let (top_left, size) = (Vec2::new(min.x, max.y), (max - min) * scale);
        Self { top_left, size, scale, seconds, still: String::new(), moving: String::new() }
    }

    pub fn pixel(&self, point: impl Into<Point>) -> Point {
        let offset = (point.into() - self.top_left) * self.scale;
        Vec2::new(offset.x, -offset.y)
    }

    /// Adds a shape that is always there, behind everything that moves.
    pub fn backdrop(&mut self, shape: &str) {
        self.still += shape;
        self.still.push('\n');
    }

    /// Adds a shape that fades with the loop.
    pub fn add(&mut self, shape: &str) {
        self.moving += shape;
        self.moving.push('\n');
    }

    pub fn wall(&mut self, pieces: impl Iterator<Item = Piece<f64>>, width: f64, colour: &str) {
        let xy = |point| pair(self.pixel(point));
        let outline = pieces.map(|piece| match piece {
            Piece::Segment { start, end } => format!("M{}L{}", xy(start), xy(end)),
            // In two halves, because one SVG arc can't be a whole circle.
            Piece::Arc { centre, radius, start, sweep } => {
                let at = |part: f64| xy(centre + Vec2::from_angle(start + sweep * part) * radius);
                let arc = format!("A{} 0 0 0 ", pair(Vec2::splat(radius * self.scale)));
                format!("M{}{arc}{}{arc}{}", at(0.0), at(0.5), at(1.0))
            }
        });
        let outline: String = outline.collect();
        self.backdrop(&format!(
            r#"<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width:.1}"/>"#
        ));
    }

    /// Adds a ball that goes through `states`, evenly spaced over the film, and carries `extras`.
    pub fn ball(&mut self, states: &[Body<f64>], colour: &str, extras: &str) {
        let path: Vec<Point> = states.iter().map(|body| self.pixel(body.position)).collect();
        let mut keys = vec![0];
        simplify(&path, 0, path.len() - 1, &mut keys);
        let list = |item: &dyn Fn(usize) -> String| {
            keys.iter().map(|&key| item(key)).collect::<Vec<_>>().join(";")
        };
        let values = list(&|key| pair(path[key]));
        let times = list(&|key| rounded(key as f64 / (path.len() - 1) as f64, 1e4).to_string());
        let radius = rounded(states[0].radius() * self.scale, 10.0);
        self.add(&format!(
            r#"<g transform="translate({})"><circle r="{radius}" fill="{colour}"/>{extras}<animateTransform attributeName="transform" type="translate" values="{values}" keyTimes="{times}" {}/></g>"#,
            pair(path[path.len() - 1]),
            self.looping(),
        ));
    }

    /// The attributes that keep an animation in step with the film.
    pub fn looping(&self) -> String {
        format!(r#"dur="{}s" repeatCount="indefinite""#, self.seconds)
    }

    pub fn finish(self, title: &str) -> String {
        let (width, height, fade) = (self.size.x.round(), self.size.y.round(), FADE / self.seconds);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="system-ui,sans-serif" font-size="14" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="12" fill="{PAPER}"/>
{}<g><animate attributeName="opacity" values="0;1;1;0" keyTimes="0;{fade:.3};{:.3};1" {}/>
{}</g>
</svg>
"#,
            self.still,
            1.0 - fade,
            self.looping(),
            self.moving,
        )
    }
}

/// A point as SVG writes it, to a tenth of a pixel.
pub fn pair(point: Point) -> String {
    format!("{},{}", rounded(point.x, 10.0), rounded(point.y, 10.0))
}

pub fn rounded(value: f64, parts: f64) -> f64 {
    // Adding zero turns −0 into 0.
    (value * parts).round() / parts + 0.0
}

/// Appends the frames after `from`, up to `to`, between which steady motion is near enough: the
/// Douglas–Peucker method, comparing positions at equal times.
pub fn simplify(path: &[Point], from: usize, to: usize, keys: &mut Vec<usize>) {
    let error = |frame: usize| {
        path[from].lerp(path[to], (frame - from) as f64 / (to - from) as f64).distance(path[frame])
    };
    match (from + 1..to).max_by(|&a, &b| error(a).total_cmp(&error(b))) {
        Some(worst) if error(worst) > TOLERANCE => {
            simplify(path, from, worst, keys);
            simplify(path, worst, to, keys);
        }
        _ => keys.push(to),
    }
}
