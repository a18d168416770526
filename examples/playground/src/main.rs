//! A playground for carom. All the physics is the library's; this package sets scenes and draws them.

mod app;
mod canvas;
mod explain;
mod field;
mod forecast;
mod hand;
mod layout;
mod panel;
mod plots;
mod pointer;
mod pull;
mod report;
mod scenes;
mod simulation;
mod stage;
mod theme;
mod ui;

use macroquad::window::{Conf, next_frame};

fn window() -> Conf {
    Conf {
        window_title: "carom playground".into(),
        window_width: 1200,
        window_height: 760,
        high_dpi: true,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let mut ui = ui::Ui::new(canvas::Canvas::new().expect("the font and the shaders load"));
    let mut app = app::App::new();
    loop {
        app.frame(&mut ui);
        next_frame().await;
    }
}
